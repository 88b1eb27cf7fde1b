"""Finds the correct patch for a bug, when the instructor names none."""

from contextlib import suppress
from dataclasses import replace

from poracle_py.classroom.lessons import fix_file
from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.patches import FileChange, Patch, apply_candidate, as_diff, candidate_from_diff
from poracle_py.subjects import Jdk, Subject, SubjectKind, find_defects4j, revision_diffs, stand_in_for
from poracle_py.subjects.bugs import split_bug
from poracle_py.subjects.defects4j import check_out
from poracle_py.subjects.release import describe_release


def known_fix(subject: Subject, jdk: Jdk) -> Patch | None:
    """Its id says where it came from. It is still to be held against the test and the harness."""
    if subject.kind is SubjectKind.DEFECTS4J and (real := _real_fix(subject)):
        return real
    if file := fix_file(subject):
        return _fitted("Poracle's own fix", file.read_text("utf-8"), subject)
    stand_in = stand_in_for(subject.bug or "")
    if stand_in is None or not stand_in.edits:
        return None
    buggy, fixed = (describe_release(found, jdk).subject for found in (stand_in, replace(stand_in, edits=())))
    fix = _difference(f"the fix in {stand_in.release}", buggy, fixed)
    if subject.root == buggy.root:
        return fix
    return _fitted(fix.id, as_diff(fix, buggy).decode(buggy.encoding, "surrogateescape"), subject)


def _real_fix(subject: Subject) -> Patch | None:
    if not (parts := split_bug(subject.bug or "")):
        return None
    if (subject.root / ".git").exists():
        # `defects4j checkout` tags both versions in the repository that it leaves.
        buggy, fixed = (f"D4J_{parts[0]}_{parts[1]}_{version}_VERSION" for version in ("BUGGY", "FIXED"))
        with suppress(PoracleError):
            ((_, diff),) = revision_diffs(subject.root, buggy, [fixed])
            text = diff.encode(errors="surrogateescape").decode(subject.encoding, "surrogateescape")
            return apply_candidate(candidate_from_diff("the developers' fix", text), subject)
    if framework := find_defects4j():
        return _difference("the developers' fix", subject, replace(subject, root=check_out(framework, *parts, "f")))
    return None


def _difference(name: str, buggy: Subject, fixed: Subject) -> Patch:
    old, new = ({file: side.read(file) for file in side.source_files} for side in (buggy, fixed))
    files = sorted(old.keys() | new.keys())
    return Patch(name, tuple(FileChange(f, old.get(f), new.get(f)) for f in files if old.get(f) != new.get(f)))


def _fitted(name: str, diff: str, subject: Subject) -> Patch | None:
    """A fix that was written for the stand-in need not fit another revision."""
    try:
        return apply_candidate(candidate_from_diff(name, diff), subject)
    except InvalidPatch:
        return None
