"""The report, and the views of it."""
