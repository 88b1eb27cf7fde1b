"""The library calls, each of which takes a subject through the steps in order."""
