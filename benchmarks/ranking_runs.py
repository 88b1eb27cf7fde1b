"""How often fuzzing and ranking together put a correct patch first, for bugs that no part of training saw.

python -m benchmarks.ranking_runs --records labelled-patches.jsonl.gz --labels labels.csv --reports reports/ drafted/

Each folder is the --out of one `poracle evaluate`, whose projects must still be in place.
"""

import csv
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.special import logit

from benchmarks.tables import table
from poracle_py.learning.ranker import evaluation, training
from poracle_py.learning.ranker.examples import family_of, read_examples, rows_of
from poracle_py.learning.ranker.model import Ranker, load_ranker
from poracle_py.learning.ranker.runs import Outcome, fit_evidence
from poracle_py.pipeline.evaluation import read_labels
from poracle_py.pipeline.ranker_training import left_in, read_reports
from poracle_py.pipeline.ranking import rank_report
from poracle_py.reports.model import PatchResult, Report, Verdict
from poracle_py.subjects import find_jdk, load_subject

_STATIC, _BOTH = "Fuzzing, then static features", "Fuzzing, then the ranker"
_REFITTED = "The same, with the evidence's weights learned from the other bugs"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=Path, required=True, help="labelled patches for the trees")
    parser.add_argument("--labels", type=Path, required=True, help="of the reports' patches, with a column `tool`")
    parser.add_argument("--reports", type=Path, nargs="+", required=True, help="folders of reports, each scored apart")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    labels = read_labels(given.labels)
    with given.labels.open(encoding="utf-8-sig") as stream:
        real_fixes = {row["id"] for row in csv.DictReader(stream) if row["tool"] == "developer"}
    ranker = _trained_without({family_of(bug) for bug in labels}, given.records, given.seed)
    folders = {folder: read_reports([folder]) for folder in given.reports}
    # A set of candidates seldom holds the real fix, so weights that learned from those would promise too much.
    outcomes = [
        Outcome(report.bug, labels[report.bug][patch.id], ranker.forest.log_odds(row), evidence)
        for reports in folders.values()
        for report in reports
        if report.bug
        for patch, row, evidence in left_in(report, ranker)
        if patch.id not in real_fixes
    ]
    rankers = {
        bug: ranker.model_copy(update={"evidence": fit_evidence([one for one in outcomes if one.bug != bug])})
        for bug in labels
    }
    for folder, reports in folders.items():
        print(f"\n{folder}\n")
        _score(reports, labels, real_fixes, rankers)


def _trained_without(families: set[str], records: Path, seed: int) -> Ranker:
    shipped = load_ranker()
    examples = [example for example in read_examples([records])[0] if family_of(example.bug) not in families]
    data = training.Table.of(examples, rows_of(examples, shipped.fixes))
    return shipped.model_copy(update={"forest": training.as_forest(training.fit(data, seed).trees, data)})


def _score(
    reports: Sequence[Report],
    labels: Mapping[str, Mapping[str, bool]],
    real_fixes: Collection[str],
    rankers: Mapping[str, Ranker],
) -> None:
    picks: dict[str, dict[str, float]] = defaultdict(dict)
    scored: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for report in reports:
        bug = report.bug or ""
        correct = labels[bug]
        for name, order in _orders(report, rankers[bug]):
            if name in (_STATIC, _BOTH, _REFITTED):
                scored[name] += [
                    (one.score, correct[one.id]) for one in order if one.score and one.id not in real_fixes
                ]
            first = order[:1] if name in scored else order
            if len(set(correct.values())) == 2:
                picks[name][bug] = float(np.mean([correct[patch.id] for patch in first])) if first else 0
    estimates = {name: evaluation.mean_of(list(found.values())) for name, found in picks.items()}
    rows = ([name, f"{sum(picks[name].values()):.1f}", one.show(".1%")] for name, one in estimates.items() if one)
    print(table(["Order", f"Of {len(picks[_BOTH])} bugs", "Correct patch first"], rows))
    print("\nMissed:", ", ".join(bug for bug, pick in picks[_BOTH].items() if not pick), "\n")
    head = ["Order", "Tool patches left", "Correct", "Mean score", "Calibration error", "Brier score"]
    print(
        table(head, ([name, *_calibration(*map(np.array, zip(*pairs, strict=True)))] for name, pairs in scored.items()))
    )


def _calibration(scores: training.Numbers, correct: training.Mask) -> list[str]:
    error = evaluation.calibration_error(logit(scores), correct)
    return [
        str(len(scores)),
        *(f"{x:.2f}" for x in (correct.mean(), scores.mean(), error, ((scores - correct) ** 2).mean())),
    ]


def _orders(report: Report, ranker: Ranker) -> Iterator[tuple[str, list[PatchResult]]]:
    """The patches from which the first is drawn; for the last three, all that are left, in order."""
    project = Path(report.subject.project) if report.subject.project else None
    subject = load_subject(bug=report.bug, project=project, base=None, classpath=(), jdk=find_jdk())
    unrun = [
        PatchResult(id=p.id, verdict=Verdict.INCONCLUSIVE, reason="", seconds=0, diff=p.diff) for p in report.patches
    ]
    best = min((patch.verdict for patch in report.patches), key=list(Verdict).index)
    yield "Random order", report.patches
    yield "The ranker alone", rank_report(report.model_copy(update={"patches": unrun}), subject, ranker).left[:1]
    yield "Fuzzing, then random order", [patch for patch in report.left if patch.verdict is best]
    yield _STATIC, rank_report(report, subject, ranker.model_copy(update={"evidence": {}})).left
    yield _BOTH, rank_report(report, subject, ranker.model_copy(update={"evidence": load_ranker().evidence})).left
    yield _REFITTED, rank_report(report, subject, ranker).left


if __name__ == "__main__":
    main()
