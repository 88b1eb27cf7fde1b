"""`evaluate`: how well Poracle does on labelled patches."""

import csv
import io
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from poracle_py.cache import digest, kind_folder
from poracle_py.errors import PoracleError
from poracle_py.pipeline import options
from poracle_py.pipeline.catalogue import bug_order
from poracle_py.pipeline.options import DEFAULT_SEED, PathLike
from poracle_py.pipeline.tasks import plan_tasks, run_tasks
from poracle_py.reports.evaluation import Evaluation, plot_evaluation, score
from poracle_py.subjects import canonical_bug

_LABELS = {"correct": True, "incorrect": False, "overfitting": False}


def read_labels(file: Path) -> dict[str, dict[str, bool]]:
    """Whether each patch is correct, by bug and id."""
    try:
        text = file.read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise PoracleError(f"The labels {file} cannot be read as UTF-8 text: {error}.") from None
    header = text.lstrip().partition("\n")[0]
    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=header.count), skipinitialspace=True)
    try:
        rows = [(reader.line_num, cells) for row in reader if any(cells := [cell.strip() for cell in row])]
    except csv.Error as error:
        raise PoracleError(f"{file}, line {reader.line_num}: {error}.") from None
    names = [name.lower() for name in rows[0][1]] if rows else []
    if any(names.count(name) != 1 for name in ("bug", "id", "label")) or len(rows) < 2:
        raise PoracleError(f"{file} must start with the columns bug, id and label, and have a row for each patch.")
    labels: dict[str, dict[str, bool]] = {}
    for line, cells in rows[1:]:
        row = dict(zip(names, cells, strict=False))
        correct = _LABELS.get(row.get("label", "").lower())
        if correct is None or not row.get("bug") or not row.get("id"):
            raise PoracleError(f"{file}, line {line}: a row needs a bug, an id and the label correct or incorrect.")
        if labels.setdefault(canonical_bug(row["bug"]), {}).setdefault(row["id"], correct) != correct:
            raise PoracleError(f"{file}, line {line}: {row['id']} is labelled both correct and incorrect.")
    return labels


def evaluate(
    labels: PathLike,
    patches: PathLike,
    projects: PathLike | None = None,
    *,
    out: PathLike | None = None,
    plot: PathLike | None = None,
    java_home: PathLike | None = None,
    budget: float | str | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    expectations: bool = True,
    auto: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Evaluation:
    """Validate each labelled bug, `jobs` at a time with one worker each, and score the verdicts.

    `patches` and `projects` hold a folder for each bug. Each bug's report is saved in `out` (by default, in the cache)
    as soon as it is made, and a later call with the same inputs and options takes it from there.
    """
    started, effort = time.monotonic(), options.effort(budget, runs, seed, jobs)
    labelled = read_labels(options.paths(labels)[0])
    reports, plot_file = options.path(out) or kind_folder("evaluations"), options.output_file("--plot", plot)
    options.output_file("--out", reports / "report")
    if plot_file and plot_file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise PoracleError(f"--plot writes .png, .svg and .pdf files, not {plot_file.name}.")
    settings = effort.for_one_bug(auto) | {"expectations": expectations, "java_home": options.path(java_home)}
    planned, _ = plan_tasks(options.paths(patches), options.path(projects), None, settings)
    labelled_only = (
        replace(task, candidates=tuple(one for one in task.candidates if one.id in labelled.get(task.bug, ())))
        for task in planned
    )
    tasks = [task for task in labelled_only if task.candidates]
    absent = labelled.keys() - {task.bug for task in tasks}
    scores = [
        score(bug, labelled[bug], None, f"{patches} has none of the labelled patches of {bug}.") for bug in absent
    ]
    progress(f"Evaluating: 0 of {len(labelled)} bugs")
    for task, found, file in run_tasks(tasks, reports, effort.jobs):
        report, source = (None, found) if isinstance(found, str) else (found, str(file))
        scores.append(score(task.bug, labelled[task.bug], report, source))
        progress(f"Evaluating: {len(scores)} of {len(labelled)} bugs")
    scores.sort(key=lambda found: bug_order(found.bug))
    result = Evaluation.of(scores, seed, effort.seconds, runs, expectations, time.monotonic() - started)
    plot_file = plot_file or reports / f"plot-{digest(*(str(bug.report) for bug in scores))[:12]}.png"
    plot_evaluation(result, plot_file)
    return result.model_copy(update={"plot": str(plot_file)})
