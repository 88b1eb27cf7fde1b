"""The files of an exercise."""

import ast
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from poracle_py.classroom import gradebook
from poracle_py.classroom.authoring.guises import Guise
from poracle_py.classroom.authoring.screening import BugTests
from poracle_py.classroom.authoring.starter import starter_facts
from poracle_py.classroom.exercise import HARNESS, KEY, PATCHES, PROJECT, SHEET, Key, Layout, Sheet
from poracle_py.reports.terminal import describe_witness
from poracle_py.subjects import Subject, catalogue_dir

_NOT_RESOURCES = (".java", ".class", ".diff", ".patch", ".orig", ".rej", ".bak", ".py", ".md", "~")
_LEGAL = ("license", "licence", "notice", "copying")
_MOST_TESTS_QUOTED = 3


def student_files(
    subject: Subject, key: Key, guises: Sequence[Guise], tests: BugTests, description: str
) -> dict[str, bytes]:
    names = [answer.patch for answer in key.answers]
    project, layout = _project(subject)
    failures = [(name, " ".join(failure.message.split())) for name, failure in tests.failures.items()]
    readme = _render(
        "student.md",
        title=key.title,
        patches=names,
        description=description,
        failures=failures[:_MOST_TESTS_QUOTED],
        methods=list(map(_unindented, tests.methods()[:_MOST_TESTS_QUOTED])),
        points=(gradebook.PICK_POINTS, gradebook.CATCHING_POINTS, gradebook.SPARING_POINTS),
    )
    return {
        "README.md": readme,
        HARNESS: _render("harness.py", **starter_facts([guise.patch for guise in guises])),
        SHEET: Sheet(title=key.title, patches=names, layout=layout).to_json().encode(),
        **{f"{PATCHES}/{name}": guise.diff for name, guise in zip(names, guises, strict=True)},
        **{f"test/{PurePosixPath(file).name}": (subject.root / file).read_bytes() for file in tests.files()},
        **{f"{PROJECT}/{name}": file.read_bytes() for name, file in project.items()},
    }


def instructor_files(key: Key, harness: Path) -> dict[str, bytes]:
    return {
        "README.md": _render("instructor.md", key=key, describe=describe_witness),
        KEY: key.to_json().encode(),
        **{file.relative_to(harness.parent).as_posix(): file.read_bytes() for file in _neighbours(harness)},
        HARNESS: harness.read_bytes(),
    }


def _render(name: str, **facts: Any) -> bytes:
    loader = PackageLoader(__package__ or "")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    return templates.get_template(f"{name}.jinja").render(facts).encode(errors="replace")


def _unindented(method: str) -> str:
    """A method's text starts at its first word, and its last line has the indentation that the first lacks."""
    lines = method.splitlines()
    return textwrap.dedent("\n".join([lines[-1].removesuffix(lines[-1].lstrip()) + lines[0], *lines[1:]]))


def _project(subject: Subject) -> tuple[dict[str, Path], Layout]:
    """Only what compiles and runs the original. A project's history, builds and notes could hold the fix."""
    roots = subject.source_roots + subject.resource_roots
    moved = {root: f"generated/{number}" for number, root in enumerate(roots) if not _is_inside(root)}

    def placed(name: str) -> str:
        return next((new + name[len(root) :] for root, new in moved.items() if f"{name}/".startswith(f"{root}/")), name)

    resources = [
        name
        for root in roots
        for name in subject.files_below((root,))
        if not (subject.is_test(name) or name.endswith(_NOT_RESOURCES) or PurePosixPath(name).name.startswith("."))
        and (root != "." or name.endswith(".properties"))
    ]
    legal = [file.name for file in subject.root.iterdir() if file.stem.lower() in _LEGAL]
    files = {placed(name): subject.root / name for name in (*subject.source_files, *resources, *legal)}
    libraries = {
        f"lib/{number}-{entry.name}": entry for number, entry in enumerate(subject.classpath) if entry.exists()
    }
    for name, entry in libraries.items():
        files |= {(name / file.relative_to(entry)).as_posix(): file for file in (entry, *entry.rglob("*"))}
    layout = Layout(
        kind=subject.kind,
        source_roots=tuple(map(placed, subject.source_roots)),
        resource_roots=tuple(map(placed, subject.resource_roots)),
        classpath=tuple(libraries),
        encoding=subject.encoding,
        language_level=subject.language_level,
        generators=subject.generators,
    )
    return {name: file for name, file in files.items() if file.is_file()}, layout


def _is_inside(root: str) -> bool:
    return not root.startswith(("/", ".."))


def _neighbours(harness: Path) -> Iterator[Path]:
    """The files beside the harness that it imports, directly or not. The catalogue's can be imported from anywhere."""
    found = [] if harness.parent == catalogue_dir() else [harness]
    for file in found:
        for node in ast.walk(ast.parse(file.read_bytes())):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            modules += [node.module or ""] if isinstance(node, ast.ImportFrom) and not node.level else []
            for top in (harness.parent / module.partition(".")[0] for module in modules):
                imported = [new for new in (top.with_suffix(".py"), *top.rglob("*.py")) if new.is_file()]
                found += [new for new in imported if new not in found]
    yield from found[1:]
