"""`train_ranker`: from labelled patches, and reports on them, to a file of weights."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.learning.ranker.evidence import evidence_of, was_drafted
from poracle_py.learning.ranker.examples import Example, family_of, read_examples, read_real_fixes, rows_of
from poracle_py.learning.ranker.features import Row
from poracle_py.learning.ranker.model import Ranker, is_replaceable, load_ranker
from poracle_py.learning.ranker.unapplied import unapplied_change
from poracle_py.pipeline import options
from poracle_py.pipeline.evaluation import read_labels
from poracle_py.pipeline.options import DEFAULT_SEED, PathLike
from poracle_py.pipeline.ranking import changes_in
from poracle_py.pipeline.tasks import plan_tasks
from poracle_py.reports.model import PatchResult, Report
from poracle_py.reports.training import RankerTraining
from poracle_py.reports.wording import count
from poracle_py.subjects import canonical_bug

Labels = Mapping[str, Mapping[str, bool]]


def train_ranker(
    out: PathLike,
    records: PathLike | Iterable[PathLike] = (),
    *,
    labels: PathLike | None = None,
    patches: PathLike | Iterable[PathLike] = (),
    reports: PathLike | Iterable[PathLike] = (),
    fixes: PathLike | Iterable[PathLike] = (),
    extend: bool = False,
    evaluate: bool = False,
    seed: int = DEFAULT_SEED,
    progress: Callable[[str], None] = lambda _: None,
) -> RankerTraining:
    """The options are those of `poracle train ranker`. A part for which no data is given stays as it is shipped."""
    started, file = time.monotonic(), options.output_file("--out", out)
    record_files, patch_paths, report_paths, fix_files = map(options.paths, (records, patches, reports, fixes))
    if file is None:
        raise PoracleError("--out must name a file.")
    if not is_replaceable(file):
        raise PoracleError(f"--out {file} exists and is not a ranker; name another file.")
    if not (record_files or patch_paths or report_paths):
        raise PoracleError("There is nothing to learn from: give --records, or --labels with --patches or --reports.")
    if bool(labels) != bool(patch_paths or report_paths):
        raise PoracleError("--labels goes with --patches or --reports; records carry their own labels.")
    if (fix_files or extend or evaluate) and not (record_files or patch_paths):
        raise PoracleError("--fixes, --extend and --evaluate are about the trees, which need --records or --patches.")
    if fix_files and extend:
        raise PoracleError("Give --fixes or --extend, not both: the shipped trees depend on the shipped fixes.")
    if not 0 <= seed < 2**31:
        raise PoracleError(f"--seed must be from 0 to {2**31 - 1}, not {seed}.")
    if not find_spec("lightgbm"):
        raise PoracleError('Training a ranker needs LightGBM: run `pip install ".[train]"` in a clone.')
    from poracle_py.learning.ranker import evaluation, runs, training

    progress("Reading")
    labelled = read_labels(options.paths(labels)[0]) if labels else {}
    examples, unusable = read_examples(record_files)
    if patch_paths:
        found = list(_labelled_examples(patch_paths, labelled))
        examples += found
        unusable += sum(map(len, labelled.values())) - len(found)
    loaded = read_reports(report_paths)
    ranker, fit, figures, unseen = load_ranker(), None, {}, {}
    if record_files or patch_paths:
        real_fixes = read_real_fixes(fix_files) if fix_files else ranker.fixes
        base = ranker.forest if extend else None
        table = training.Table.of(examples, rows_of(examples, real_fixes), base)
        progress("Fitting trees")
        fit = training.fit(table, seed)
        ranker = ranker.model_copy(update={"fixes": real_fixes, "forest": training.as_forest(fit.trees, table, base)})
        if evaluate:
            progress("Cross-validating")
            log_odds = evaluation.held_out_log_odds(table, table.folds(evaluation.OUTER_FOLDS, seed), seed)
            figures = evaluation.compare(table, [log_odds], table.candidate)
        unseen = fit.forests_without(table, base) if loaded else {}
    outcomes = []
    for report in loaded:
        forest = unseen.get(family_of(report.bug or ""), ranker.forest)
        for patch, row, evidence in left_in(report, ranker):
            if (correct := labelled.get(canonical_bug(report.bug or ""), {}).get(patch.id)) is not None:
                outcomes.append(runs.Outcome(report.bug or "", correct, forest.log_odds(row), evidence))
    if report_paths:
        if not outcomes:
            raise PoracleError("No patch that the reports leave has a label; a report must name its bug, with --bug.")
        ranker = ranker.model_copy(
            update={"evidence": runs.fit_evidence(outcomes, ranker.evidence if extend else None)}
        )
    ranker.save(file)
    return RankerTraining(
        file=str(file),
        patches=len(examples),
        bugs=len({example.bug for example in examples}),
        outcomes=len(outcomes),
        settings=asdict(fit.settings) if fit else {},
        evidence=ranker.evidence,
        figures=figures,
        notes=[f"Passed over {count(unusable, 'labelled patch')} for which there is no diff."] if unusable else [],
        seconds=round(time.monotonic() - started, 3),
    )


def left_in(report: Report, ranker: Ranker) -> Iterator[tuple[PatchResult, Row, Row]]:
    """Each patch that is left, with its static features and its evidence."""
    changes = changes_in(report)
    left = {index: change for index, change in changes.items() if report.patches[index].verdict.is_left}
    patches, own = [report.patches[index] for index in left], list(left.values())
    evidence = evidence_of(patches, own, was_drafted(report))
    return zip(patches, ranker.rows(own, list(changes.values())), evidence, strict=True)


def read_reports(paths: Sequence[Path]) -> list[Report]:
    files = (file for path in paths for file in (sorted(path.glob("*.json")) if path.is_dir() else [path]))
    return [Report.load(file) for file in files]


def _labelled_examples(patches: Sequence[Path], labels: Labels) -> Iterator[Example]:
    for task in plan_tasks(patches, None, None, {})[0]:
        for candidate in task.candidates:
            if (correct := labels.get(task.bug, {}).get(candidate.id)) is not None:
                try:
                    change, _ = unapplied_change(candidate.content)
                except InvalidPatch:
                    continue
                if change:
                    yield Example(task.bug, correct, change)
