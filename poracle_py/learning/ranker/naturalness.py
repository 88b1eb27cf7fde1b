"""How usual a statement or an edit is among real fixes. Names and literals count only by their class."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from pydantic import PositiveInt

from poracle_py.learning.ranker.changes import Change
from poracle_py.learning.ranker.spelling import Tokens, shapes
from poracle_py.reports.model import Model

_SMOOTHING = 3
_LEAST_USES = 2


class RealFixes(Model):
    trigrams: dict[str, PositiveInt]
    """Of the fixed statements and their neighbours."""
    edits: dict[str, PositiveInt]

    @classmethod
    def count(cls, fixes: Iterable[Change]) -> Self:
        trigrams, edits = Counter[str](), Counter[str]()
        for fix in {fix.key: fix for fix in fixes}.values():
            for statement in {*fix.around, *(step.new for step in fix.steps if step.new)}:
                trigrams.update(map(" ".join, _trigrams(statement)))
            edits.update(set(_edits(fix)))
        return cls(trigrams=_usual(trigrams), edits=_usual(edits))

    def surprise(self, statement: Tokens) -> list[float]:
        """In bits, for each token and then for the statement's end."""
        counts, totals = self._shorter
        bits = []
        for first, second, third in _trigrams(statement):
            chance = (counts.get(third, 0) + 1) / (totals.get("", 0) + 100)
            chance = (counts.get(f"{second} {third}", 0) + _SMOOTHING * chance) / (totals.get(second, 0) + _SMOOTHING)
            seen = self.trigrams.get(f"{first} {second} {third}", 0)
            bits.append(-math.log2((seen + _SMOOTHING * chance) / (totals.get(f"{first} {second}", 0) + _SMOOTHING)))
        return bits

    def uses(self, change: Change) -> list[int]:
        """For each of its edit operations, how many real fixes make one of that shape."""
        return [self.edits.get(edit, 0) for edit in _edits(change)]

    @cached_property
    def _shorter(self) -> tuple[dict[str, int], dict[str, int]]:
        """How often each unigram and bigram occurs, and how often each context does."""
        counts, totals = Counter[str](), Counter[str]()
        for trigram, number in self.trigrams.items():
            context, _, last = trigram.rpartition(" ")
            counts[last] += number
            counts[trigram.partition(" ")[2]] += number
            totals[context] += number
            totals[context.partition(" ")[2]] += number
        totals[""] = sum(self.trigrams.values())
        return counts, totals


def _usual(counts: Counter[str]) -> dict[str, int]:
    return {key: number for key, number in sorted(counts.items()) if number >= _LEAST_USES}


def _trigrams(statement: Tokens) -> Iterator[tuple[str, str, str]]:
    padded = ("START", "START", *shapes(statement), "END")
    return zip(padded, padded[1:], padded[2:], strict=False)


def _edits(change: Change) -> Iterator[str]:
    for step in change.distinct_steps:
        for gone, come in step.spans:
            yield " ".join((*shapes(step.old)[gone], "=>", *shapes(step.new)[come]))
