"""Commands of the neural models."""
