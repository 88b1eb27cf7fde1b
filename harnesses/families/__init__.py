"""Code that the harnesses of several bugs share."""
