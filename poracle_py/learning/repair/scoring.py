"""How well a repair model does on pairs that it has not seen, in Hephaestus' three measures."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rapidfuzz.distance import Levenshtein

from poracle_py.learning.repair.model import RepairModel
from poracle_py.learning.repair.pairs import Pair
from poracle_py.learning.repair.scripts import Form
from poracle_py.reports.model import Model


class RepairScore(Model):
    methods: int
    exact_matches: int
    failed_predictions: int
    mean_distance_decrease: float
    """How many token edits closer to the real fix a prediction is than the buggy method. Negative is further away."""

    def __str__(self) -> str:
        return (
            f"{self.exact_matches:,} of {self.methods:,} exact ({self.exact_matches / self.methods:.1%}), "
            f"mean decrease in edit distance {self.mean_distance_decrease:.2f}, {self.failed_predictions} failed"
        )


class RepairTraining(Model):
    schema_version: Literal[1] = 1
    form: Form
    pairs: dict[str, int]
    """How many pairs of each style were there to train on."""
    steps: int
    held_out: RepairScore | None
    test: RepairScore | None

    def lines(self) -> Iterator[str]:
        yield f"Trained on {sum(self.pairs.values()):,} pairs in {self.steps:,} steps."
        yield from (f"{name}: {found}." for name, found in (("Held out", self.held_out), ("Test", self.test)) if found)


def score(model: RepairModel, pairs: Sequence[Pair]) -> RepairScore:
    decreases, exact = [], 0
    for style in {pair.style for pair in pairs}:
        alike = [pair for pair in pairs if pair.style is style]
        for pair, proposals in zip(alike, model.propose([pair.buggy for pair in alike], style=style), strict=True):
            if proposals:
                distance = Levenshtein.distance(proposals[0].tokens, pair.fixed)
                decreases.append(Levenshtein.distance(pair.buggy, pair.fixed) - distance)
                exact += proposals[0].tokens == pair.fixed
    return RepairScore(
        methods=len(pairs),
        exact_matches=exact,
        failed_predictions=len(pairs) - len(decreases),
        mean_distance_decrease=sum(decreases) / max(len(decreases), 1),
    )
