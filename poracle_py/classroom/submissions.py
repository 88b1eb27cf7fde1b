"""Finds each student's harness and pick in a folder of submissions."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from pathlib import Path

from poracle_py.classroom.exercise import HARNESS, PATCHES, PROJECT
from poracle_py.classroom.picks import Pick, assignments, read_pick
from poracle_py.errors import PoracleError

MOST_SUBMISSIONS = 5000
MOST_ENTRIES = 2000
MOST_BYTES = 1 << 20
"""Of all the files that are read from one submission."""
_DEEPEST = 4
_PICK_FILE = re.compile(r"(pick|answer|choice)(\.txt|\.md)*", re.IGNORECASE)
_DECLARES_HARNESS = re.compile(rb"@[\w.]*harness\b")
_CLUTTER = ("__macosx", "__pycache__")
_NOT_THEIR_WORK = (PATCHES, PROJECT, "venv")


@dataclass(frozen=True)
class Submission:
    name: str
    path: Path
    pick: Pick
    harness: bytes | None = None
    neighbours: dict[str, bytes] = field(default_factory=dict)
    """The other Python files beside the harness, which it may import."""
    problem: str = ""
    """Why there is no harness."""


def find_submissions(folder: Path, patches: Sequence[str], ours: Sequence[Path]) -> tuple[list[Submission], list[str]]:
    """One for each folder, .py file and .zip file, and the names of what else is there. `ours` are no submissions."""
    entries = [entry for entry in sorted(folder.iterdir()) if not _is_clutter(entry.name)]
    entries = [entry for entry in entries if not any(path.is_relative_to(entry.resolve()) for path in ours)]
    handed_in = [entry for entry in entries if entry.is_dir() or entry.suffix.lower() in (".py", ".zip")]
    if not handed_in:
        raise PoracleError(f"{folder} holds no submission: it needs a folder, a .py or a .zip file for each student.")
    if len(handed_in) > MOST_SUBMISSIONS:
        raise PoracleError(f"{folder} holds more than {MOST_SUBMISSIONS:,} submissions: split them over several runs.")
    others = [entry.name for entry in entries if entry not in handed_in]
    return [read_submission(entry, patches) for entry in handed_in], others


def read_submission(path: Path, patches: Sequence[str]) -> Submission:
    name = path.name if path.is_dir() else path.stem
    try:
        files = _files(path)
    except (PoracleError, OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        return Submission(name, path, Pick(None), problem=f"It cannot be read: {str(error).rstrip('.')}.")
    answers = [_text(content) for place, content in files.items() if _PICK_FILE.fullmatch(place[-1])]
    programs = {place: content for place, content in files.items() if place[-1].lower().endswith(".py")}
    found = _harnesses(programs)
    if len(found) != 1:
        names = ", ".join("/".join(place) for place in found[:3])
        problem = f"It has several harness files ({names}), and no one {HARNESS}." if found else "It has no harness."
        answers += [answer for place in found for answer in assignments(_text(programs[place]))]
        return Submission(name, path, read_pick(answers, patches), problem=problem)
    harness = programs.pop(found[0])
    beside = {place[-1]: content for place, content in programs.items() if place[:-1] == found[0][:-1]}
    return Submission(name, path, read_pick(answers + assignments(_text(harness)), patches), harness, beside)


def _harnesses(programs: dict[tuple[str, ...], bytes]) -> list[tuple[str, ...]]:
    named = [place for place in programs if place[-1].lower() == HARNESS]
    found = named or [place for place in programs if _DECLARES_HARNESS.search(programs[place])] or list(programs)
    return [place for place in found if len(place) == min(map(len, found))]


def _files(path: Path) -> dict[tuple[str, ...], bytes]:
    """The Python and pick files, by their place in the submission."""
    if path.is_symlink():
        raise PoracleError("it is a link")
    if path.is_dir():
        return _read(_walk(path))
    if path.suffix.lower() != ".zip":
        return _read(iter([((HARNESS,), path)]))
    with zipfile.ZipFile(path) as archive:
        return _read(_walk(zipfile.Path(archive)))


def _walk(top: Traversable) -> Iterator[tuple[tuple[str, ...], Traversable]]:
    pending: list[tuple[tuple[str, ...], Traversable]] = [((), top)]
    for seen, (place, entry) in enumerate(pending):
        if seen > MOST_ENTRIES:
            raise PoracleError(f"it has more than {MOST_ENTRIES:,} files")
        # A link could lead to the instructor's harness.
        if isinstance(entry, Path) and entry.is_symlink():
            continue
        if not entry.is_dir():
            yield place, entry
        elif len(place) < _DEEPEST and not (place and place[-1] in _NOT_THEIR_WORK):
            inside = sorted(entry.iterdir(), key=lambda child: child.name)
            pending += [((*place, child.name), child) for child in inside if not _is_clutter(child.name)]


def _read(entries: Iterator[tuple[tuple[str, ...], Traversable]]) -> dict[tuple[str, ...], bytes]:
    files, room = {}, MOST_BYTES
    for place, entry in entries:
        if entry.is_file() and (place[-1].lower().endswith(".py") or _PICK_FILE.fullmatch(place[-1])):
            with entry.open("rb") as file:
                files[place] = file.read(room + 1)
            if (room := room - len(files[place])) < 0:
                raise PoracleError(f"its files are larger than {MOST_BYTES >> 20} MB")
    return files


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")
