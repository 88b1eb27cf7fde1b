"""The bugs for which an exercise needs no option: our own subjects in ready/, and the stand-ins of recipes/.

A recipe is a failing test, which a release lacks, and a fix unless undoing the stand-in's edits is one.
"""

import ast
from dataclasses import dataclass, replace
from pathlib import Path

from poracle_py.pipeline.catalogue import bug_order, catalogue, harness_for
from poracle_py.subjects import Subject, SubjectKind
from poracle_py.subjects.folder import load_folder

READY = Path(__file__).parent / "ready"
RECIPES = Path(__file__).parent / "recipes"
PATTERNS = ("Unexpected exception", "Complementary cases", "Existing general assertion", "Reference implementation")


@dataclass(frozen=True)
class Lesson:
    bug: str
    pattern: str
    summary: str
    subject: str
    """`bundled`, or the Maven release that is fetched."""


def list_exercises() -> list[Lesson]:
    """What `new_exercise` makes from a name alone, without Defects4J."""
    bundled = [_lesson(folder.name, folder / "harness.py", "bundled") for folder in sorted(READY.iterdir())]
    entries = [entry for entry in catalogue() if _has_recipe(entry.bug)]
    others = [_lesson(entry.bug, entry.harness, entry.stand_in or "") for entry in entries]
    return bundled + sorted(others, key=lambda lesson: bug_order(lesson.bug))


def _lesson(bug: str, harness: Path, subject: str) -> Lesson:
    about = ast.get_docstring(ast.parse(harness.read_bytes())) or ""
    pattern = min(PATTERNS, key=lambda name: f"{about.lower()} {name.lower()}".index(name.lower()))
    return Lesson(bug, pattern, about.partition("\n")[0], subject)


def _has_recipe(bug: str) -> bool:
    return (RECIPES / f"{bug}.diff").is_file() or (RECIPES / f"{bug}Test.java").is_file()


def ready_folder(bug: str | None) -> Path | None:
    return next((folder for folder in READY.iterdir() if folder.name.lower() == (bug or "").lower()), None)


def ready_subject(folder: Path) -> Subject:
    return replace(load_folder(folder), kind=SubjectKind.BUNDLED, origin="bundled", bug=folder.name)


def harness_of(subject: Subject) -> Path | None:
    return subject.root / "harness.py" if subject.root.parent == READY else harness_for(subject.bug)


def summary_of(subject: Subject) -> str | None:
    harness = harness_of(subject)
    return _lesson("", harness, "").summary if harness else None


def fix_file(subject: Subject) -> Path | None:
    file = subject.root / "fix.diff" if subject.root.parent == READY else RECIPES / f"{subject.bug}.diff"
    return file if file.is_file() else None


def with_failing_test(subject: Subject) -> Subject:
    name = f"{subject.bug}Test"
    if subject.kind is SubjectKind.RELEASE and (RECIPES / f"{name}.java").is_file():
        return replace(subject, test_roots=(RECIPES.as_posix(),), failing_tests=(name,), notes=())
    return subject
