"""Picks the patch files out of a folder, knowing how repair tools lay theirs out."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.patches import limits
from poracle_py.subjects.bugs import PROJECTS

_NOT_A_PATCH = re.compile(
    r"\..*|(readme|licen[cs]e|copying)(\.(md|txt|rst|adoc|html))?|.*\.log|thumbs\.db|desktop\.ini|__macosx",
    re.IGNORECASE,
)
# TBar writes `FixedBugs/Math_95/`, and RepairThemAll `Defects4J/Math/95/`.
_BUG_FOLDER = re.compile(rf"(?:^|/)({'|'.join(PROJECTS)})([-_/]?\d+)/", re.IGNORECASE)
# The file that sums up a run, and a key that proves it to be that. The logs and variants beside it repeat it.
_SUMMARIES = {"result.json": b'"repair_begin"', "astor_output.json": b'"general"'}


@dataclass(frozen=True)
class PatchFile:
    path: Path
    id: str
    bug: str | None = None


def patch_files(top: Path, passed_over: list[str]) -> Iterator[PatchFile]:
    for path, id in _walk(top, "", (), passed_over):
        named = _BUG_FOLDER.search(id)
        yield PatchFile(path, id, named[1] + named[2].replace("/", "-") if named else None)


def _walk(folder: Path, prefix: str, above: tuple[Path, ...], passed_over: list[str]) -> Iterator[tuple[Path, str]]:
    if len(above) > limits.MAX_FOLDER_DEPTH:
        raise PoracleError(f"The folders in {above[0]} are nested more than {limits.MAX_FOLDER_DEPTH} deep.")
    real = folder.resolve()
    if real in above:
        passed_over.append(prefix)
        return
    try:
        with os.scandir(folder) as listed:
            entries = sorted(listed, key=lambda entry: entry.name)
    except OSError:
        # Reading it as a file fails in the same way, and that gives it a verdict with the cause.
        yield folder, prefix.rstrip("/") or folder.name
        return
    if _is_arja_patch(folder):
        yield folder / "diff", prefix.rstrip("/") or real.name
        return
    summary = next((entry.name for entry in entries if _is_summary(folder, entry.name)), None)
    for entry in entries:
        path, id = folder / entry.name, prefix + entry.name
        if _NOT_A_PATCH.fullmatch(entry.name) or summary not in (None, entry.name):
            passed_over.append(id)
        elif os.path.isdir(path):  # noqa: PTH112 (it answers False where Path.is_dir raises)
            yield from _walk(path, id + "/", (*above, real), passed_over)
        elif not (path.suffix.lower() == ".txt" and _is_arja_patch(path.with_suffix(""))):
            yield path, id


def _is_arja_patch(folder: Path) -> bool:
    """ARJA writes one patch thrice: `Patch_N.txt`, `Patch_N/diff` and the files in `Patch_N/patched/`."""
    return os.path.lexists(folder / "diff") and os.path.lexists(folder / "patched")


def _is_summary(folder: Path, name: str) -> bool:
    key = _SUMMARIES.get(name.lower())
    try:
        if key is None or not (folder / name).is_file():
            return False
        with (folder / name).open("rb") as file:
            return key in file.read(limits.MAX_PATCH_BYTES)
    except OSError:
        return False
