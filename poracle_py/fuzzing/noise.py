"""Tells a floating-point difference that rounding explains from one that it does not.

A tolerance on outputs is not enough. Cancellation turns a rounding error into any relative error at all, and the
search seeks out the very inputs at which a comparison is about to tip. So the test is the numerical analyst's: is the
patch's result what the original gives for an input that is the same but for rounding?
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from poracle_py.fuzzing.execution import Divergence, Ending, Outcome, divergence
from poracle_py.fuzzing.messages import WitnessKind
from poracle_py.harness.inputs.base import Input, Raw, replaced
from poracle_py.harness.outputs import gaps

_MOST_LEAVES = 40
_PROBE = 1e-9
"""The relative change over which the original's slope is measured."""
_ROUNDING = 1e-13
"""The relative change in an input that counts as rounding."""
_ROUND_DIGITS = 12


def is_noise(
    space: Input, raw: Raw, base: Outcome, outcome: Outcome, found: Divergence, original: Callable[[Raw], Outcome]
) -> bool:
    if found.visit is None:
        return False
    if found.gaps and all(gap.is_rounding_prone for gap in found.gaps):
        movement: dict[object, float] = defaultdict(float)
        for nudged in _nudges(space, raw, _PROBE, round_too=True):
            if moved := original(nudged).obligations.get(found.visit):
                for gap in gaps(base.outputs[found.visit].outputs, moved.outputs, 0.0, 0.0):
                    movement[gap.position] += gap.size or 0
        if all((gap.size or 0) <= movement[gap.position] * _ROUNDING / _PROBE for gap in found.gaps):
            return True
    # A round number is a boundary that someone chose, such as the 0 of `x < 0`, and a difference there is real.
    return any(_tips(original(nudged), outcome, found) for nudged in _nudges(space, raw, _ROUNDING, round_too=False))


def _tips(neighbour: Outcome, outcome: Outcome, found: Divergence) -> bool:
    """Whether the original does next door what the patch does here."""
    if found.visit in neighbour.obligations:
        return divergence({found.visit: neighbour.obligations[found.visit]}, outcome._replace(unmet=None)) is None
    alike = (neighbour.ending, neighbour.cause) == (outcome.ending, outcome.cause)
    return alike and (found.kind is not WitnessKind.DIFFERENT or neighbour.ending is not Ending.RETURNED)


def _nudges(space: Input, raw: Raw, change: float, round_too: bool) -> Iterator[Raw]:
    reals = (leaf for leaf in space.leaves(raw) if isinstance(leaf[2], float) and math.isfinite(leaf[2]))
    for position, scalar, value in islice(reals, _MOST_LEAVES):
        if round_too or float(f"{value:.{_ROUND_DIGITS}g}") != value:
            for factor in (1 + change, 1 - change):
                if (nudged := scalar.fit(value * factor)) not in (None, value):
                    yield replaced(raw, position, nudged)
