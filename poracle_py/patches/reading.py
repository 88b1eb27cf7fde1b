"""Turns the files and folders that the user named into candidates."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.patches.candidate import Candidate
from poracle_py.patches.formats.text import content_of


@dataclass(frozen=True)
class Reading:
    candidates: tuple[Candidate, ...]
    notes: tuple[str, ...]


def read_candidates(paths: Sequence[Path], wanted: Callable[[str], bool]) -> Reading:
    found, notes = [], []
    for path in paths:
        if not path.exists():
            raise PoracleError(f"There is no file or folder {path}.")
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            id = os.path.relpath(file, path) if path.is_dir() else file.name
            if file.name.lower().startswith((".", "readme")):
                notes.append(f"Passed over {id}.")
            elif file.is_file():
                data = file.read_bytes()
                found.append(Candidate(id, None, content_of(data.decode("utf-8-sig", "surrogateescape")), data))
    if not found:
        raise PoracleError("No patches were found.")
    found.sort(key=lambda candidate: re.sub(r"\d+", lambda digits: digits[0].zfill(20), candidate.id))
    return Reading(tuple(found), tuple(notes))
