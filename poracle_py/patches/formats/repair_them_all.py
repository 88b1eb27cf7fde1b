"""RepairThemAll's `result.json`, whose patches keep the shape that the tool behind them gave."""

from collections.abc import Iterator

from poracle_py.patches.formats.astor import AstorPatch
from poracle_py.patches.formats.record import Entry, Record, entry_of
from poracle_py.patches.formats.text import Text


class _Patch(AstorPatch):
    patch: str | None = None
    """From the ARJA and Nopol families."""
    diff: str | None = None
    """From NPEFix."""

    def entry(self) -> Entry:
        diff = self.patch or self.diff
        return Entry(Text(diff) if diff else self.content())


class RepairThemAllResult(Record):
    marks = ("repair_begin", "patches")

    patches: list[object]

    def entries(self) -> Iterator[Entry]:
        for patch in self.patches:
            yield entry_of(_Patch, patch, _Patch.entry)
