"""The repair model: from an abstracted buggy method to its fix, as tokens or as edit operations."""
