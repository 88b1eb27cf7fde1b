"""Tests with their known outcomes, as JSON lines."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from poracle_py.reports.model import Model
from poracle_py.seeding.records import IN_ANY_CASE, read_records


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"


class Row(Model):
    """Other fields are ignored, among them `exception`, which would give the label away."""

    schema_version: Literal[1] = 1
    project: str
    prefix: str
    """The test, without assertions."""
    method: str
    label: Annotated[Outcome, IN_ANY_CASE]
    bug_at: int | None = None
    """Where in `method` a seeded bug begins, in characters."""


def read_rows(files: Iterable[Path]) -> list[Row]:
    return read_records(files, Row, "a test outcome")
