"""Seeding bugs into Java text: realistic ones, learned from real fixes, and classic mutants."""

from poracle_py.seeding.bug import SeededBug
from poracle_py.seeding.operators import mutate
from poracle_py.seeding.seeder import seed_bugs

__all__ = ["SeededBug", "mutate", "seed_bugs"]
