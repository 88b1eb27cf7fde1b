"""Fitting the trees. Everything that is chosen from data is chosen here, from the examples that are given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from poracle_py.errors import PoracleError
from poracle_py.learning.ranker.examples import Example, family_of
from poracle_py.learning.ranker.features import FEATURES, Row
from poracle_py.learning.ranker.forest import LEAF, Forest

type Numbers = NDArray[np.float64]
type Mask = NDArray[np.bool_]

INNER_FOLDS = 4
_TREES = 400
_BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.03,
    # There are few bugs for so many features, and random thresholds and subsets average out much of the noise.
    "extra_trees": True,
    "feature_fraction": 0.25,
    "bagging_fraction": 0.7,
    "bagging_freq": 1,
    "max_bin": 31,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
CROWDING = 0.3
"""A bug's patches of one label each weigh their number to minus this power, so that no bug drowns the others."""


@dataclass(frozen=True)
class Settings:
    leaves: int
    least_in_leaf: int
    ridge: float
    real_fix_weight: float


CHOICES = (Settings(16, 8, 5, 0.1), Settings(16, 8, 5, 0.4), Settings(40, 3, 1, 0.1), Settings(40, 3, 1, 0.4))


@dataclass(frozen=True)
class Table:
    """Examples as arrays."""

    features: tuple[str, ...]
    values: Numbers
    correct: Mask
    candidate: Mask
    bug: NDArray[np.str_]
    family: NDArray[np.str_]
    start: Numbers
    """The log-odds of the forest that is being extended, or zeros."""

    @classmethod
    def of(
        cls,
        examples: Sequence[Example],
        rows: Sequence[Row],
        base: Forest | None = None,
        features: Sequence[str] = FEATURES,
    ) -> Self:
        features = base.features if base else features
        return cls(
            tuple(features),
            np.array([[row.get(name, 0.0) for name in features] for row in rows]),
            np.array([example.correct for example in examples], bool),
            np.array([example.is_candidate for example in examples], bool),
            np.array([example.bug for example in examples]),
            np.array([family_of(example.bug) for example in examples]),
            np.array([base.log_odds(row) if base else 0.0 for row in rows]),
        )

    def where(self, mask: Mask) -> Self:
        return replace(self, **{name: array[mask] for name, array in vars(self).items() if name != "features"})

    def folds(self, count: int, seed: int) -> list[Mask]:
        families = np.random.default_rng(seed).permutation(np.unique(self.family))
        return [np.isin(self.family, families[first::count]) for first in range(min(count, len(families)))]

    def contested(self) -> list[Mask]:
        """The bugs that have patches of both labels."""
        return [self.bug == bug for bug in np.intersect1d(self.bug[self.correct], self.bug[~self.correct])]

    def weights(self) -> Numbers:
        crowds = list(zip(self.family, self.correct, self.candidate, strict=True))
        sizes = Counter(crowds)
        return np.array([sizes[crowd] ** -CROWDING for crowd in crowds])


@dataclass(frozen=True)
class Trees:
    """A booster with the calibration of its output."""

    booster: Any
    slope: float = 1
    shift: float = 0

    def log_odds(self, table: Table) -> Numbers:
        return np.asarray(table.start + self.slope * self.booster.predict(table.values, raw_score=True) + self.shift)


@dataclass(frozen=True)
class Fit:
    trees: Trees
    settings: Settings
    inner: Sequence[tuple[set[str], Trees]]
    """For each inner fold, its families of bugs and the trees that did not see them."""

    def forests_without(self, table: Table, base: Forest | None) -> dict[str, Forest]:
        """For each family of bugs, a forest that did not see it."""
        forests = ((families, as_forest(trees, table, base)) for families, trees in self.inner)
        return {family: forest for families, forest in forests for family in families}


