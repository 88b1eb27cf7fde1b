"""A patch as a file for the next step of a pipeline."""

import hashlib
import re
from collections.abc import Iterator
from difflib import unified_diff

from poracle_py.patches.candidate import Candidate
from poracle_py.patches.lines import split_lines
from poracle_py.patches.patch import FileChange, Patch
from poracle_py.subjects.subject import Subject

_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^[.-]')
_LONGEST_NAME_BYTES = 200


def export_candidate(candidate: Candidate, patch: Patch, subject: Subject) -> tuple[str, bytes]:
    """A file name and its content: the user's own file if there was one, else a diff for `git apply`."""
    if candidate.file_bytes is not None:
        return _safe_name(candidate.id), candidate.file_bytes
    content = b"".join(line for change in patch.changes for line in _diff(change, subject))
    return _safe_name(candidate.id + ".diff"), content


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
    body = list(unified_diff(split_lines(change.before or ""), split_lines(change.after or "")))[2:]
    if body:
        end = "\t\n" if " " in change.path else "\n"
        header += f"--- {old}{end}+++ {new}{end}"
    yield header.encode(errors="surrogateescape")
    for line in body:
        yield subject.encode(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n")
