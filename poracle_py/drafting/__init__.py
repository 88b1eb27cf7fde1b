"""Writes a harness from a subject's tests and signatures."""
