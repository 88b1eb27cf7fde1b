"""Which wrong names programmers tend to write, whatever the pattern. Vectors alone do not know that."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from poracle_py.seeding.lexing import Kind
from poracle_py.seeding.model import SeederModel
from poracle_py.seeding.vectors import Floats, spelling

_OFTEN_WRONG, _OFTEN_CONFUSED, _NEAR_IN_VALUE = 0.5, 1.5, 1.0


class Habits:
    def __init__(self, model: SeederModel) -> None:
        self._wrong: Counter[str] = Counter()
        self._confused: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for pattern, rows in model.examples.items():
            for words in map(str.split, rows if pattern.unbound else ()):
                self._wrong[words[pattern.bound]] += 1
                if pattern.replaced is not None:
                    right, wrong = words[pattern.replaced], words[pattern.bound]
                    self._confused[right][wrong] += 1
                    self._confused[wrong][right] += 1

    def odds(self, kind: str, names: Sequence[str], replaced: str | None) -> Floats:
        """For each of the names, as a logarithm."""
        words = list(map(spelling, names))
        odds = _OFTEN_WRONG * np.log1p([self._wrong.get(word, 0) for word in words])
        if replaced is not None:
            if confused := self._confused.get(spelling(replaced)):
                odds += _OFTEN_CONFUSED * np.log1p([confused.get(word, 0) for word in words])
            if kind == Kind.NUMBER:
                odds -= _NEAR_IN_VALUE * np.abs(np.array(list(map(_magnitude, names))) - _magnitude(replaced))
        found: Floats = odds.astype(np.float32)
        return found


@lru_cache(maxsize=2)
def habits_of(model: SeederModel) -> Habits:
    return Habits(model)


@lru_cache(maxsize=4096)
def _magnitude(number: str) -> float:
    digits = re.match(r"\d{1,18}", number.replace("_", ""))
    return float(np.log1p(int(digits[0]))) if digits else 0.0
