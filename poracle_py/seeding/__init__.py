"""Puts realistic bugs into Java code."""
