"""`evaluate`: how well Poracle does on labelled patches."""

import csv
import io
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from poracle_py import __version__
from poracle_py.cache import cache_dir, digest
from poracle_py.errors import PoracleError
from poracle_py.pipeline import options
from poracle_py.pipeline.catalogue import bug_order, harness_for
from poracle_py.pipeline.options import DEFAULT_SEED, PathLike
from poracle_py.pipeline.validation import validate
from poracle_py.reports.evaluation import BugScore, Evaluation, plot_evaluation, score
from poracle_py.reports.model import Report
from poracle_py.subjects import canonical_bug, catalogue_dir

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


@dataclass(frozen=True)
class _Experiment:
    patches: Path
    projects: Path | None
    out: Path
    settings: Mapping[str, Any]

    def run(self, bug: str, labels: Mapping[str, bool], progress: Callable[[str], None]) -> BugScore:
        try:
            patches = _folder_for(self.patches, bug)
            project = _folder_for(self.projects, bug) if self.projects else None
            # A folder of files is named by them, so that patches without a label cost nothing.
            files = [patches / name for name in labels]
            chosen = files if all(file.is_file() and file.parent == patches for file in files) else [patches]
            saved = self._saved_report(bug, chosen, project)
            if not saved.exists():
                validate(bug, chosen, project=project, fresh=True, json=saved, progress=progress, **self.settings)
            return score(bug, labels, Report.load(saved), str(saved))
        except PoracleError as error:
            return score(bug, labels, None, str(error))

    def _saved_report(self, bug: str, patches: list[Path], project: Path | None) -> Path:
        """Where this very run's report is, if it has been made."""
        harness = harness_for(bug)
        inputs = [
            *patches,
            *([harness, catalogue_dir() / "families"] if harness else []),
            *([project] if project else []),
        ]
        files = sorted(file for given in inputs for file in (given, *given.rglob("*")) if file.is_file())
        stamps = (f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files if file.suffix != ".pyc")
        key = digest(__version__, repr(self.settings), *stamps)
        return self.out / f"{_file_name(bug)}-{key[:12]}.json"


def _file_name(bug: str) -> str:
    return "".join(c if c.isalnum() else "_" for c in bug)[:100]


def _folder_for(parent: Path, bug: str) -> Path:
    for folder in sorted(parent.iterdir()):
        if folder.is_dir() and canonical_bug(folder.name).lower() == bug.lower():
            return folder
    raise PoracleError(f"{parent} has no folder for {bug}.")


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
    progress: Callable[[str], None] = lambda _: None,
) -> Evaluation:
    """Validate each labelled bug, `jobs` at a time with one worker each, and score the verdicts.

    `patches` and `projects` hold a folder for each bug. Each bug's report is saved in `out` (by default, in the cache)
    as soon as it is made, and a later call with the same inputs and options takes it from there.
    """
    started, effort = time.monotonic(), options.effort(budget, runs, seed, jobs)
    labelled = read_labels(options.paths(labels)[0])
    folders = options.paths(patches)[0], options.path(projects)
    for folder in filter(None, folders):
        if not folder.is_dir():
            raise PoracleError(f"{folder} is not a folder with a folder for each bug.")
    reports, plot_file = options.path(out) or cache_dir() / "evaluations", options.output_file("--plot", plot)
    options.output_file("--out", reports / "report")
    if plot_file and plot_file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise PoracleError(f"--plot writes .png, .svg and .pdf files, not {plot_file.name}.")
    settings = {"budget": effort.seconds, "runs": runs, "seed": seed, "jobs": 1, "expectations": expectations}
    experiment = _Experiment(*folders, reports, settings | {"java_home": options.path(java_home)})
    stopping = False

    def stop_if_asked(_: str) -> None:
        if stopping:
            raise PoracleError("The evaluation was interrupted.")

    threads, scores = ThreadPoolExecutor(effort.jobs), []
    try:
        pending = [threads.submit(experiment.run, bug, labelled[bug], stop_if_asked) for bug in labelled]
        progress(f"Evaluating: 0 of {len(pending)} bugs")
        for finished in as_completed(pending):
            scores.append(finished.result())
            progress(f"Evaluating: {len(scores)} of {len(pending)} bugs")
    finally:
        stopping = True
        threads.shutdown(cancel_futures=True)
    scores.sort(key=lambda found: bug_order(found.bug))
    result = Evaluation.of(scores, seed, effort.seconds, runs, expectations, time.monotonic() - started)
    plot_file = plot_file or reports / f"plot-{digest(*(str(bug.report) for bug in scores))[:12]}.png"
    plot_evaluation(result, plot_file)
    return result.model_copy(update={"plot": str(plot_file)})
