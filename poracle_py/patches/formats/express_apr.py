"""ExpressAPR manifests: one place in one file, and the many texts to try there."""

from collections.abc import Iterator
from dataclasses import dataclass

from poracle_py.patches import limits
from poracle_py.patches.diff import apply_file_diff
from poracle_py.patches.diff_parser import FileDiff, Hunk
from poracle_py.patches.draft import Draft
from poracle_py.patches.formats.record import Entry, Record

_CONTEXT = 3


class Manifest(Record):
    marks = ("context_above", "patches")

    filename: str
    context_above: str
    unpatched: str
    context_below: str
    patches: list[str]

    def entries(self) -> Iterator[Entry]:
        for patch in self.patches:
            yield Entry(_Splice(self, patch))


@dataclass(frozen=True)
class _Splice:
    """Applied as a hunk, so that the rest of the file comes from the subject and not from the manifest's copy."""

    manifest: Manifest
    code: str

    def apply(self, draft: Draft) -> None:
        manifest = self.manifest
        limits.require_patch_size(manifest.unpatched + self.code)
        *above, front = manifest.context_above.rsplit("\n", _CONTEXT + 1)[-_CONTEXT - 1 :]
        back, *below = manifest.context_below.removesuffix("\n").split("\n", _CONTEXT + 1)[: _CONTEXT + 1]
        old, new = ((front + code + back).split("\n") for code in (manifest.unpatched, self.code))
        parts = ((" ", above), ("-", old), ("+", new), (" ", below))
        lines = tuple(mark + line.rstrip("\r") for mark, part in parts for line in part)
        start = manifest.context_above.count("\n") - len(above)
        hunk = Hunk(f"@@ -{start + 1} @@", start, lines)
        apply_file_diff(FileDiff(manifest.filename, manifest.filename, (hunk,)), draft)
