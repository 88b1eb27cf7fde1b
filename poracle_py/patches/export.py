"""A patch as a file for the next step of a pipeline."""

import hashlib
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from poracle_py.patches.candidate import Candidate
from poracle_py.patches.lines import lines_of, split_lines
from poracle_py.patches.patch import FileChange, Patch
from poracle_py.subjects.subject import Subject

_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^[.-]')
_LONGEST_NAME_BYTES = 200


def export_candidate(candidate: Candidate, patch: Patch, subject: Subject) -> tuple[str, bytes]:
    """A file name and its content: the user's own file if there was one, else a diff for `git apply`."""
    if candidate.file_bytes is not None:
        return _safe_name(candidate.id), candidate.file_bytes
    return _safe_name(candidate.id + ".diff"), as_diff(patch, subject)


def as_diff(patch: Patch, subject: Subject) -> bytes:
    return b"".join(line for change in patch.changes for line in _diff(change, subject))


def _safe_name(name: str) -> str:
    safe = _UNSAFE.sub("_", name).encode()[-_LONGEST_NAME_BYTES:].decode(errors="ignore")
    if safe == name:
        return name
    # Two ids that differ only in what was replaced must not overwrite each other.
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:8]
    stem, dot, extension = safe.rpartition(".")
    return f"{stem}-{digest}.{extension}" if dot and stem else f"{safe}-{digest}"


def _diff(change: FileChange, subject: Subject) -> Iterator[bytes]:
    old, new = f"a/{change.path}", f"b/{change.path}"
    header = f"diff --git {old} {new}\n"
    if change.before is None:
        header, old = header + "new file mode 100644\n", "/dev/null"
    if change.after is None:
        header, new = header + "deleted file mode 100644\n", "/dev/null"
    body = list(_hunks(lines_of(change.before or "").raw, split_lines(change.after or "")))
    if body:
        end = "\t\n" if " " in change.path else "\n"
        header += f"--- {old}{end}+++ {new}{end}"
    yield header.encode(errors="surrogateescape")
    for line in body:
        yield subject.encode(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n")


def _hunks(before: list[str], after: list[str]) -> Iterator[str]:
    from rapidfuzz.distance import Indel

    # difflib groups edits into hunks, but takes ten times as long as rapidfuzz to find them.
    matcher = SequenceMatcher[str]()
    matcher.opcodes = Indel.opcodes(before, after).as_list()  # type: ignore[attr-defined]
    for group in matcher.get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        yield f"@@ -{_span(old_start, old_end)} +{_span(new_start, new_end)} @@\n"
        for unchanged, run in groupby(group, key=lambda opcode: opcode[0] == "equal"):
            edits = list(run)
            yield from ((" " if unchanged else "-") + line for line in before[edits[0][1] : edits[-1][2]])
            if not unchanged:
                yield from ("+" + line for line in after[edits[0][3] : edits[-1][4]])


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"
