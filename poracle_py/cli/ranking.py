"""Commands that rank patches."""
