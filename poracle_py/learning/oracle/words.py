"""What a test or a method is read as: words, each marked with what following the test's constants tells about it."""

from dataclasses import dataclass
from enum import IntEnum

from poracle_py.learning.oracle.values import Sort, Value


class Reach(IntEnum):
    SURE = 0
    MAYBE = 1
    NEVER = 2


@dataclass
class Word:
    text: str
    role: str
    """The kind of syntax that it stands in."""
    sort: Sort
    reach: Reach
    is_guarded: bool
    """It lies in a `try` that catches something."""
    statement: int
    expression: int
    variable: int = 0
    is_call: bool = False
    is_fault: bool = False
    """If it is reached, it dereferences null, divides by zero or indexes outside."""


@dataclass
class Variable:
    number: int
    value: Value


@dataclass(frozen=True)
class Call:
    name: str
    receiver: Variable
    arguments: list[Variable]
    statement: int
