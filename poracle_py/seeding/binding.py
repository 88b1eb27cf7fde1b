"""Chooses names for a pattern's unbound slots, by analogy among those in scope."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from poracle_py.seeding.lexing import Kind, Token
from poracle_py.seeding.model import SeederModel
from poracle_py.seeding.patterns import Pattern
from poracle_py.seeding.target import Target
from poracle_py.seeding.vectors import Floats, unit

BINDINGS_PER_MATCH = 10
_ANALOGIES = 16
_SHARPNESS, _LIKENESS = 8.0, 4.0
# As logarithms of odds: a name that the file does not use, or a variable of another type, seldom compiles.
_FOREIGN, _OTHER_TYPE = -4.0, -4.0
_LITERALS = (Kind.NUMBER, Kind.STRING, Kind.CHARACTER)


@dataclass(frozen=True)
class _Pool:
    names: Sequence[str]
    vectors: Floats
    odds: Floats


class Scope:
    """The names that a bug may use: declared variables, what the file mentions, and what most projects do."""

    def __init__(self, target: Target, tokens: Sequence[Token], model: SeederModel) -> None:
        self._target, self._model = target, model
        self._used = Counter((token.shape, token.text) for token in tokens if token.is_name)
        self._pools: dict[str, _Pool] = {}

    def names(self, kind: str, position: int) -> Sequence[str]:
        return self._pool(kind, position, None).names

    def bind(
        self, pattern: Pattern, names: Sequence[str], position: int, examples: Floats, weights: Floats
    ) -> list[tuple[float, tuple[str, ...]]]:
        """The likeliest names for all slots, each with the logarithm of its chance.

        `examples` has a vector for each slot of each real fix, and `weights` says how like this place each one is.
        """
        best = np.argsort(-weights, kind="stable")[:_ANALOGIES]
        examples, weights, here = examples[best], weights[best], self._model.vectors.of(names)
        shift = (here - examples[:, : pattern.bound]).sum(axis=1) / max(pattern.bound, 1)
        beam = [(0.0, tuple(names))]
        for slot, kind in enumerate(pattern.unbound, pattern.bound):
            replaced = pattern.replaced if slot == pattern.bound else None
            pool = self._pool(kind, position, None if replaced is None else names[replaced])
            if not pool.names:
                return []
            odds = np.log(weights @ np.exp(_SHARPNESS * unit(examples[:, slot] + shift) @ pool.vectors.T)) + pool.odds
            if replaced is not None:
                odds += _LIKENESS * pool.vectors @ here[replaced]
            order = np.argsort(-odds, kind="stable")[: BINDINGS_PER_MATCH + slot]
            order = order[[pool.names[index] not in names for index in order]]
            chances = odds[order] - np.logaddexp.reduce(odds[order])
            longer = (
                (chance + float(more), (*bound, pool.names[index]))
                for chance, bound in beam
                for index, more in zip(order, chances, strict=True)
                if pool.names[index] not in bound
            )
            beam = sorted(longer, reverse=True)[:BINDINGS_PER_MATCH]
        return beam

    def _pool(self, kind: str, position: int, replaced: str | None) -> _Pool:
        if kind == Kind.VARIABLE and not self._target.is_fragment:
            types = self._target.variables_at(position)
            wanted = types.get(replaced or "")
            # A lone method's fields, and those that a class inherits, are used without being declared.
            odds = dict.fromkeys(self._target.undeclared(text for shape, text in self._used if shape == kind), -1.0)
            return self._make(odds | {name: _OTHER_TYPE * (wanted not in (None, own)) for name, own in types.items()})
        if kind not in self._pools:
            foreign = dict.fromkeys(self._model.frequent.get(Kind(kind), ()), -1.0 if kind in _LITERALS else _FOREIGN)
            self._pools[kind] = self._make(foreign | {text: 0.0 for shape, text in self._used if shape == kind})
        return self._pools[kind]

    def _make(self, odds: dict[str, float]) -> _Pool:
        return _Pool(list(odds), self._model.vectors.of(list(odds)), np.array(list(odds.values()), np.float32))
