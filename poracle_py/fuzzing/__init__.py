"""The search for witnesses: a supervisor, and the workers that it spawns."""