def fit(table: Table, seed: int, choices: Sequence[Settings] = CHOICES) -> Fit:
    """Takes the settings that best order each bug's patches in held-out inner folds, and calibrates on those folds."""
    judged = table.where(table.candidate)
    if min(len(set(judged.family[judged.correct == label])) for label in (True, False)) < INNER_FOLDS:
        raise PoracleError(f"Training needs correct patches of at least {INNER_FOLDS} bugs, and incorrect ones too.")
    folds, contested, trials = table.folds(INNER_FOLDS, seed), table.contested(), []
    for settings in choices:
        boosters = [_boost(table.where(~fold), settings, seed) for fold in folds]
        raw = np.zeros(len(table.values))
        for fold, booster in zip(folds, boosters, strict=True):
            raw[fold] = booster.predict(table.values[fold], raw_score=True)
        inputs = np.column_stack([raw, np.ones_like(raw)])[table.candidate]
        line, loss = regress(inputs, judged.correct, judged.weights(), judged.start, [1, 0], [1, 0])
        log_odds = table.start + line[0] * raw
        disorder = sum(_disorder(log_odds[bug], table.correct[bug]) for bug in contested)
        trials.append(((disorder, loss), line, settings, boosters))
    _, (slope, shift), settings, boosters = min(trials, key=lambda trial: trial[0])
    inner = [(set(table.family[fold]), Trees(one, slope, shift)) for fold, one in zip(folds, boosters, strict=True)]
    return Fit(Trees(_boost(table, settings, seed), slope, shift), settings, inner)


def _disorder(scores: Numbers, correct: Mask) -> float:
    """The share of pairs of a correct and an incorrect patch in which the correct one does not lead."""
    return float(np.less_equal.outer(scores[correct], scores[~correct]).mean())


def _boost(table: Table, settings: Settings, seed: int) -> Any:
    weights = table.weights() * np.where(table.candidate, 1, settings.real_fix_weight)
    start = table.start if table.start.any() else None
    shape = {"num_leaves": settings.leaves, "min_data_in_leaf": settings.least_in_leaf, "lambda_l2": settings.ridge}
    data = lightgbm.Dataset(table.values, table.correct.astype(float), weight=weights, init_score=start)
    return lightgbm.train(_BOOSTING | shape | {"seed": seed, "feature_pre_filter": False}, data, _TREES)


def regress(
    inputs: Numbers, correct: Mask, weights: Numbers, offset: Numbers, prior: Sequence[float], signs: Sequence[float]
) -> tuple[list[float], float]:
    """Logistic regression on top of `offset`, under a normal prior of variance 1. Gives the coefficients and loss.

    No coefficient takes the sign opposite to its entry in `signs`.
    """

    def loss(coefficients: Numbers) -> tuple[float, Numbers]:
        log_odds, away = offset + inputs @ coefficients, coefficients - np.array(prior)
        total = weights @ (np.logaddexp(0, log_odds) - correct * log_odds) + away @ away / 2
        return total, inputs.T @ (weights * (expit(log_odds) - correct)) + away

    found = minimize(loss, prior, jac=True, bounds=[(0 if x > 0 else None, 0 if x < 0 else None) for x in signs])
    return found.x.tolist(), float(found.fun)


def as_forest(trees: Trees, table: Table, base: Forest | None = None) -> Forest:
    """The same function without LightGBM, with the calibration folded into the leaves."""
    nodes = list(zip(base.feature, base.threshold, base.right, base.value, strict=True)) if base else []
    roots = list(base.roots) if base else []

    def add(node: dict[str, Any]) -> tuple[float, float]:
        """Gives the subtree's mean value and its weight."""
        at = len(nodes)
        nodes.append((LEAF, 0, 0, round(trees.slope * node.get("leaf_value", 0), 4)))
        if "leaf_value" in node:
            return nodes[at][3], node.get("leaf_weight") or 1
        left, left_weight = add(node["left_child"])
        right_at = len(nodes)
        right, right_weight = add(node["right_child"])
        mean = (left * left_weight + right * right_weight) / (left_weight + right_weight)
        # Rows have five decimals, so a sixth keeps every value on its side.
        threshold = (np.floor(node["threshold"] * 1e5) + 0.5) / 1e5
        nodes[at] = (node["split_feature"], round(float(threshold), 6), right_at, round(mean, 4))
        return mean, left_weight + right_weight

    for tree in trees.booster.dump_model()["tree_info"]:
        roots.append(len(nodes))
        add(tree["tree_structure"])
    feature, threshold, right, value = map(list, zip(*nodes, strict=True))
    return Forest(
        features=list(table.features),
        usual=base.usual if base else np.median(table.values[table.candidate], axis=0).round(5).tolist(),
        bias=round(trees.shift + (base.bias if base else 0), 4),
        roots=roots,
        feature=feature,
        threshold=threshold,
        right=right,
        value=value,
    )
