"""Moves an input so that the operands of one Java comparison meet."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from poracle_py.harness.inputs.base import Dice, Input, Leaf, Raw, replaced

type Operands = Callable[[], tuple[Any, Any] | None]
"""The comparison's operands in the run of the input that was yielded last, if it got there."""

_SUBSTITUTIONS = 4
_SECANT_STEPS = 10
_LEAVES_SOLVED = 3


def steer(space: Input, raw: Raw, operands: Operands, dice: Dice) -> Iterator[Raw]:
    """Inputs to run one after the other, starting from the one that came closest."""
    yield raw
    seen = operands()
    if seen is None:
        return
    leaves = list(space.leaves(raw))
    dice.shuffle(leaves)
    swaps = [new for old, wanted in (seen, seen[::-1]) for new in _substitutions(raw, leaves, old, wanted, dice)]
    yield from swaps[:_SUBSTITUTIONS]
    if not isinstance(seen[0], str):
        numeric = [leaf for leaf in leaves if not isinstance(leaf[2], str) and math.isfinite(leaf[2])]
        for leaf in numeric[:_LEAVES_SOLVED]:
            yield from _solve(raw, leaf, seen[0] - seen[1], operands, dice)


def _substitutions(raw: Raw, leaves: list[Leaf], old: Any, wanted: Any, dice: Dice) -> Iterator[Raw]:
    """Where an operand comes straight from the input, put the other operand in its place."""
    for position, scalar, value in leaves:
        for new in _replacements(value, old, wanted, dice):
            if (fitted := scalar.fit(new)) not in (None, value):
                yield replaced(raw, position, fitted)


def _replacements(value: Any, old: Any, wanted: Any, dice: Dice) -> Iterator[Any]:
    if not isinstance(value, str):
        if value == old and not isinstance(wanted, str):
            yield from (wanted, wanted + dice.pick((-1, 1)))
    elif isinstance(old, str):
        start = value.lower().find(old.lower())
        if start >= 0:
            yield value[:start] + wanted + value[start + len(old) :]
            yield dice.pick((wanted + value, value + wanted))
    elif isinstance(old, int):
        if len(value) == old and 0 <= wanted <= 1 << 12:
            length = wanted + dice.pick((0, 0, 1))
            yield (value * (length // max(old, 1) + 1))[:length]
        if value and 0 <= old <= 0xFFFF and 0 <= wanted < 0xD800:
            places = [index for index, character in enumerate(value) if ord(character) == old]
            for index in dice.sample(places, min(2, len(places))):
                yield value[:index] + chr(wanted) + value[index + 1 :]
        if str(old) in value:
            yield value.replace(str(old), str(wanted), 1)


def _solve(raw: Raw, leaf: Leaf, gap: float, operands: Operands, dice: Dice) -> Iterator[Raw]:
    """Where an operand is computed, find the root of the gap in one number by the secant method."""
    position, scalar, x = leaf
    step = 1 if isinstance(x, int) else (abs(x) or 1.0) * 10 ** -dice.uniform(1, 5)
    guess = scalar.fit(x + step)
    guess = scalar.fit(x - step) if guess is None else guess
    for _ in range(_SECANT_STEPS):
        if guess is None or guess == x:
            break
        yield replaced(raw, position, guess)
        seen = operands()
        if seen is None:
            guess = scalar.fit((x + guess) // 2 if isinstance(x, int) else x / 2 + guess / 2)
            continue
        new_gap = seen[0] - seen[1]
        if new_gap == gap or not math.isfinite(new_gap - gap):
            return
        whole = isinstance(x, int) and isinstance(gap, int)
        move = new_gap * (guess - x) // (new_gap - gap) if whole else (guess - x) * (new_gap / (new_gap - gap))
        x, gap, guess = guess, new_gap, scalar.fit(guess - move)
    # The branch that matters often lies just past the root.
    for offset in (1,) if isinstance(x, int) else (abs(x) * 1e-10, (abs(x) or 1.0) * 1e-5):
        for beside in (scalar.fit(x + offset), scalar.fit(x - offset)):
            if beside is not None:
                yield replaced(raw, position, beside)
