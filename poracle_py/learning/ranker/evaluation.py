"""How well scores order labelled patches, measured on bugs that training did not see."""

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np
from scipy.special import expit

from poracle_py.learning.ranker.features import Measure
from poracle_py.learning.ranker.training import CHOICES, Mask, Numbers, Settings, Table, fit
from poracle_py.reports.training import Estimate, Figures

OUTER_FOLDS = 5
_RESAMPLES = 1000
_BINS = 10


def held_out_log_odds(table: Table, folds: Sequence[Mask], seed: int, choices: Sequence[Settings] = CHOICES) -> Numbers:
    log_odds = np.zeros(len(table.values))
    for fold in folds:
        log_odds[fold] = fit(table.where(~fold), seed, choices).trees.log_odds(table.where(fold))
    return log_odds


def compare(table: Table, repeats: Sequence[Numbers], judged: Mask) -> dict[str, Figures]:
    """The ranker, averaged over repeats of the cross-validation, beside two orders that need no model."""
    part, scores = table.where(judged), [log_odds[judged] for log_odds in repeats]
    error = float(np.mean([calibration_error(log_odds, part.correct) for log_odds in scores]))
    return {
        "ranker": figures(part, scores).model_copy(update={"calibration_error": error}),
        "smallest change first": figures(part, [-part.values[:, table.features.index(Measure.DISTANCE.name)]]),
        "random order": figures(part, [np.zeros(len(part.values))]),
    }


def first_pick(scores: Numbers, correct: Mask) -> float:
    return float(correct[scores >= scores.max() - 1e-9].mean())


def first_picks(table: Table, repeats: Sequence[Numbers]) -> list[float]:
    """For each bug with both labels, the chance that a correct patch comes first."""
    return [fmean(first_pick(scores[bug], table.correct[bug]) for scores in repeats) for bug in table.contested()]


def calibration_error(log_odds: Numbers, correct: Mask) -> float:
    gaps = (expit(log_odds) - correct)[np.argsort(log_odds, kind="stable")]
    return float(sum(abs(part.sum()) for part in np.array_split(gaps, _BINS)) / len(gaps))


def figures(table: Table, repeats: Sequence[Numbers]) -> Figures:
    contested = table.contested()
    families, family = np.unique(table.family, return_inverse=True)
    pooled = [_auc(scores, table.correct) for scores in repeats]
    both = len(set(table.correct)) == 2
    return Figures(
        patches=len(table.values),
        contested_bugs=len(contested),
        top1=mean_of(first_picks(table, repeats)),
        auc=_estimate(lambda draws: fmean(auc(draws[family]) for auc in pooled), len(families)) if both else None,
        auc_within_bugs=mean_of(
            [fmean(_auc(scores[bug], table.correct[bug])(1) for scores in repeats) for bug in contested]
        ),
    )


def _auc(scores: Numbers, correct: Mask) -> Callable[[Numbers | float], float]:
    """As a function of the patches' weights. It sorts once, where scikit-learn's would for every resample."""
    level = np.unique(scores, return_inverse=True)[1]

    def weighted(weights: Numbers | float) -> float:
        right, wrong = (np.bincount(level, weights * (correct == label) * 1.0) for label in (True, False))
        pairs = right.sum() * wrong.sum()
        return float(right @ (wrong.cumsum() - wrong / 2) / pairs) if pairs else np.nan

    return weighted


def mean_of(values: Sequence[float]) -> Estimate | None:
    """Of one value for each bug."""
    return _estimate(lambda draws: float(np.average(values, weights=draws)), len(values)) if values else None


def _estimate(statistic: Callable[[Numbers], float], bugs: int) -> Estimate:
    """`statistic` is given how often each bug was drawn."""
    draws = np.random.default_rng(0).multinomial(bugs, np.full(bugs, 1 / bugs), _RESAMPLES).astype(float)
    low, high = np.nanpercentile([statistic(draw) for draw in draws], [2.5, 97.5])
    return Estimate(value=statistic(np.ones(bugs)), low=low, high=high)
