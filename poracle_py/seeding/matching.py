"""Finds where patterns fit: first by their abstract tokens, then by how like a real fix's the names there are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from poracle_py.seeding.lexing import Token
from poracle_py.seeding.model import SeederModel
from poracle_py.seeding.patterns import Pattern, abstracted
from poracle_py.seeding.target import Target
from poracle_py.seeding.vectors import Floats

THRESHOLD = 0.2
_SHARPNESS = 8.0
_PATTERN_LINES = 2
_AT_ONCE = 2000


@dataclass(frozen=True)
class Match:
    pattern: Pattern
    index: int
    """Of the first token."""
    names: tuple[str, ...]
    """In the bound slots."""

    @property
    def changed(self) -> int:
        """The index of the first token that changes, or that new ones are put before."""
        return self.index + min(self.pattern.margins[0], len(self.pattern.fixed) - 1)


@dataclass
class _Branch:
    """A trie over the shapes of tokens."""

    next: dict[str, _Branch] = field(default_factory=dict)
    patterns: dict[tuple[str, ...], list[Pattern]] = field(default_factory=dict)


class Matcher:
    def __init__(self, model: SeederModel) -> None:
        self.model, self._root = model, _Branch()
        self._examples: dict[Pattern, Floats] = {}
        for pattern in model.examples:
            branch = self._root
            for part in pattern.fixed:
                shape = part[:2] if part[0] == "$" else part
                branch = branch.next.get(shape) or branch.next.setdefault(shape, _Branch())
            branch.patterns.setdefault(pattern.fixed, []).append(pattern)

    def by_syntax(self, target: Target, tokens: Sequence[Token]) -> Iterator[Match]:
        for index, first in enumerate(tokens):
            if not target.is_near(first.start, _PATTERN_LINES):
                continue
            branch, end = self._root, index
            while end < len(tokens) and (deeper := branch.next.get(tokens[end].shape)):
                branch, end = deeper, end + 1
                slots: dict[str, int] = {}
                patterns = branch.patterns.get(abstracted(tokens[index:end], slots), ()) if branch.patterns else ()
                names = tuple(slots)
                for pattern in patterns:
                    match = Match(pattern, index, names)
                    start = tokens[match.changed].start
                    if target.admits(start, max(tokens[end - pattern.margins[1] - 1].end, start)):
                        yield match

    def by_meaning(self, matches: Iterable[Match]) -> Iterator[tuple[float, Match]]:
        """Those that are like some real fix, each with the weight of all the fixes that it is like."""
        grouped: dict[Pattern, list[Match]] = {}
        for match in matches:
            grouped.setdefault(match.pattern, []).append(match)
        self._prepare(list(grouped))
        self.model.vectors.of(list({name for found in grouped.values() for match in found for name in match.names}))
        for pattern, found in grouped.items():
            for first in range(0, len(found), _AT_ONCE):
                some = found[first : first + _AT_ONCE]
                weights = self.weights(pattern, [match.names for match in some]).sum(axis=1).tolist()
                yield from ((weight, match) for weight, match in zip(weights, some, strict=True) if weight)

    def examples(self, pattern: Pattern) -> Floats:
        """By real fix, slot and dimension."""
        if pattern not in self._examples:
            self._prepare([pattern])
        return self._examples[pattern]

    def _prepare(self, patterns: Sequence[Pattern]) -> None:
        """Looking up many names at once is far quicker."""
        new = {key: " ".join(self.model.examples[key]).split() for key in patterns if key not in self._examples}
        vectors, done = self.model.vectors.of([word for words in new.values() for word in words]), 0
        for pattern, words in new.items():
            shape = len(self.model.examples[pattern]), pattern.bound + len(pattern.unbound), vectors.shape[1]
            self._examples[pattern] = vectors[done : done + len(words)].reshape(shape)
            done += len(words)

    def weights(self, pattern: Pattern, places: Sequence[Sequence[str]]) -> Floats:
        """How much each real fix speaks for each place. It is 0 where their names' mean similarity is too low."""
        examples = self.examples(pattern)[:, : pattern.bound]
        similarity = np.full((len(places), len(examples)), THRESHOLD, np.float32)
        if pattern.bound:
            here = self.model.vectors.of([name for names in places for name in names]).reshape(len(places), -1)
            similarity = here @ examples.reshape(len(examples), -1).T / pattern.bound
        weights: Floats = np.exp(_SHARPNESS * (similarity - 1)) * (similarity >= np.float32(THRESHOLD))
        return weights


@lru_cache(maxsize=2)
def matcher_for(model: SeederModel) -> Matcher:
    return Matcher(model)
