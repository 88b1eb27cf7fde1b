"""Labelled patches, and runs on them, to learn from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict

from poracle_py.errors import InvalidPatch
from poracle_py.learning.ranker.changes import Change, change_of_diff
from poracle_py.learning.ranker.features import Row, describe, rows_among
from poracle_py.learning.ranker.naturalness import RealFixes
from poracle_py.seeding.records import IN_ANY_CASE, read_fixes, read_records
from poracle_py.subjects.bugs import canonical_bug

# Defects4J lists each of these two bugs twice.
_SAME_BUG = {"Closure63": "Closure62", "Closure93": "Closure92"}
# Their fixes would tell the model about the bugs on which it is judged.
_DEFECTS4J = re.compile(r"(?i)(?:^|[./])(?:jackson-databind|joda-time|commons-lang|closure-compiler|jsoup|mockito)$")


class LabelledPatch(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    bug: str
    label: Annotated[Literal["correct", "incorrect", "overfitting"], IN_ANY_CASE]
    diff: str
    tools: tuple[str, ...] = ()


@dataclass(frozen=True)
class Example:
    bug: str
    correct: bool
    change: Change
    tools: tuple[str, ...] = ()
    """Never a feature. It tells real fixes apart, and lets figures be given for a kind of tool."""

    @property
    def is_candidate(self) -> bool:
        """A real fix teaches what correct code looks like, but is no rival of the tools' patches and is not judged."""
        return self.tools != ("developer",)


def family_of(bug: str) -> str:
    """The unit that is never split between training and testing."""
    return _SAME_BUG.get(bug, bug)


def read_examples(files: Iterable[Path]) -> tuple[list[Example], int]:
    """The examples, and how many records were passed over because they hold no diff."""
    records = read_records(files, LabelledPatch, "a labelled patch")
    examples = [
        Example(canonical_bug(record.bug.strip()), record.label == "correct", change, record.tools)
        for record in records
        if (change := _change(record.diff))
    ]
    return examples, len(records) - len(examples)


def read_real_fixes(files: Iterable[Path]) -> RealFixes:
    changes = (_change(fix.diff) for fix in read_fixes(files) if not _DEFECTS4J.search(fix.project))
    return RealFixes.count(filter(None, changes))


def _change(diff: str) -> Change | None:
    try:
        return change_of_diff(diff)
    except InvalidPatch:
        return None


def by_bug(examples: Sequence[Example]) -> Mapping[str, list[int]]:
    indexes = defaultdict(list)
    for index, example in enumerate(examples):
        indexes[example.bug].append(index)
    return indexes


def rows_of(examples: Sequence[Example], fixes: RealFixes) -> list[Row]:
    rows: dict[int, Row] = {}
    for indexes in by_bug(examples).values():
        described = {index: describe(examples[index].change, fixes) for index in indexes}
        rivals = [one for index, one in described.items() if examples[index].is_candidate]
        rows.update(zip(indexes, rows_among(list(described.values()), rivals), strict=True))
    return [rows[index] for index in range(len(examples))]
