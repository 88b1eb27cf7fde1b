"""The command that tests the models."""
