"""Weighs the differences that drafted harnesses find. Many are the fix at work, so a difference alone says little."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from poracle_py.fuzzing.execution import Divergence, Outcome
from poracle_py.harness.conditions import Visit
from poracle_py.harness.definition import Drafted, Harness
from poracle_py.harness.inputs.base import Raw

_KEPT_INPUTS = 3
_ENDLESS = "endless"
_CRASHES = ("OutOfBounds", "NullPointer", "ClassCast", "ArrayStore", "NegativeArraySize", "StackOverflow", _ENDLESS)
_FROM_FAILING_TEST = (Drafted.UNEXPECTED_EXCEPTION, Drafted.GENERAL_ASSERTION, Drafted.COMPLEMENT)
_OFTEN = 0.05
"""The share of a harness's inputs above which a change is no longer put down to inputs that happen to show the bug."""


class Ground(Enum):
    """Why a patch is suspect, the weightiest first."""

    CRASH = "It crashes or hangs where the original does not"
    THROWS = "It throws where the original gives a result"
    BREAKS = "It fails an assertion that the original meets"
    ACCEPTS = "It accepts what the original refuses"
    CHANGES = "It changes a result that the bug's failure does not touch"


class Side(NamedTuple):
    """What one version does where the two part."""

    exception: str
    assertion: str
    """`passes` or `fails`, where the harness says."""

    @property
    def crashes(self) -> bool:
        return any(sign in self.exception for sign in _CRASHES)


class Change(NamedTuple):
    harness: str
    drafted: Drafted | None
    original: Side
    patched: Side


def _side(run: Outcome, visit: Visit | None) -> Side:
    if run.cut_short:
        return Side(_ENDLESS, "")
    if visit not in run.outputs:
        return Side(run.cause, "")
    outputs = run.outputs[visit].outputs
    thrown = (output["exception"] for output in outputs if isinstance(output, dict) and "exception" in output)
    return Side(next(thrown, ""), next((word for word in ("passes", "fails") if word in outputs[1:]), ""))


def change_of(harness: Harness, base: Outcome, outcome: Outcome, found: Divergence) -> Change:
    return Change(harness.name, harness.drafted, _side(base, found.visit), _side(outcome, found.visit))


@dataclass
class Symptoms:
    """How the bug shows on the failing tests' own inputs."""

    patterns: set[Drafted | None] = field(default_factory=set)
    exceptions: set[str] = field(default_factory=set)
    """Those that the original throws there and should not."""

    def note(self, harness: Harness, everything: Outcome) -> None:
        """`everything` has the original's outputs on the example, whether or not a condition held."""
        self.patterns.add(harness.drafted)
        if harness.drafted is Drafted.UNEXPECTED_EXCEPTION:
            sides = [_side(everything, visit) for visit in (*everything.outputs, None)]
            self.exceptions.update(side.exception for side in sides if side.exception and not side.assertion)

    @property
    def spares_results(self) -> bool:
        """Whether the bug is only an exception, so that its fix has no cause to change any result."""
        return self.patterns == {Drafted.UNEXPECTED_EXCEPTION}


def is_from_failing_test(harness: Harness) -> bool:
    return harness.drafted in _FROM_FAILING_TEST and bool(harness.examples)


class Suspicions:
    """What one variant changed."""

    def __init__(self) -> None:
        self.counts: Counter[Change] = Counter()
        self.inputs: dict[Change, list[Raw]] = {}
        self.nearest: dict[Change, int] = {}

    def note(self, change: Change, raw: Raw, distance: int) -> None:
        self.counts[change] += 1
        self.nearest[change] = min(self.nearest.get(change, 99), distance)
        if len(kept := self.inputs.setdefault(change, [])) < _KEPT_INPUTS and raw not in kept:
            kept.append(raw)

    def weighty(self, symptoms: Symptoms, compared: Mapping[str, int]) -> list[tuple[Change, Ground]]:
        """The changes that make the variant suspect, the weightiest first. `compared` counts inputs by harness."""
        near_failure = (change for change in self.counts if change.drafted in _FROM_FAILING_TEST)
        demanded = {change.patched.exception for change in near_failure if change.patched.assertion == "passes"}
        found = []
        for change, count in self.counts.most_common():
            often = count >= _OFTEN * compared.get(change.harness, count)
            if ground := _ground(change, symptoms, demanded, often):
                found.append((change, ground))
        return sorted(found, key=lambda pair: list(Ground).index(pair[1]))


def _ground(change: Change, symptoms: Symptoms, demanded: set[str], often: bool) -> Ground | None:
    """`demanded` has the exceptions that the failing tests expect, which a fix may throw anywhere."""
    _, drafted, original, patched = change
    is_safe = symptoms.spares_results or drafted in (Drafted.UNEXPECTED_EXCEPTION, Drafted.GENERAL_ASSERTION)
    if original.exception:
        refusal = not original.crashes and original.exception not in symptoms.exceptions
        return Ground.ACCEPTS if refusal and not patched.exception and often else None
    if patched.exception:
        if patched.exception in demanded:
            return None
        if patched.crashes:
            return Ground.CRASH
        return Ground.THROWS if is_safe or original.assertion == "passes" else None
    if (original.assertion, patched.assertion) == ("passes", "fails") and (is_safe or often):
        return Ground.BREAKS
    return Ground.CHANGES if is_safe and drafted is not Drafted.SIGNATURE else None
