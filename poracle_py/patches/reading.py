"""Turns the files and folders that the user named into candidates."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.patches import limits
from poracle_py.patches.candidate import Candidate, Unreadable
from poracle_py.patches.contents import read_contents, stated_size
from poracle_py.patches.draft import listing
from poracle_py.patches.folders import PatchFile, patch_files
from poracle_py.patches.formats.text import Text


@dataclass(frozen=True)
class Reading:
    candidates: tuple[Candidate, ...]
    notes: tuple[str, ...]


def read_candidates(paths: Sequence[Path], wanted: Callable[[str], bool]) -> Reading:
    """Read files and folders. `wanted` says whether a bug, as a record or folder names it, belongs to this run."""
    wanted = cache(wanted)
    passed_over: list[str] = []
    other_bugs: Counter[str] = Counter()
    found: list[tuple[Candidate, PatchFile]] = []
    files = list(_files(paths, passed_over))
    reader = _Reader(files)
    for file in files:
        for candidate in reader.read(file):
            if candidate.bug is None or wanted(candidate.bug):
                found.append((candidate, file))
            else:
                other_bugs[candidate.bug] += 1
            if len(found) > limits.MAX_PATCHES:
                raise PoracleError(f"There are more than {limits.MAX_PATCHES:,} patches: split them over several runs.")
    notes = []
    if passed_over:
        notes.append(f"Passed over what is not a patch: {listing(passed_over, 5)}.")
    if count := other_bugs.total():
        patches = "1 patch" if count == 1 else f"{count:,} patches"
        notes.append(f"Passed over {patches} for other bugs: {listing(list(other_bugs))}.")
    if not found:
        raise PoracleError(" ".join([f"No patches were found in {listing([str(path) for path in paths])}.", *notes]))
    candidates = sorted(_with_unique_ids(found), key=lambda candidate: _natural(candidate.id))
    return Reading(tuple(candidates), tuple(_printable(note) for note in notes))


def _files(paths: Sequence[Path], passed_over: list[str]) -> Iterator[PatchFile]:
    seen = set()
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise PoracleError(f"The patches at {path} cannot be read: {error.strerror}.") from error
        for file in patch_files(path, passed_over) if path.is_dir() else [PatchFile(path, path.name)]:
            if file.path.absolute() in seen:
                continue
            seen.add(file.path.absolute())
            # A pipe that the user names is read. One that lies in a folder would block for ever.
            if file.path != path and _is_special(file.path):
                passed_over.append(file.id)
            else:
                yield file


def _is_special(path: Path) -> bool:
    try:
        return path.exists() and not path.is_file() and not path.is_dir()
    except OSError:
        return False


class _Reader:
    """Reads one file after another, within the limit on all of them together."""

    def __init__(self, files: Sequence[PatchFile]) -> None:
        self._total = 0
        sizes = (stated_size(file.path) for file in files)
        _require_total(sum(size for size in sizes if size <= limits.MAX_FILE_BYTES))

    def read(self, file: PatchFile) -> Iterator[Candidate]:
        try:
            contents = read_contents(file.path)
        except InvalidPatch as error:
            yield Candidate(file.id, file.bug, Unreadable(str(error)))
            return
        self._total += len(contents.text)
        _require_total(self._total)
        if contents.stored is None:
            # Imported here to keep pydantic out of runs that have only diffs.
            from poracle_py.patches.formats.json_files import read_json

            for candidate in read_json(contents.text, file.id):
                yield candidate if candidate.bug or not file.bug else replace(candidate, bug=file.bug)
        else:
            yield Candidate(file.id, file.bug, Text(contents.text), contents.stored)


def _require_total(size: int) -> None:
    if size > limits.MAX_TOTAL_BYTES:
        raise PoracleError(
            f"The patch files hold more than {limits.size(limits.MAX_TOTAL_BYTES)}: split them over several runs."
        )


def _with_unique_ids(found: list[tuple[Candidate, PatchFile]]) -> Iterator[Candidate]:
    """An id that several files use is told apart by where it is from, and one that repeats in a file by a number."""
    sources: dict[str, set[PatchFile]] = {}
    for candidate, file in found:
        sources.setdefault(candidate.id, set()).add(file)
    ids = [_printable(_qualified(one.id, file) if len(sources[one.id]) > 1 else one.id) for one, file in found]
    taken = set(ids)
    repeats: Counter[str] = Counter()
    for (candidate, _), id in zip(found, ids, strict=True):
        unique = id
        repeats[id] += 1
        while repeats[id] > 1 and (unique := f"{id}~{repeats[id]}") in taken:
            repeats[id] += 1
        yield candidate if unique == candidate.id else replace(candidate, id=unique)


def _qualified(id: str, file: PatchFile) -> str:
    if not id.startswith(file.id):
        return f"{file.id}#{id}"
    given = file.path.absolute().parts[-file.id.count("/") - 2 :][0]
    return f"{given}/{id}"


def _printable(text: str) -> str:
    """A name that is not UTF-8, or holds control characters, must still fit a report."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _natural(id: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), id.casefold()), id
