"""A change written as a unified diff."""

import posixpath
from dataclasses import dataclass

from poracle_py.errors import InvalidPatch
from poracle_py.patches.candidate import Candidate
from poracle_py.patches.diff_parser import FileDiff, parse_diff
from poracle_py.patches.draft import Draft
from poracle_py.patches.hunks import apply_hunks
from poracle_py.patches.subject_files import leaves_subject


@dataclass(frozen=True)
class Diff:
    text: str

    def apply(self, draft: Draft) -> None:
        for file in parse_diff(self.text):
            apply_file_diff(file, draft)


def candidate_from_diff(id: str, diff: str) -> Candidate:
    return Candidate(id, None, Diff(diff))


def apply_file_diff(file: FileDiff, draft: Draft) -> None:
    if file.old is None:
        if file.new is None:
            raise InvalidPatch("The diff names /dev/null as both the old and the new file.")
        _create(file, file.new, "", draft)
        return
    name = _name_to_open(file, file.old, draft)
    if _adds_unmarked(file) and not draft.files.existing(name) and draft.text(draft.files.place(name).path) is None:
        _create(file, file.new or name, "", draft)
        return
    opened = draft.open(name)
    if opened is None:
        return
    path, text = opened
    if file.new is None:
        if file.hunks and _patched(file, path, text, draft).strip():
            raise InvalidPatch(f"The diff deletes {path}, which has more lines than the diff removes.")
        draft.write(path, None)
    elif file.renamed or file.copied:
        if file.renamed:
            draft.write(path, None)
        _create(file, file.new, text, draft)
    else:
        draft.write(path, _patched(file, path, text, draft))


def _name_to_open(file: FileDiff, old: str, draft: Draft) -> str:
    """Outside git, the two names are two copies of one file, and either may be a backup such as `Foo.java.orig`."""
    if file.new is None or file.renamed or file.copied or leaves_subject(file.new):
        return old
    if leaves_subject(old) or (not draft.files.existing(old) and draft.files.existing(file.new)):
        return file.new
    return old


def _adds_unmarked(file: FileDiff) -> bool:
    return len(file.hunks) == 1 and file.hunks[0].header.startswith("@@ -0,0 ")


def _create(file: FileDiff, written: str, text: str, draft: Draft) -> None:
    target = draft.files.place(written)
    if not draft.admits(target):
        return
    if draft.text(target.path) is not None:
        raise InvalidPatch(f"The diff is reversed or already applied: it adds {target.path}, which exists.")
    draft.write(target.path, _patched(file, target.path, text, draft))


def _patched(file: FileDiff, path: str, text: str, draft: Draft) -> str:
    if file.binary:
        raise InvalidPatch(f"The diff changes the binary file {path}, and only text can be patched.")
    return apply_hunks(text, file.hunks, posixpath.basename(path), draft.note)
