"""What a harness does with one input, for each thing that Java might answer."""

from dataclasses import dataclass, field
from enum import Enum, auto

from poracle_py.reports.junit.code import Code

NEXT, YES, NO = "next", "yes", "no"


class Effect(Enum):
    READS = auto()
    GETS = auto()
    """A call that is named like a getter, and has not been seen to throw."""
    CREATES = auto()
    ANY = auto()


@dataclass(frozen=True)
class Step:
    """A statement. Its branches are `NEXT`, and one for each class that it may throw or method that it implements."""

    code: str
    variable: str
    type: str
    """Of the variable. Empty if there is no result."""
    effect: Effect
    catches: tuple[tuple[str, str], ...] = ()
    """Each class and the nearest of the others that it extends, with subclasses first."""
    thrown: str = ""
    """The variable for what is caught."""
    methods: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """Its branches are `YES` and `NO`."""

    yes: Code
    no: Code
    equality: tuple[str, ...] = ()
    """The same as arguments for `assertEquals`, if it can be put so."""


class Result(Enum):
    PASSES = auto()
    FAILS = auto()
    UNKNOWN = auto()
    LEAVES_CALLBACK = auto()


@dataclass(frozen=True)
class End:
    result: Result
    text: str = ""
    """Why it fails, or the statements that end a callback."""


type Event = Step | Question | End


@dataclass
class Node:
    event: Event
    branches: dict[str, Node | None] = field(default_factory=dict)
    """None for one that has not been explored. The first is the one that the earliest run took."""
    reversals: int = 0
    """How many answers had to be reversed to get here."""
    has_call: bool = False
    """Whether a step has been moved into this question."""

    def ends_in(self, *results: Result) -> bool:
        return isinstance(self.event, End) and self.event.result in results


UNKNOWN = Node(End(Result.UNKNOWN))
