"""Commands for exercises."""
