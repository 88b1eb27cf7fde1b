"""A subject of a few files, and short ways to patch it."""

from pathlib import Path

import pytest
from patches.format_samples import Change, write_files

from poracle_py.errors import InvalidPatch
from poracle_py.patches import Candidate, Patch, apply_candidate, read_candidates
from poracle_py.patches.formats.text import Text
from poracle_py.subjects.subject import Subject, SubjectKind

PATH = "src/main/java/shop/Price.java"
PRICE = """package shop;

public class Price {
    private int cents;

    /** The café's share. */
    public int share(int people) {
        if (people == 0)
            return cents;
        int each = cents / people;
        return each;
    }

    public int share(java.util.List<String> people, int... weights) {
        return Math.max(cents, 1000) * people.size();
    }
}
"""
CHANGE = Change("Math-1", PATH, PRICE, "int each = cents / people;", "int each = (cents + people - 1) / people;")


def make_subject(root: Path, files: dict[str, object] | None = None, **fields) -> Subject:
    write_files(root, {PATH: PRICE, "src/test/java/shop/PriceTest.java": "class PriceTest {}\n", **(files or {})})
    roots = {"source_roots": ("src/main/java",), "resource_roots": ("src/main/resources",)}
    return Subject(SubjectKind.FOLDER, "a test", root, test_roots=("src/test/java",), **{**roots, **fields})


def read(*paths: Path) -> tuple[Candidate, ...]:
    return read_candidates(paths, lambda bug: True).candidates


def apply(text: str, subject: Subject) -> Patch:
    return apply_candidate(Candidate("patch", None, Text(text)), subject)


def after(text: str, subject: Subject) -> str | None:
    (change,) = apply(text, subject).changes
    return change.after


def reason(patch: str | Candidate, subject: Subject) -> str:
    with pytest.raises(InvalidPatch) as refusal:
        apply(patch, subject) if isinstance(patch, str) else apply_candidate(patch, subject)
    return str(refusal.value)
