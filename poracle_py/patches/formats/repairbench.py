"""The evaluation files of RepairBench and RepairLLaMA."""

from collections.abc import Iterator

from pydantic import BaseModel

from poracle_py.patches.candidate import Content, Unreadable
from poracle_py.patches.formats.record import Entry, Record
from poracle_py.patches.formats.text import Text
from poracle_py.patches.replacement import Replacement


class _Evaluation(BaseModel):
    generation: str | None = None


class RepairBenchSample(Record):
    """Each generation takes the place of `buggy_code`. The real fix, which these files also hold, is not read."""

    marks = ("identifier", "buggy_code")
    bug_key = id_key = "identifier"

    identifier: str
    buggy_code: str | None
    evaluation: list[_Evaluation | None] | None

    def entries(self) -> Iterator[Entry]:
        for number, evaluation in enumerate(self.evaluation or (), 1):
            yield Entry(self._content(evaluation.generation if evaluation else None), f"{self.identifier}#{number}")

    def _content(self, generation: str | None) -> Content:
        if not generation or not generation.strip():
            return Unreadable("The patch is empty: the model generated no code.")
        return Replacement(self.buggy_code or "", generation, otherwise=Text(generation))
