"""Buggy and fixed methods to learn from, and shorter ones made from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random

from poracle_py.learning.repair.encoding import Style
from poracle_py.learning.repair.scripts import Change, loose_changes
from poracle_py.learning.repair.words import CLOSING, OPENING, Tokens, with_new_marked


@dataclass(frozen=True)
class Pair:
    buggy: Tokens
    fixed: Tokens
    style: Style

    @cached_property
    def changes(self) -> list[Change]:
        return loose_changes(self.buggy, with_new_marked(self.buggy, self.fixed))

    @cached_property
    def bystanders(self) -> list[range]:
        """The statements, at any depth, that the fix does not change and does not need to copy from."""
        needed = {self.buggy.index(token) for change in self.changes for token in change.tokens if token in self.buggy}
        return [
            span
            for span in _statements(self.buggy)
            if needed.isdisjoint(span)
            and not any(begin < span.stop and end > span.start for begin, end, _ in self.changes)
        ]

    def cropped(self, length: int, random: Random) -> tuple[Tokens, list[Change]]:
        """The buggy method and its changes, less bystanders until it is this short. Each crop is a new example."""
        if len(self.buggy) <= length:
            return self.buggy, self.changes
        kept = [True] * len(self.buggy)
        for span in random.sample(self.bystanders, len(self.bystanders)):
            trial = kept.copy()
            trial[span.start : span.stop] = [False] * len(span)
            if not _touch(self.changes, trial):
                kept = trial
            if sum(kept) <= length:
                break
        places = [0, *accumulate(kept)]
        buggy = tuple(token for token, stays in zip(self.buggy, kept, strict=True) if stays)
        return buggy, [Change(places[begin], places[end], new) for begin, end, new in self.changes]


def _touch(changes: Sequence[Change], kept: Sequence[bool]) -> bool:
    return any(not any(kept[changes[at - 1].end : changes[at].begin]) for at in range(1, len(changes)))


def _statements(tokens: Tokens) -> Iterator[range]:
    starts: list[int | None] = [None]
    """For each open bracket, where its current statement starts, if it is a block."""
    for place, token in enumerate(tokens):
        if token in OPENING:
            starts.append(place + 1 if token == "{" else None)
        elif token in CLOSING and len(starts) > 1:
            starts.pop()
        following = tokens[place + 1] if place + 1 < len(tokens) else ""
        goes_on = following in ("else", "catch", "finally") or (token == "}" and following in (";", ")", ",", "."))
        if token in (";", "}") and not goes_on and (start := starts[-1]) is not None:
            if tokens[start] != "return":
                yield range(start, place + 1)
            starts[-1] = place + 1
