"""One bug's validation as a unit of an experiment: it can be sent to another machine, and is never done twice."""

import io
import pickle
import re
import threading
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from poracle_py import __version__
from poracle_py.cache import cached_folder, digest, in_use
from poracle_py.errors import PoracleError
from poracle_py.jvm.building import words_in
from poracle_py.patches import Candidate, Reading, read_candidates
from poracle_py.pipeline.catalogue import bug_order, harness_for
from poracle_py.pipeline.validation import validate
from poracle_py.reports.model import Report
from poracle_py.subjects import canonical_bug
from poracle_py.subjects.tree import content_key, project_files

_LEAST_IN_FLIGHT = 32


@dataclass(frozen=True)
class Task:
    bug: str
    candidates: tuple[Candidate, ...]
    project: Path | None
    harness: Path | None
    """None for the catalogue's."""
    settings: Mapping[str, Any]
    """Further options of `validate`."""
    problem: str | None = None
    """Why it cannot be run, if that is known beforehand."""

    def report_name(self) -> str:
        """The same for the same patches, subject, harness and options."""
        harness = self.harness or harness_for(self.bug)
        key = digest(
            __version__,
            repr(sorted(self.settings.items())),
            *(part for one in self.candidates for part in (one.id, one.file_bytes or pickle.dumps(one.content))),
            content_key(self.project, project_files(self.project)) if self.project else "",
            content_key(harness.parent, _modules_of(harness)) if harness else "",
        )
        return f"{re.sub(r'[^A-Za-z0-9]', '_', self.bug)[:100]}-{key[:12]}.json"


def _modules_of(harness: Path) -> list[str]:
    """A harness file, and the neighbours that it may import: those whose names it mentions, directly or not."""
    others = {name for name in project_files(harness.parent) if name.endswith(".py")} - {harness.name}
    found = [harness.name]
    for name in found:
        text = (harness.parent / name).read_text("utf-8", "replace")
        imported = {"__init__", *words_in(" ".join(re.findall(r"(?m)^\s*(?:from|import) [^(\n]*(?:\([^)]*)?", text)))}
        found += sorted(other for other in others.difference(found) if Path(other).stem in imported)
    return found


def plan_tasks(
    patches: Sequence[Path], projects: Path | None, harnesses: Path | None, settings: Mapping[str, Any]
) -> tuple[list[Task], tuple[str, ...]]:
    """A task for each bug that the patches name, in their records or by their folder, and notes on the reading."""
    for folder in filter(None, (projects, harnesses)):
        if not folder.is_dir():
            raise PoracleError(f"{folder} is not a folder.")
    reading = read_candidates(patches, lambda _: True)
    by_bug: dict[str, list[Candidate]] = {}
    for candidate in reading.candidates:
        folder_name, _, rest = candidate.id.partition("/")
        bug = canonical_bug(candidate.bug or (folder_name if rest else ""))
        inside = rest and canonical_bug(folder_name) == bug
        by_bug.setdefault(bug, []).append(replace(candidate, id=rest) if inside else candidate)
    folders = _by_bug(path for path in projects.iterdir() if path.is_dir()) if projects else {}
    files = _by_bug(harnesses.glob("*.py")) if harnesses else {}
    tasks = []
    for bug in sorted(by_bug, key=bug_order):
        project, problem = folders.get(bug.lower()), None
        if not bug:
            problem = "It names no bug: put it in a folder named after its bug, or give its record a bug."
        elif projects and project is None:
            problem = f"{projects} has no folder for {bug}."
        tasks.append(Task(bug, tuple(by_bug[bug]), project, files.get(bug.lower()), settings, problem))
    return tasks, reading.notes


def _by_bug(paths: Iterable[Path]) -> dict[str, Path]:
    return {canonical_bug(path.name.removesuffix(".py")).lower(): path for path in sorted(paths)}


def _run(task: Task, stop: threading.Event | None = None) -> Report | str:
    """The report, or why there is none. One bug's failure must not end an experiment."""

    def progress(_: str) -> None:
        if stop is not None and stop.is_set():
            raise PoracleError("The run was interrupted.")

    reading = Reading(task.candidates, ())
    try:
        return validate(
            task.bug, reading, project=task.project, harness=task.harness, progress=progress, **task.settings
        )
    except (PoracleError, OSError) as error:
        return str(error)


def _run_shipped(task: Task, project: bytes | None, harnesses: bytes | None) -> Report | str:
    """On a machine that may have none of the task's files."""
    with in_use():
        here = replace(
            task,
            project=_unpack(project) if project else None,
            harness=_unpack(harnesses) / task.harness.name if harnesses and task.harness else None,
        )
        report = _run(here)
    if isinstance(report, str):
        return report
    about = {"project": str(task.project), "origin": str(task.project)} if task.project else {}
    harness = {"harness_file": str(task.harness)} if task.harness else {}
    return report.model_copy(update={"subject": report.subject.model_copy(update=about), **harness})


def _pack(folder: Path, names: Iterable[str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name in names:
            if (folder / name).is_file():
                archive.write(folder / name, name)
    return data.getvalue()


def _unpack(data: bytes) -> Path:
    return cached_folder("shipped", digest(data), zipfile.ZipFile(io.BytesIO(data)).extractall)


def run_tasks(
    tasks: Sequence[Task], folder: Path, jobs: int, scheduler: str | None = None
) -> Iterator[tuple[Task, Report | str, Path]]:
    """Each task with its report, or why it has none, and the report's file. Those saved in `folder` come first."""
    waiting = []
    for task in tasks:
        file = folder / task.report_name()
        if saved := task.problem or _saved(file):
            yield task, saved, file
        else:
            waiting.append((task, file))
    if not waiting:
        return
    stop, rest = threading.Event(), iter(waiting)
    executor, window, close = _cluster(scheduler) if scheduler else _threads(jobs)
    running: dict[Future[Report | str], tuple[Task, Path]] = {}
    try:
        while True:
            for task, file in islice(rest, window - len(running)):
                running[_ship(executor, task) if scheduler else executor.submit(_run, task, stop)] = task, file
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                task, file = running.pop(future)
                result = f"The task failed: {future.exception()!r}" if future.exception() else future.result()
                if isinstance(result, Report):
                    result.deliver(file)
                yield task, result, file
    finally:
        stop.set()
        close()


def _saved(file: Path) -> Report | None:
    """A report that is damaged is made again."""
    try:
        return Report.load(file)
    except PoracleError:
        return None


def _threads(jobs: int) -> tuple[Executor, int, Any]:
    """The work is done by the processes that each validation starts, so threads are enough to wait for them."""
    executor = ThreadPoolExecutor(jobs)
    return executor, jobs, executor.shutdown


def _cluster(address: str) -> tuple[Executor, int, Any]:
    try:
        from distributed import Client
    except ImportError:
        raise PoracleError('--scheduler needs Dask: install Poracle with pip install ".[cluster]".') from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PoracleError(f"The Dask scheduler at {address} cannot be reached: {error}") from None
    # Tasks carry their projects, so only a few more than can run are sent at a time.
    window = max(_LEAST_IN_FLIGHT, 2 * sum(client.nthreads().values()))
    return client.get_executor(pure=False), window, client.close


def _ship(executor: Executor, task: Task) -> Future[Report | str]:
    project = _pack(task.project, project_files(task.project)) if task.project else None
    harnesses = _pack(task.harness.parent, _modules_of(task.harness)) if task.harness else None
    return executor.submit(_run_shipped, task, project, harnesses)
