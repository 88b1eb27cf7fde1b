"""Training the test oracle, and measuring it on projects that it has not seen."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np

from poracle_py.errors import PoracleError
from poracle_py.folders import write_folder
from poracle_py.learning.neural import exporting, training
from poracle_py.learning.neural.loading import Manifest
from poracle_py.learning.oracle import network, scoring, teaching
from poracle_py.learning.oracle.model import Oracle
from poracle_py.learning.oracle.outcomes import Outcome, Row
from poracle_py.learning.oracle.scoring import OracleTraining, Unseen
from poracle_py.learning.oracle.teaching import Sample


def train(
    rows: Sequence[Row], folder: Path, *, folds: int, minutes: float, seed: int, tell: Callable[[str], None]
) -> OracleTraining:
    """Train on all rows and write that model. Then train one more for each fold, to test on its projects."""
    fold_of = _folds(rows, folds)
    random = Random(seed)
    tell(f"Reading {len(rows):,} tests")
    samples = [Sample.of(row) for row in rows]
    unrun = list(teaching.unrun_bugs(rows, random))

    def trained(fold: int | None) -> dict[str, bytes]:
        tell("Training on every project" if fold is None else f"Training without fold {fold + 1}")
        known = [sample for sample in (*samples, *unrun) if fold is None or fold_of[sample.project] != fold]
        training.seed(seed)
        tokenizer = teaching.learn_tokenizer(known)
        learner = network.OracleNetwork(tokenizer.size)
        kept: list[network.OracleNetwork] = []
        training.fit(learner, teaching.course(known, tokenizer, random), minutes * 60, tell, kept.append)
        return exporting.files(kept[-1], Manifest(kind="oracle", merges=tokenizer.merges), network.graphs(kept[-1]))

    write_folder("--out", folder, trained(None))
    return OracleTraining(
        tests=len(rows),
        failing=sum(row.label is Outcome.FAIL for row in rows),
        seeded=sum(row.bug_at is not None for row in rows),
        unseen=_unseen(rows, samples, fold_of, trained) if folds else None,
    )


def _folds(rows: Sequence[Row], folds: int) -> dict[str, int]:
    """Whole projects, the largest first, each into the fold that is smallest so far."""
    if len({row.label for row in rows}) < 2:
        raise PoracleError(
            f"The oracle needs tests that pass and tests that fail, and the {len(rows):,} given are alike."
        )
    projects = Counter(row.project for row in rows)
    if folds > len(projects):
        raise PoracleError(f"--folds {folds} needs as many projects, and there are {len(projects)}.")
    sizes, fold_of = [0] * max(folds, 1), {}
    for project, size in projects.most_common():
        fold_of[project] = sizes.index(min(sizes))
        sizes[fold_of[project]] += size
    for fold in range(folds):
        if len({row.label for row in rows if fold_of[row.project] != fold}) < 2:
            raise PoracleError(f"Without fold {fold + 1}, all tests have one outcome; give more projects.")
    return fold_of


def _unseen(
    rows: Sequence[Row], samples: Sequence[Sample], fold_of: dict[str, int], trained: Callable[[int], dict[str, bytes]]
) -> Unseen:
    fails = np.array([row.label is Outcome.FAIL for row in rows])
    projects = np.array([row.project for row in rows])
    linear = scoring.BagOfTokens(rows)
    verdicts = np.zeros((len(rows), 3))
    seeded = []
    for fold in sorted(set(fold_of.values())):
        known = np.array([fold_of[row.project] != fold for row in rows])
        tested = [sample for sample in samples if fold_of[sample.project] == fold]
        judged = Oracle(trained(fold)).judge([sample.case for sample in tested])
        verdicts[~known, 0] = [chance >= 0.5 for chance, _ in judged]
        verdicts[~known, 1] = linear.verdicts(known)
        verdicts[~known, 2] = fails[known].mean()
        seeded += [
            (sample.bug, attention[len(sample.case.test.statements) :])
            for sample, (_, attention) in zip(tested, judged, strict=True)
            if sample.bug is not None and sample.label is Outcome.FAIL
        ]
    return Unseen(
        projects=tuple(
            scoring.project_score(project, fails[projects == project], verdicts[projects == project])
            for project in fold_of
        ),
        overall=scoring.project_score("all", fails, verdicts),
        pointing=scoring.pointing(seeded),
    )
