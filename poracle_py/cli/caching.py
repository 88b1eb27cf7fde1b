"""Commands for the cache."""
