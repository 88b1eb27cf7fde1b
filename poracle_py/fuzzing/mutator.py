"""Chooses the next input for one harness."""

import marshal
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from poracle_py.fuzzing.steering import steer
from poracle_py.harness.inputs.base import Dice, Input, Raw, replaced

_FRESH = 0.3
_STEERED = 0.02
"""One steering takes some twenty inputs."""
_STALL = 48
_WIDEST_SPREAD = 2.0**60
_RECENT_PARENTS = 16
_CORPUS_SIZE = 200
_DRAWS = 4
_REMEMBERED = 500_000


@dataclass
class _Target:
    """A comparison whose operands have not been equal yet."""

    site: int
    focused: bool
    closest: Raw
    tries: int = 0


class Mutator:
    def __init__(self, space: Input, dice: Dice, operands: Callable[[int], tuple[Any, Any] | None]) -> None:
        self._space, self._dice, self._operands = space, dice, operands
        self._parents: deque[Raw] = deque(maxlen=_RECENT_PARENTS)
        self._targets: dict[int, _Target] = {}
        self._steering: Iterator[Raw] | None = None
        self._stalled = 0
        self._spread = 1.0
        self._tried: set[int] = set()
        self.repeats = 0
        """How many inputs in a row had been tried already."""
        self.corpus: dict[Raw, None] = {}

    @property
    def is_steering(self) -> bool:
        """While this holds, each input depends on the run just before it."""
        return self._steering is not None

    def offer(self, parent: Raw) -> None:
        """The engine picked this input from its corpus."""
        self._parents.append(parent)
        if len(self.corpus) < _CORPUS_SIZE:
            self.corpus[parent] = None

    def came_closer(self, site: int, focused: bool, met: bool, raw: Raw) -> None:
        if met or site not in self._targets:
            self._stalled = 0
        if met:
            self._targets.pop(site, None)
            self._parents.append(raw)
        else:
            self._targets.setdefault(site, _Target(site, focused, raw)).closest = raw

    def next(self) -> Raw:
        """An input that has not been tried, if a few draws find one."""
        for _ in range(_DRAWS):
            # An input that steers must run, for the operands that it gives.
            if self.is_new(raw := self._draw()) or self.is_steering:
                self.repeats = 0
                return raw
        self.repeats += 1
        return raw

    def is_new(self, raw: Raw) -> bool:
        """Whether this is the first time that it is asked about."""
        if len(self._tried) >= _REMEMBERED:
            self._tried.clear()
        before = len(self._tried)
        self._tried.add(hash(marshal.dumps(raw, 2)))
        return len(self._tried) > before

    def _draw(self) -> Raw:
        dice = self._dice
        self._stalled += 1
        if self._stalled > _STALL:
            self._stalled, self._spread = 0, min(2 * self._spread, _WIDEST_SPREAD)
        dice.spread = self._spread
        roll = dice.random()
        if self._steering is None and roll < _STEERED and self._targets:
            target = self._pick_target()
            # The closest input may be a dead end, as on the wrong side of an overflow.
            start = self._space.mutate(target.closest, dice) if target.tries % 2 == 0 else target.closest
            self._steering = steer(self._space, start, lambda: self._operands(target.site), dice)
        if self._steering is not None:
            if (raw := next(self._steering, None)) is not None:
                return raw
            self._steering = None
        if roll < _FRESH or not self._parents:
            raw = self._space.generate(dice)
            return self._echo(raw) if dice.random() < 0.2 else raw
        if roll > 0.9 and self._targets:
            raw = self._pick_target().closest
        else:
            raw = self._parents[-1] if roll < 0.7 else dice.pick(self._parents)
        for _ in range(dice.pick((1, 1, 1, 2, 2, 3, 5))):
            raw = self._echo(raw) if dice.random() < 0.1 else self._space.mutate(raw, dice)
        return raw

    def _pick_target(self) -> _Target:
        """Effort goes to the methods that patches change, and to what has been tried least."""
        rivals = self._dice.choices(list(self._targets.values()), k=4)
        target = min(rivals, key=lambda rival: (rival.tries + 1) * (1 if rival.focused else 8))
        target.tries += 1
        return target

    def _echo(self, raw: Raw) -> Raw:
        """Make one value equal or close to another, which independent draws would hardly ever do."""
        leaves = list(self._space.leaves(raw))
        if len(leaves) < 2:
            return self._space.mutate(raw, self._dice)
        (position, scalar, _), (_, _, value) = self._dice.sample(leaves, 2)
        if not isinstance(value, str):
            value = self._dice.pick((value, value, value, -value, value + 1, value - 1))
        fitted = scalar.fit(value)
        return raw if fitted is None else replaced(raw, position, fitted)
