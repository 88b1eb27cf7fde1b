"""Commands that seed bugs."""
