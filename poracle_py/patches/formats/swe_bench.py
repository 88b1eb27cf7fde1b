"""SWE-bench predictions."""

from collections.abc import Iterator

from poracle_py.patches.formats.record import Entry, Record
from poracle_py.patches.formats.text import Text


class Prediction(Record):
    marks = ("model_patch",)
    bug_key = id_key = "instance_id"

    instance_id: str | None = None
    model_patch: str | None

    def entries(self) -> Iterator[Entry]:
        yield Entry(Text(self.model_patch), self.instance_id)
