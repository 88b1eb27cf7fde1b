"""Reads the subjects and patches that the user names. None of this is timed."""

import csv
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.bugs import OUT_OF_REACH
from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.jvm.building import Build, build_subject
from poracle_py.jvm.toolchain import Toolchain
from poracle_py.patches import Patch, apply_candidate, read_candidates
from poracle_py.subjects import Subject, find_jdk, load_subject


def load_checkout(projects: Path, bug: str) -> Subject:
    return load_subject(bug=bug, project=projects / bug, base=None, classpath=(), jdk=find_jdk())


def compile_original(subject: Subject) -> Build:
    """Into Poracle's cache, from where every tool takes the same class files."""
    with tempfile.TemporaryDirectory() as scratch, Toolchain(find_jdk(), Path(scratch)) as toolchain:
        return build_subject(subject, toolchain)


def rejectable_patches(subject: Subject, bug: str, patches: Path, labels: Path) -> tuple[Patch, ...]:
    with labels.open(newline="", encoding="utf-8") as file:
        names = [row["id"] for row in csv.DictReader(file) if (row["bug"], row["label"]) == (bug, "incorrect")]
    files = [patches / bug / name for name in names if name not in OUT_OF_REACH.get(bug, ())]
    if not files:
        raise PoracleError(f"{labels} names no incorrect patch that the harness for {bug} can reject.")
    return tuple(apply_candidate(found, subject) for found in read_candidates(files, lambda _: True).candidates)


def flood_file(floods: Path, bug: str) -> Path:
    return floods / f"{bug}.jsonl.gz"


def flood_patches(subject: Subject, file: Path) -> Iterator[Patch]:
    """Those that apply."""
    for candidate in read_candidates([file], lambda _: True).candidates:
        with suppress(InvalidPatch):
            yield apply_candidate(candidate, subject)
