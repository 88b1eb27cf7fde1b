"""Seeds bugs that imitate real ones, after SemSeed (Patra and Pradel, 2021)."""

import heapq
import math
import random
from collections.abc import Collection, Iterator, Sequence

from poracle_py.seeding.binding import Scope
from poracle_py.seeding.bug import SeededBug
from poracle_py.seeding.lexing import Token, gap, lex
from poracle_py.seeding.matching import Match, Matcher, matcher_for
from poracle_py.seeding.model import SeederModel, load_model
from poracle_py.seeding.patterns import Pattern, slot_of
from poracle_py.seeding.target import Target


def seed_bugs(
    source: str, *, lines: Collection[int] | None = None, seed: int | None = 1, model: SeederModel | None = None
) -> Iterator[SeededBug]:
    """Bugs for a Java file or method, made as they are asked for. They parse, but need not compile.

    The likelier a bug, the earlier it tends to come; with `seed=None` the order is strict. `lines` counts from 1.
    """
    target = Target(source, lines)
    return target.bugs(_edits(target, matcher_for(model or load_model()), seed))


def _edits(target: Target, matcher: Matcher, seed: int | None) -> Iterator[tuple[int, int, str, str]]:
    tokens, chance = lex(target.source), random.Random(seed)
    scope = Scope(target, tokens, matcher.model)
    # Gumbel noise makes the order a sample without replacement, each match drawn in proportion to its weight.
    queue = [
        (-math.log(weight) + (0 if seed is None else math.log(chance.expovariate(1) or 1e-300)), number, match, ())
        for number, (weight, match) in enumerate(_weighed(target, tokens, matcher))
    ]
    return _best_first(list(queue), target, tokens, matcher, scope)


def _weighed(target: Target, tokens: Sequence[Token], matcher: Matcher) -> Iterator[tuple[float, Match]]:
    matches: dict[Pattern, list[Match]] = {}
    for match in matcher.by_syntax(target, tokens):
        matches.setdefault(match.pattern, []).append(match)
    matcher.prepare(list(matches))
    matcher.model.vectors.of([token.text for token in tokens if token.is_name])
    for pattern, found in matches.items():
        weights = matcher.weights(pattern, [match.names for match in found]).sum(axis=1).tolist()
        yield from ((weight, match) for weight, match in zip(weights, found, strict=True) if weight)


def _best_first(
    queue: list[tuple[float, int, Match, tuple[str, ...]]],
    target: Target,
    tokens: Sequence[Token],
    matcher: Matcher,
    scope: Scope,
) -> Iterator[tuple[int, int, str, str]]:
    """Binding costs the most, so a match is bound only when it reaches the front, and then queues again."""
    heapq.heapify(queue)
    while queue:
        cost, number, match, names = heapq.heappop(queue)
        pattern = match.pattern
        if names or not pattern.unbound:
            yield *render(match, names or match.names, tokens, target.source), str(pattern)
            continue
        position = tokens[match.index + min(pattern.margins[0], len(pattern.fixed) - 1)].start
        weights = matcher.weights(pattern, [match.names])[0] + 1e-12
        for chance, bound in scope.bind(pattern, match.names, position, matcher.examples(pattern), weights):
            heapq.heappush(queue, (cost - chance, number, match, bound))


def render(match: Match, names: Sequence[str], tokens: Sequence[Token], source: str) -> tuple[int, int, str]:
    """The smallest edit that puts the pattern's buggy side there, in the usual style where the tokens are new."""
    pattern, (head, tail) = match.pattern, match.pattern.margins
    first, after = match.index + head, match.index + len(pattern.fixed) - tail
    texts = [part if (slot := slot_of(part)) is None else names[slot] for part in pattern.buggy]
    core = range(head, len(pattern.buggy) - tail)
    shapes = [tokens[match.index - 1].shape if match.index else ";", *pattern.buggy]
    start, end = tokens[first - 1].end if first else 0, tokens[after].start if after < len(tokens) else len(source)
    gaps = [gap(shapes, index + 1) for index in core] + [gap(shapes, core.stop + 1) if tail else ""]
    leading = source[start : tokens[first].start if first < after else end]
    trailing = source[tokens[after - 1].end : end] if first < after else ""
    # Line breaks and comments beside the change stay where they are.
    if leading not in ("", " ") or not head:
        start, gaps[0] = start + len(leading), gaps[0] if not core and not leading else ""
    if trailing not in ("", " ") or not tail:
        end, gaps[-1] = end - len(trailing), ""
    new = "".join(space + texts[index] for space, index in zip(gaps, core, strict=False)) + gaps[-1]
    if new[:1] == source[start : min(start + 1, end)] == " ":
        start, new = start + 1, new[1:]
    if new[-1:] == source[max(end - 1, start) : end] == " ":
        end, new = end - 1, new[:-1]
    return start, end, new
