"""SRepair's `{bug: {"patches": [...]}}`."""

from collections.abc import Iterator

from poracle_py.patches.candidate import Steps
from poracle_py.patches.formats.record import Entry, Record
from poracle_py.patches.formats.text import Text


class SRepairBug(Record):
    """A patch is a function, or several by their numbers."""

    marks = ("bug", "patches")
    id_key = "bug"

    bug: str
    patches: list[str | dict[str, str] | None]

    def entries(self) -> Iterator[Entry]:
        for number, patch in enumerate(self.patches, 1):
            content = Steps(tuple(map(Text, patch.values()))) if isinstance(patch, dict) else Text(patch)
            yield Entry(content, f"{self.bug}#{number}")
