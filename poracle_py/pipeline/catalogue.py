"""The bugs that Poracle ships a harness for."""

import re
from dataclasses import dataclass
from pathlib import Path

from poracle_py.subjects import canonical_bug, catalogue_dir, stand_in_for


@dataclass(frozen=True)
class Entry:
    bug: str
    summary: str
    stand_in: str | None
    harness: Path


def harness_for(bug: str | None) -> Path | None:
    wanted = canonical_bug(bug or "").lower()
    return next((file for file in catalogue_dir().glob("*.py") if file.stem.lower() == wanted), None)


def catalogue() -> list[Entry]:
    import ast

    entries = []
    for file in sorted(catalogue_dir().glob("*.py"), key=lambda found: bug_order(found.stem)):
        summary = (ast.get_docstring(ast.parse(file.read_bytes())) or "").partition("\n")[0]
        stand_in = stand_in_for(file.stem)
        entries.append(Entry(file.stem, summary, stand_in.description if stand_in else None, file))
    return entries


def bug_order(bug: str) -> str:
    """A sort key that puts Math9 before Math10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), bug)
