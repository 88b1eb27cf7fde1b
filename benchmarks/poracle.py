"""Poracle, through its installed command."""

import json
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import measure
from benchmarks.trials import Effort, Outcome, Task, Trial
from poracle_py.patches import Patch, as_diff
from poracle_py.reports.model import Report
from poracle_py.subjects import Subject

COMMAND = Path(sysconfig.get_path("scripts")) / "poracle"


@contextmanager
def patch_file(subject: Subject, patches: Iterable[Patch]) -> Iterator[Path]:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        for patch in patches:
            diff = as_diff(patch, subject).decode(subject.encoding, "surrogateescape")
            print(json.dumps({"id": patch.id, "diff": diff}), file=file)
        file.flush()
        yield Path(file.name)


def validate(subject: Subject, patches: Path, *options: str | Path, sampled: bool = False) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "report.json"
        command = [COMMAND, "validate", "--project", subject.root, "--patches", patches, "--json", file, *options]
        usage = measure([*command, *(("--bug", subject.bug) if subject.bug else ())], product=file, sampled=sampled)
        report = Report.load(file)
        # The report's clock starts after Python has. The time of writing it ties that clock to the process's start.
        before = file.stat().st_mtime - usage.started - report.seconds
    outcomes = {
        each.id: Outcome(each.verdict, before + each.seconds, each.inputs_decided, each.group)
        for each in report.patches
    }
    return Trial(usage, outcomes)


def fuzz(task: Task, effort: Effort) -> Trial:
    subject = task.original.subject
    length = ("--runs", str(effort.runs)) if effort.runs else ("--budget", f"{effort.budget}s")
    options = ("--tests", "none", "--fresh", "--seed", str(effort.seed), *length)
    with patch_file(subject, task.patches) as file:
        return validate(subject, file, "--harness", task.harness.with_suffix(".py"), *options, sampled=effort.sampled)
