"""Weighs the differences that drafted harnesses find. Some are the fix at work, so none counts by itself."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from poracle_py.fuzzing.execution import Divergence, Outcome
from poracle_py.harness.definition import Harness
from poracle_py.harness.inputs.base import Raw

_KEPT_INPUTS = 3
ENDLESS = "endless"


class Side(NamedTuple):
    """What one version does where the two part."""

    exception: str
    assertion: str
    """`passes` or `fails`, where the harness says."""


class Change(NamedTuple):
    harness: str
    drafted: str
    original: Side
    patched: Side


def change_of(harness: Harness, base: Outcome, outcome: Outcome, found: Divergence) -> Change:
    def side(run: Outcome) -> Side:
        if run.cut_short:
            return Side(ENDLESS, "")
        if found.visit not in run.outputs:
            return Side(run.cause, "")
        outputs = run.outputs[found.visit].outputs
        thrown = (output["exception"] for output in outputs if isinstance(output, dict) and "exception" in output)
        return Side(next(thrown, ""), next((word for word in ("passes", "fails") if word in outputs[1:]), ""))

    return Change(harness.name, harness.drafted or "", side(base), side(outcome))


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

    def weighty(self, reached: Mapping[str, int]) -> Iterator[tuple[Change, str]]:
        yield from ()
