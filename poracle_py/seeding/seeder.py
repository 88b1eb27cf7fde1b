"""Seeds bugs that imitate real ones, after SemSeed (Patra and Pradel, 2021)."""

import heapq
import math
import random
from collections.abc import Collection, Iterator

from poracle_py.seeding.binding import Scope
from poracle_py.seeding.bug import SeededBug
from poracle_py.seeding.lexing import lex
from poracle_py.seeding.matching import matcher_for
from poracle_py.seeding.model import SeederModel, load_model
from poracle_py.seeding.rendering import render
from poracle_py.seeding.target import Target

_EVENNESS = 0.5
"""Weights are raised to this power before a draw, or a few common patterns would make nearly every bug."""
_OVERLOADED = 0.05
"""A call with other arguments compiles only if its method is overloaded, which few are."""


def seed_bugs(
    source: str, *, lines: Collection[int] | None = None, seed: int | None = 1, model: SeederModel | None = None
) -> Iterator[SeededBug]:
    """Bugs for a Java file or method, made as they are asked for. They parse, but need not compile.

    The likelier a bug, the earlier it tends to come; with `seed=None` the order is strict. `lines` counts from 1.
    """
    target = Target(source, lines)
    return target.bugs(_edits(target, model or load_model(), seed))


def _edits(target: Target, model: SeederModel, seed: int | None) -> Iterator[tuple[int, int, str, str]]:
    tokens, matcher, chance = lex(target.source), matcher_for(model), random.Random(seed)
    scope = Scope(target, tokens, model)

    def wait(weight: float) -> float:
        # Taking the shortest of such waits first draws without replacement, in proportion to the weights.
        return (1 if seed is None else chance.expovariate(1)) / math.pow(weight, _EVENNESS)

    matches = [
        (weight * (_OVERLOADED if match.pattern.changes_arity else 1), match)
        for weight, match in matcher.by_meaning(matcher.by_syntax(target, tokens))
    ]
    queue: list[tuple[float, int, tuple[str, ...] | None]]
    queue = [(wait(weight), number, None) for number, (weight, _) in enumerate(matches)]
    heapq.heapify(queue)
    while queue:
        now, number, names = heapq.heappop(queue)
        weight, match = matches[number]
        if names or not match.pattern.unbound:
            yield *render(match, names or match.names, tokens, target.source), str(match.pattern)
            continue
        # Binding costs the most, so it is put off until the match is at the front. Its bugs then queue again.
        for share, bound in scope.bind(match, matcher):
            due = wait(weight * share) if seed is None else now + wait(weight * share**3) * (1 - share)
            heapq.heappush(queue, (due, number, bound))
