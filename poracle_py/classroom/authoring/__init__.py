"""Making an exercise: its correct patch, its wrong ones, their disguise, and what is handed out."""
