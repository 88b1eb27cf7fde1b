"""Chooses names for a pattern's unbound slots, by analogy among those in scope."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from poracle_py.seeding.habits import habits_of
from poracle_py.seeding.lexing import Kind, Token
from poracle_py.seeding.matching import Match, Matcher
from poracle_py.seeding.model import SeederModel
from poracle_py.seeding.target import Target
from poracle_py.seeding.vectors import Floats, unit

BINDINGS_PER_MATCH = 20
_ANALOGIES = 16
_SHARPNESS, _LIKENESS = 6.0, 4.0
# Logarithms of odds, against names that seldom compile where they would go.
_FOREIGN, _OTHER_TYPE, _OTHER_RECEIVER, _UNDECLARED, _FOREIGN_LITERAL = -4.0, -4.0, -2.0, -1.0, -1.0
_LITERALS = (Kind.NUMBER, Kind.STRING, Kind.CHARACTER)


@dataclass(frozen=True)
class _Pool:
    names: Sequence[str]
    vectors: Floats
    odds: Floats


class Scope:
    """The names that a bug may use: declared variables, what the file mentions, and what most projects do."""

    def __init__(self, target: Target, tokens: Sequence[Token], model: SeederModel) -> None:
        self._target, self._tokens, self._model = target, tokens, model
        self._receivers: dict[str, dict[str, set[str]]] = {kind: {} for kind in Kind}
        """For each kind and each name that the file uses, what stands before its dot."""
        for index, token in enumerate(tokens):
            if token.is_name:
                self._receivers[token.shape].setdefault(token.text, set()).add(self._receiver(index))
        self._pools: dict[tuple[str, str | None], _Pool] = {}

    def names(self, kind: str, index: int) -> Sequence[str]:
        """Those that may go where this token is."""
        return self._pool(kind, index, None).names

    def bind(self, match: Match, matcher: Matcher) -> list[tuple[float, tuple[str, ...]]]:
        """The likeliest names for all slots, each with its share of the match's weight."""
        pattern, names = match.pattern, match.names
        weights = matcher.weights(pattern, [names])[0] + 1e-12
        best = np.argsort(-weights, kind="stable")[:_ANALOGIES]
        examples, weights, here = matcher.examples(pattern)[best], weights[best], self._model.vectors.of(names)
        shift = (here - examples[:, : pattern.bound]).sum(axis=1) / max(pattern.bound, 1)
        beam = [(1.0, names)]
        for slot, kind in enumerate(pattern.unbound, pattern.bound):
            replaced = pattern.replaced if slot == pattern.bound else None
            old = None if replaced is None else names[replaced]
            pool = self._pool(kind, match.changed, old)
            if not pool.names:
                return []
            odds = np.log(weights @ np.exp(_SHARPNESS * unit(examples[:, slot] + shift) @ pool.vectors.T))
            odds += habits_of(self._model).odds(kind, pool.names, old)
            if replaced is not None:
                odds += _LIKENESS * pool.vectors @ here[replaced]
            order = np.argsort(-odds - pool.odds, kind="stable")[: BINDINGS_PER_MATCH + slot]
            order = order[[pool.names[index] not in names for index in order]]
            # What the odds against a name take is lost, so a match with only poor names falls behind the others.
            shares = np.exp(odds[order] + pool.odds[order] - np.logaddexp.reduce(odds[order]), dtype=np.float64)
            longer = (
                (share * float(part), (*bound, pool.names[index]))
                for share, bound in beam
                for index, part in zip(order, shares, strict=True)
                if pool.names[index] not in bound
            )
            beam = sorted(longer, reverse=True)[:BINDINGS_PER_MATCH]
        return beam

    def _receiver(self, index: int) -> str:
        return self._tokens[index - 2].text if index > 1 and self._tokens[index - 1].text == "." else ""

    def _pool(self, kind: str, index: int, replaced: str | None) -> _Pool:
        used = self._receivers[kind]
        if kind == Kind.VARIABLE and not self._target.is_fragment:
            types = self._target.variables_at(self._tokens[index].start)
            wanted = types.get(replaced or "")
            # A lone method's fields, and those that a class inherits, are used without being declared.
            odds = dict.fromkeys(self._target.undeclared(used), _UNDECLARED)
            return self._make(odds | {name: _OTHER_TYPE * (wanted not in (None, own)) for name, own in types.items()})
        receiver = self._receiver(index) if kind in (Kind.METHOD, Kind.MEMBER) and replaced else None
        if (kind, receiver) not in self._pools:
            foreign = _FOREIGN_LITERAL if kind in _LITERALS else _FOREIGN
            odds = dict.fromkeys(self._model.frequent.get(Kind(kind), ()), foreign)
            odds |= {name: _OTHER_RECEIVER * (receiver not in (None, *seen)) for name, seen in used.items()}
            self._pools[kind, receiver] = self._make(odds)
        return self._pools[kind, receiver]

    def _make(self, odds: dict[str, float]) -> _Pool:
        return _Pool(list(odds), self._model.vectors.of(list(odds)), np.array(list(odds.values()), np.float32))
