"""Poracle's own records: `{"id": ..., "bug": ..., "diff": ...}`."""

from collections.abc import Iterator

from poracle_py.patches.formats.record import Entry, Record
from poracle_py.patches.formats.text import Text


class OwnRecord(Record):
    marks = ("diff",)

    id: str | None = None
    diff: str | None

    def entries(self) -> Iterator[Entry]:
        yield Entry(Text(self.diff), self.id)
