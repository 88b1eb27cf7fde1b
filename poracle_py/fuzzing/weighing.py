"""Weighs the differences that drafted harnesses find. Many are the fix at work, so a difference alone says little."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from poracle_py.fuzzing.execution import Divergence, Outcome
from poracle_py.fuzzing.messages import Ground
from poracle_py.harness.conditions import Visit
from poracle_py.harness.definition import Drafted, Harness
from poracle_py.harness.inputs.base import Raw

_KEPT_INPUTS = 3
_ENDLESS = "endless"
_CRASHES = ("OutOfBounds", "NullPointer", "ClassCast", "ArrayStore", "NegativeArraySize", "StackOverflow", _ENDLESS)
_FROM_FAILING_TEST = (Drafted.UNEXPECTED_EXCEPTION, Drafted.GENERAL_ASSERTION, Drafted.COMPLEMENT)
_AT_TIMES = 0.005
"""Below this share of a harness's inputs are odd corners, in which any fix may change a result."""
_OFTEN = 0.05
"""The share of a harness's inputs above which a change is no longer put down to inputs that happen to show the bug."""
_WIDELY = 0.15
"""The same for assertions, which were written for one input, and near it may hold by chance."""


def is_crash(exception: str) -> bool:
    """Whether code throws this class by accident, and hardly ever on purpose."""
    return any(sign in exception for sign in _CRASHES)


class Side(NamedTuple):
    """What one version does where the two part."""

    exception: str
    assertion: str
    """`passes` or `fails`, where the harness says."""

    @property
    def crashes(self) -> bool:
        return is_crash(self.exception)


class Change(NamedTuple):
    harness: str
    drafted: Drafted | None
    original: Side
    patched: Side
    unmet: bool
    """Whether it is an `expect` that fails, and no output that differs."""


def _side(run: Outcome, visit: Visit | None) -> Side:
    if run.cut_short:
        return Side(_ENDLESS, "")
    if visit not in run.outputs:
        return Side(run.cause, "")
    outputs = run.outputs[visit].outputs
    thrown = (output["exception"] for output in outputs if isinstance(output, dict) and "exception" in output)
    return Side(next(thrown, ""), next((word for word in ("passes", "fails") if word in outputs[1:]), ""))


def change_of(harness: Harness, base: Outcome, outcome: Outcome, found: Divergence) -> Change:
    return Change(
        harness.name, harness.drafted, _side(base, found.visit), _side(outcome, found.visit), found.visit is None
    )


def exceptions_in(run: Outcome) -> set[str]:
    return {side.exception for visit in (*run.outputs, None) if (side := _side(run, visit)).exception}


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
            self.exceptions |= exceptions_in(everything)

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
        self._on_own_input: set[Change] = set()
        """Changes in a passing test as its author wrote it, which one input is enough to show."""

    def note(self, change: Change, raw: Raw, is_example: bool) -> None:
        self.counts[change] += 1
        if is_example and change.drafted is Drafted.PASSING_TEST:
            self._on_own_input.add(change)
        if len(kept := self.inputs.setdefault(change, [])) < _KEPT_INPUTS and raw not in kept:
            kept.append(raw)

    def weighty(
        self, symptoms: Symptoms, demanded: set[str], compared: Mapping[str, int]
    ) -> list[tuple[Change, Ground]]:
        """The changes that make the variant suspect, the weightiest first. `compared` counts inputs by harness."""
        found = []
        for change, count in self.counts.most_common():
            share = 1.0 if change in self._on_own_input else count / compared.get(change.harness, count)
            if not change.unmet and (ground := _ground(change, symptoms, demanded, share)):
                found.append((change, ground))
        return sorted(found, key=lambda pair: pair[1].value)

    def incomplete(self, best: Suspicions, compared: Mapping[str, int]) -> list[tuple[Change, Ground]]:
        """Invalid inputs crash a correct patch too, so `best`, which does so least, shows how many those are."""
        return [
            (change, Ground.INCOMPLETE)
            for change, count in self.counts.items()
            if change.unmet and count >= 2 * best.counts[change] + _OFTEN * compared.get(change.harness, count)
        ]

    @property
    def unmet(self) -> int:
        return sum(count for change, count in self.counts.items() if change.unmet)


def _ground(change: Change, symptoms: Symptoms, demanded: set[str], share: float) -> Ground | None:
    """`demanded` has the exceptions that the failing tests expect, which a fix may throw anywhere."""
    _, drafted, original, patched, _ = change
    is_safe = symptoms.spares_results or drafted in (Drafted.UNEXPECTED_EXCEPTION, Drafted.GENERAL_ASSERTION)
    if original.exception:
        refusal = not original.crashes and original.exception not in symptoms.exceptions
        # Near an input on which the original gives a wrong value, its refusals may come from such a value too.
        trusted = refusal and drafted is not Drafted.COMPLEMENT
        return Ground.ACCEPTS if trusted and not patched.exception and share >= _OFTEN else None
    was_right = original.assertion == "passes" and share >= _WIDELY
    if patched.exception:
        if patched.exception in demanded:
            return None
        if patched.crashes:
            # A fix may well search for longer on an odd input.
            return Ground.CRASH if patched.exception != _ENDLESS or share >= _OFTEN else None
        return Ground.THROWS if is_safe or was_right else None
    near_the_exception = symptoms.spares_results and drafted is Drafted.UNEXPECTED_EXCEPTION
    is_safe = is_safe and share >= (_AT_TIMES if near_the_exception else _OFTEN)
    if (original.assertion, patched.assertion) == ("passes", "fails") and (is_safe or was_right):
        return Ground.BREAKS
    counts = (was_right and drafted is Drafted.PASSING_TEST) or (is_safe and drafted is not Drafted.SIGNATURE)
    return Ground.CHANGES if counts else None
