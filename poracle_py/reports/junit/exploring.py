"""Grows the tree, one run of the harness for each branch."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn

from poracle_py.reports.junit.code import Untranslatable, variable
from poracle_py.reports.junit.tree import NEXT, End, Event, Node, Result, Step

_MOST_EVENTS_IN_A_RUN = 1000
_MOST_RUNS = 400
_MOST_EVENTS = 30_000
_MOST_FUEL = 500_000_000


class EndOfPath(BaseException):
    """Not an `Exception`, so that a harness's own handlers let it through."""


@dataclass
class Lessons:
    """What runs have shown about the questions that every run must ask, if all are to fit in one tree."""

    catchable: dict[str, Any] = field(default_factory=dict)
    """The exception classes that the harness names, or that were thrown."""
    nullable: set[str] = field(default_factory=set)
    throwing: set[str] = field(default_factory=set)
    values: dict[str, list[Any]] = field(default_factory=dict)
    """Those seen for each expression whose exact value Python needs."""
    numbers: dict[tuple[str, int], int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    """What to call each variable."""
    classes: set[str] = field(default_factory=set)


@dataclass
class Exploration:
    lessons: Lessons
    top: dict[str, Node | None] = field(default_factory=dict)
    pending: list[tuple[int, int, int, tuple[str, ...]]] = field(default_factory=list)
    """The reversals, a serial number, the version and the answers that lead to each unexplored branch."""
    events: int = 0

    def is_explored(self, script: Sequence[str]) -> bool:
        node = self.top.get(NEXT)
        for label in script:
            node = node and node.branches.get(label)
        return node is not None


class Path:
    """One run's way through the tree. It gives the script's answers, and after them the true ones."""

    def __init__(self, exploration: Exploration, version: int, script: Sequence[str] = (), reversals: int = 0) -> None:
        self._exploration, self._version, self._script, self._reversals = exploration, version, script, reversals
        self._branches, self._label = exploration.top, NEXT
        self._labels: list[str] = []
        self._occurrences: Counter[str] = Counter()
        self.lessons = exploration.lessons
        self.is_real = not script
        self.is_paused = False
        self.is_in_callback = False
        self.result: Result | None = None

    def variable(self, code: str, name: str) -> str:
        """The same in every run for the same evaluation of the same code, so that branches can be compared."""
        self._occurrences[code] += 1
        number = self.lessons.numbers.setdefault((code, self._occurrences[code]), len(self.lessons.numbers))
        self.lessons.names.setdefault(number, name)
        return variable(number)

    def visit(self, event: Event, truth: str, alternatives: Sequence[str] = ()) -> str:
        """The branch to take. The alternatives are left for later runs."""
        if self.is_paused:
            return truth
        if self.result is not None:
            raise EndOfPath
        if len(self._labels) > _MOST_EVENTS_IN_A_RUN:
            raise Untranslatable(f"the harness takes more than {_MOST_EVENTS_IN_A_RUN:,} steps on this input")
        label = self._script[len(self._labels)] if len(self._labels) < len(self._script) else truth
        node = self._branches.get(self._label)
        self._exploration.events += 1
        if node is None:
            node = self._branches[self._label] = Node(event, {} if isinstance(event, End) else {label: None})
            node.reversals = self._reversals
            self._postpone(node, alternatives)
        elif node.event != event:
            # Python acted on something that was not traced, and the run that came first stands.
            self.result = Result.UNKNOWN
            raise EndOfPath
        self._branches, self._label = node.branches, label
        self._labels.append(label)
        return label

    def _postpone(self, node: Node, alternatives: Sequence[str]) -> None:
        exploration = self._exploration
        # A callback is of no use unless all of it is known.
        is_free = self.is_in_callback or (isinstance(node.event, Step) and node.event.methods)
        for label in alternatives:
            node.branches.setdefault(label, None)
            entry = (self._reversals + (not is_free), exploration.events, self._version, (*self._labels, label))
            heapq.heappush(exploration.pending, entry)

    def end(self, result: Result, text: str = "") -> NoReturn:
        if self.is_paused:
            raise Untranslatable("the harness states a condition inside a callback")
        self.visit(End(result, text), NEXT)
        self.abandon(result)

    def abandon(self, result: Result) -> NoReturn:
        self.result = result
        raise EndOfPath

    @contextmanager
    def paused(self) -> Iterator[None]:
        """While Java calls back into Python, in the middle of a step."""
        before, self.is_paused = self.is_paused, True
        try:
            yield
        finally:
            self.is_paused = before


def explore(versions: int, follow: Callable[[int, Path], int], lessons: Lessons) -> tuple[Node, list[Result | None]]:
    """The tree, and how each version's own run ends. `follow` runs the harness, and returns the fuel that it used."""
    for version in range(versions):
        follow(version, Path(Exploration(lessons), version))
    while True:
        known, exploration = len(lessons.catchable), Exploration(lessons)
        real = [Path(exploration, version) for version in range(versions)]
        fuel, runs = sum(follow(version, path) for version, path in enumerate(real)), 0
        while exploration.pending and len(lessons.catchable) == known:
            reversals, _, version, script = heapq.heappop(exploration.pending)
            if runs >= _MOST_RUNS or (reversals and (exploration.events > _MOST_EVENTS or fuel > _MOST_FUEL)):
                break
            if not exploration.is_explored(script):
                runs += 1
                with suppress(Untranslatable):
                    fuel += follow(version, Path(exploration, version, script, reversals))
        if len(lessons.catchable) == known:
            root = exploration.top[NEXT]
            assert root is not None
            return root, [path.result for path in real]
