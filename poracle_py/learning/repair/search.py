"""Beam search for the likeliest fixes, and the likelihood of given ones, for a batch of methods at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from poracle_py.learning.neural.arrays import Array, log_softmax, padded
from poracle_py.learning.neural.loading import Graph
from poracle_py.learning.repair.encoding import STOP, Sources, Style
from poracle_py.learning.repair.grammar import Grammar
from poracle_py.learning.repair.scripts import Form
from poracle_py.learning.repair.words import Tokens, unmatched

_IMPOSSIBLE = -1e9
_STEPS_TO_FINISH = 4


@dataclass(frozen=True)
class Networks:
    grammar: Grammar
    encode: Graph
    step: Graph


class _Decoder:
    def __init__(self, networks: Networks, methods: Sequence[Tokens], style: Style) -> None:
        self._step, self._grammar = networks.step, networks.grammar
        self._sources = self._grammar.vocabulary.encode([(method, style) for method in methods])
        self._memory, self._summary = networks.encode(rows=self._sources.rows, groups=self._sources.groups)
        self._state = self._grammar.start(self._sources)
        self._carried = np.zeros((len(methods), 1, 2 * self._summary.shape[-1]), np.float32)

    def chances(self, *, hurry: bool = False) -> Array:
        """The logarithm of each action's chance, for each method and beam."""
        grammar, sources, state = self._grammar, self._sources, self._state
        scores, self._carried = self._step(
            memory=self._memory,
            summary=self._summary,
            phase=state.phase,
            spelling=state.spelling,
            touched=state.touched,
            hints=grammar.hints(sources, state),
            carried=self._carried,
        )
        chances = np.exp(log_softmax(np.where(grammar.allowed(sources, state), scores, _IMPOSSIBLE)))
        # A token may be spelled, or copied from any place where it stands: those chances add up.
        size = len(grammar.vocabulary)
        places = chances[..., size:].copy()
        chances[..., size:] = 0
        methods, beams = np.arange(len(places))[:, None, None], np.arange(places.shape[1])[:, None]
        np.add.at(chances, (methods, beams, grammar.meanings(sources, state)), places)
        if hurry:
            chances *= grammar.allowed(sources, state, hurry=True)
        return np.log(chances, out=np.full_like(chances, _IMPOSSIBLE), where=chances > 0)

    def advance(self, methods: Array, beams: Array, actions: Array) -> None:
        """Go on with these methods only, where each new beam is an old one and an action."""
        if len(methods) < len(self._memory):
            self._sources = Sources(*(getattr(self._sources, field.name)[methods] for field in fields(Sources)))
            self._memory, self._summary = self._memory[methods], self._summary[methods]
        self._carried = self._carried[methods[:, None], beams]
        self._state = self._grammar.advance(self._sources, self._state.select(methods, beams), actions)


def best_fixes(
    networks: Networks, methods: Sequence[Tokens], style: Style, wanted: int, width: int
) -> list[list[tuple[Tokens, float]]]:
    """For each method its fixes with their log-likelihoods, best first. None of them is the method itself."""
    grammar = networks.grammar
    decoder = _Decoder(networks, methods, style)
    found = [_Found(method) for method in methods]
    active = np.arange(len(methods))
    totals = np.zeros((len(methods), 1), np.float32)
    written = np.zeros((len(methods), 1, 0), np.int64)
    limit = {Form.TOKENS: max(map(len, methods)) + 30, Form.BASIC: 100}.get(grammar.form, 50)
    for step in range(2 * limit + _STEPS_TO_FINISH):
        scores = totals[..., None] + decoder.chances(hurry=step >= limit)
        stops = scores[..., STOP].copy()
        scores[..., STOP] = _IMPOSSIBLE
        flat = scores.reshape(len(active), -1)
        chosen = np.argpartition(flat, -min(width, flat.shape[1]), -1)[:, -width:]
        totals = np.take_along_axis(flat, chosen, -1)
        for row, beam in zip(*np.nonzero(stops > np.maximum(totals.min(-1), _IMPOSSIBLE / 2)[:, None]), strict=True):
            fix = grammar.result(methods[active[row]], written[row, beam].tolist())
            found[active[row]].add(fix, float(stops[row, beam]))
        rows = np.flatnonzero(totals.max(-1) > [found[method].to_beat(wanted) for method in active])
        if not len(rows):
            break
        beams, actions = np.divmod(chosen[rows], scores.shape[-1])
        decoder.advance(rows, beams, actions)
        written = np.concatenate([written[rows[:, None], beams], actions[..., None]], -1)
        active, totals = active[rows], totals[rows]
    return [fixes.best(wanted) for fixes in found]


def likelihoods(networks: Networks, methods: Sequence[Tokens], style: Style, outputs: Sequence[list[int]]) -> Array:
    decoder = _Decoder(networks, methods, style)
    actions = padded([np.array(output) for output in outputs], fill=-1)
    totals = np.zeros(len(methods))
    active = np.arange(len(methods))
    for column in actions.T:
        taken = column[active]
        # The smallest chance that float32 holds, so that one unthinkable token does not drown out the rest.
        totals[active] += np.maximum(decoder.chances()[np.arange(len(active)), 0, taken], -100)
        rows = np.flatnonzero(taken != STOP)
        if len(rows):
            decoder.advance(rows, np.zeros((len(rows), 1), np.int64), taken[rows, None])
        active = active[rows]
    return totals


class _Found:
    """One method's finished fixes. Those that unbalance its brackets are given only for want of any other."""

    def __init__(self, method: Tokens) -> None:
        self._method, self._brackets = method, unmatched(method)
        self._balanced: dict[Tokens, float] = {}
        self._others: dict[Tokens, float] = {}

    def add(self, fix: Tokens, score: float) -> None:
        if fix != self._method:
            fixes = self._balanced if unmatched(fix) == self._brackets else self._others
            fixes[fix] = float(np.logaddexp(fixes.get(fix, -np.inf), score))

    def to_beat(self, wanted: int) -> float:
        return sorted(self._balanced.values())[-wanted] if len(self._balanced) >= wanted else _IMPOSSIBLE / 2

    def best(self, wanted: int) -> list[tuple[Tokens, float]]:
        return sorted((self._balanced or self._others).items(), key=lambda fix: -fix[1])[:wanted]
