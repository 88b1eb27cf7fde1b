"""A batch's results as JSON Lines and CSV, which grow as each bug finishes."""

import csv
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from filelock import FileLock, Timeout

from poracle_py.errors import PoracleError
from poracle_py.reports.model import Report

_OWNER = ".poracle-batch"
_FILES = ("results.jsonl", "results.csv")
_COLUMNS = ("bug", "id", "verdict", "reason", "inputs_compared", "seconds")


@dataclass
class BatchSummary:
    notes: tuple[str, ...]
    bugs: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    errors: dict[str, str] = field(default_factory=dict)
    """Why a bug could not be run. Its patches have no verdict, and a later call tries it again."""


class Streams:
    def __init__(self, lines: TextIO, table: TextIO, notes: tuple[str, ...]) -> None:
        self._lines, self._table, self.summary = lines, table, BatchSummary(notes)
        csv.writer(table).writerow(_COLUMNS)

    def add(self, bug: str, ids: Sequence[str], result: Report | str) -> None:
        self.summary.bugs += 1
        rows: list[dict[str, Any]]
        if isinstance(result, str):
            self.summary.errors[bug] = result
            rows = [{"bug": bug, "id": name, "verdict": None, "reason": result} for name in ids]
        else:
            self.summary.verdicts.update(patch.verdict for patch in result.patches)
            rows = [{"bug": bug} | patch.model_dump(mode="json", exclude={"diff"}) for patch in result.patches]
        self._lines.write("".join(json.dumps(row) + "\n" for row in rows))
        csv.writer(self._table).writerows([as_cell(row.get(column)) for column in _COLUMNS] for row in rows)
        self._lines.flush()
        self._table.flush()


def as_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(tuple("=+-@\t\r")) else value


@contextmanager
def open_streams(folder: Path, notes: tuple[str, ...]) -> Iterator[Streams]:
    """Both files start anew. They are views of the saved reports, so a line that a kill cut short does no harm."""
    if not (folder / _OWNER).exists():
        for name in _FILES:
            if (folder / name).exists():
                raise PoracleError(f"--out {folder} holds {name}, which Poracle did not write; name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _OWNER).touch()
    try:
        held = FileLock(folder / f"{_OWNER}.lock").acquire(blocking=False)
    except Timeout:
        raise PoracleError(f"Another batch is writing to {folder}.") from None
    with (
        held,
        (folder / _FILES[0]).open("w", encoding="utf-8") as lines,
        (folder / _FILES[1]).open("w", encoding="utf-8", errors="replace", newline="") as table,
    ):
        yield Streams(lines, table, notes)
