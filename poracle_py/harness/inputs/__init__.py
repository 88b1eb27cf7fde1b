"""The kinds of input that a harness can ask for."""
