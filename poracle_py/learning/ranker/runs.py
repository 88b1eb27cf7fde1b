"""Learning what a run's evidence is worth, from reports on labelled patches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from poracle_py.learning.ranker.evidence import Evidence
from poracle_py.learning.ranker.features import Row
from poracle_py.learning.ranker.training import CROWDING, regress


@dataclass(frozen=True)
class Outcome:
    """A labelled patch that a run left."""

    bug: str
    correct: bool
    static: float
    """Its log-odds from trees that did not see its bug."""
    evidence: Row


def fit_evidence(outcomes: Sequence[Outcome], start: Mapping[str, float] | None = None) -> dict[str, float]:
    """Few patches are left by a run, so each weight moves from where it starts only as far as they bear out.

    None changes its sign: that lines never ran must not become a reason for a patch, by the accident of a few bugs.
    """
    prior = {kind.name: (start or {}).get(kind.name, kind.prior) for kind in Evidence}
    if not outcomes:
        return prior
    crowds = Counter((one.bug, one.correct) for one in outcomes)
    weights, _ = regress(
        np.array([[one.evidence.get(name, 0.0) for name in prior] for one in outcomes]),
        np.array([one.correct for one in outcomes]),
        np.array([crowds[one.bug, one.correct] ** -CROWDING for one in outcomes]),
        np.array([one.static for one in outcomes]),
        list(prior.values()),
        [kind.prior for kind in Evidence],
    )
    return {name: round(weight, 3) + 0.0 for name, weight in zip(prior, weights, strict=True)}
