"""Boosted trees as plain lists, so that scoring imports no library."""

from collections.abc import Sequence
from typing import Self

from pydantic import FiniteFloat, model_validator

from poracle_py.learning.ranker.features import FEATURES, Row
from poracle_py.reports.model import Model

LEAF = -1


class Forest(Model):
    """The nodes of all trees in one list, each tree in preorder: a node's left child comes right after it."""

    features: list[str]
    usual: list[FiniteFloat]
    """Each feature's median in training."""
    bias: FiniteFloat
    roots: list[int]
    feature: list[int]
    threshold: list[FiniteFloat]
    """Larger values go to the right."""
    right: list[int]
    value: list[FiniteFloat]
    """The log-odds that a leaf adds; for another node, the mean of its leaves in training."""

    @model_validator(mode="after")
    def _is_walkable(self) -> Self:
        if unknown := set(self.features).difference(FEATURES):
            raise ValueError(f"the feature {min(unknown)!r} is unknown")
        size, width = len(self.value), len(self.features)
        nodes = enumerate(zip(self.feature, self.right, strict=True))
        if not (
            len(self.feature) == len(self.threshold) == size
            and len(self.usual) == width
            and self.roots == sorted(set(self.roots))
            and all(0 <= root < size for root in self.roots)
            and all(feature == LEAF or (0 <= feature < width and at < right < size) for at, (feature, right) in nodes)
        ):
            raise ValueError("its trees are damaged")
        return self

    def log_odds(self, row: Row) -> float:
        return self.explain(row)[0]

    def explain(self, row: Row) -> tuple[float, Sequence[float]]:
        """The log-odds, and how far the splits on each feature moved them."""
        given = [row.get(name, 0.0) for name in self.features]
        moved = [0.0] * len(given)
        feature, threshold, right, value = self.feature, self.threshold, self.right, self.value
        total = self.bias
        for at in self.roots:
            while (which := feature[at]) != LEAF:
                child = right[at] if given[which] > threshold[at] else at + 1
                moved[which] += value[child] - value[at]
                at = child
            total += value[at]
        return total, moved
