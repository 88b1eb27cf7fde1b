"""Scores, and the files that carry them to a spreadsheet and to Gradescope."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import computed_field

from poracle_py.reports.model import Model
from poracle_py.reports.streams import as_cell

PICK_POINTS, CATCHING_POINTS, SPARING_POINTS = 30, 50, 20
FULL_MARKS = PICK_POINTS + CATCHING_POINTS + SPARING_POINTS
TABLE, RESULTS = "grades.csv", "results.json"
_COLUMNS = ("student", "score", "pick", "pick_correct", "caught", "distractors", "correct_spared", "seconds", "notes")
_LONGEST_FOLDER_NAME = 60


class Grade(Model):
    student: str
    pick: str | None
    pick_correct: bool
    caught: int
    distractors: int
    correct_spared: bool | None
    """None if the harness did not run to its end."""
    seconds: float
    notes: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> float:
        return round(sum(points for _, points, _, _ in self.parts()), 1)

    def parts(self) -> Iterator[tuple[str, float, int, str]]:
        """The name, the points, the most points and the reason of each. None names the correct patch."""
        picked = f"You picked {self.pick}, which is {'correct' if self.pick_correct else 'wrong'}."
        yield "The pick", PICK_POINTS * self.pick_correct, PICK_POINTS, picked if self.pick else "No pick counts."
        # Rejecting everything and rejecting nothing are both easy, so neither part counts without the other.
        counts = bool(self.correct_spared and self.caught)
        caught = f"Your harness rejects {self.caught} of the {self.distractors} wrong patches."
        if self.correct_spared is None:
            caught = spared = "Your harness did not run to its end."
        elif not self.correct_spared:
            spared = "Your harness rejects the correct patch, so it earns no points."
        else:
            spared = "Your harness spares the correct patch" + ("." if counts else ", but also every wrong one.")
        share = self.caught / self.distractors
        yield "Wrong patches caught", round(CATCHING_POINTS * share * counts, 1), CATCHING_POINTS, caught
        yield "Correct patch spared", SPARING_POINTS * counts, SPARING_POINTS, spared


class Gradebook(Model):
    schema_version: Literal[1] = 1
    title: str
    grades: list[Grade]
    notes: list[str]
    seconds: float

    def files(self) -> dict[str, bytes]:
        """The table, and Gradescope's file for each student. A lone student's also stands beside the table."""
        files, taken = {TABLE: self._table().encode()}, {TABLE, RESULTS}
        for grade in self.grades:
            folder = stem = re.sub(r"[^\w.@-]|^[.-]", "_", grade.student)[:_LONGEST_FOLDER_NAME]
            while folder.casefold() in taken:
                folder = f"{stem}-{len(taken)}" if folder == stem else f"{folder}_"
            taken.add(folder.casefold())
            files[f"{folder}/{RESULTS}"] = json.dumps(_for_gradescope(grade), indent=2).encode() + b"\n"
            if len(self.grades) == 1:
                files[RESULTS] = files[f"{folder}/{RESULTS}"]
        return files

    def _table(self) -> str:
        table = io.StringIO()
        # Quoted text stays in its cell where a spreadsheet splits at semicolons too.
        writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(_COLUMNS)
        for grade in self.grades:
            row = grade.model_dump() | {"notes": " ".join(grade.notes)}
            writer.writerow(as_cell(row[column]) for column in _COLUMNS)
        return table.getvalue()


def _for_gradescope(grade: Grade) -> dict[str, Any]:
    return {
        "score": grade.score,
        "execution_time": round(grade.seconds),
        "output": "\n".join(grade.notes),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        # A student who saw the score at once could find the patch by handing in each in turn.
        "visibility": "after_published",
        "extra_data": {"student": grade.student},
        "tests": [
            {"name": name, "score": points, "max_score": most, "output": reason}
            for name, points, most, reason in grade.parts()
        ],
    }
