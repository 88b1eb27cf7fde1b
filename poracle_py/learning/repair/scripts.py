"""What the model is taught to write: the changes from a buggy method to its fix, in each form."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from poracle_py.learning.repair.words import ENDS_STATEMENT, Tokens, unmatched


class Form(StrEnum):
    TOKENS = "tokens"
    BASIC = "basic"
    STRICT = "strict"
    LOOSE = "loose"


class Change(NamedTuple):
    """An edit operation whose span counts in the buggy method, so that the model can point at its ends."""

    begin: int
    end: int
    tokens: Tokens


def loose_changes(buggy: Tokens, fixed: Tokens) -> list[Change]:
    """Of the shortest Levenshtein scripts, one that keeps long runs and follows the syntax: it is easier to learn."""
    runs = SequenceMatcher(None, buggy, fixed, autojunk=False).get_opcodes()
    changes = [Change(a, b, fixed[c:d]) for tag, a, b, c, d in runs if tag != "equal"]
    if sum(max(end - begin, len(new)) for begin, end, new in changes) > Levenshtein.distance(buggy, fixed):
        steps = Levenshtein.opcodes(buggy, fixed).as_list()
        changes = _merged(Change(a, b, fixed[c:d]) for tag, a, b, c, d in steps if tag != "equal")
    for number, change in enumerate(changes):
        low = changes[number - 1].end + 1 if number else 0
        high = changes[number + 1].begin - 1 if number + 1 < len(changes) else len(buggy)
        changes[number] = max(_slides(buggy, change, low, high), key=lambda slid: _neatness(buggy, slid))
    return changes


def in_form(loose: Sequence[Change], form: Form) -> list[Change]:
    """Loose changes split into those of one type (strict) or of one token (basic)."""
    if form not in (Form.BASIC, Form.STRICT):
        return list(loose)
    changes = []
    for begin, end, new in loose:
        shared = min(end - begin, len(new))
        if form is Form.STRICT:
            changes += [Change(begin, begin + shared, new[:shared]), Change(begin + shared, end, new[shared:])]
        else:
            for at in range(max(end - begin, len(new))):
                changes.append(Change(min(begin + at, end), min(begin + at + 1, end), new[at : at + 1]))
    return [change for change in changes if change.tokens or change.end > change.begin]


def applied(buggy: Tokens, changes: Sequence[Change]) -> Tokens:
    tokens = list(buggy)
    for begin, end, new in reversed(changes):
        tokens[begin:end] = new
    return tuple(tokens)


def _merged(changes: Iterable[Change]) -> list[Change]:
    merged: list[Change] = []
    for change in changes:
        if merged and merged[-1].end == change.begin:
            merged[-1] = Change(merged[-1].begin, change.end, merged[-1].tokens + change.tokens)
        else:
            merged.append(change)
    return merged


def _slides(buggy: Tokens, change: Change, low: int, high: int) -> Iterator[Change]:
    """From left to right, every place at which an insertion or a deletion has the same effect."""
    begin, end, new = change
    if new and end > begin:
        yield change
        return
    while begin > low and buggy[begin - 1] == (new[-1] if new else buggy[end - 1]):
        begin, end, new = begin - 1, end - 1, new[-1:] + new[:-1]
    yield Change(begin, end, new)
    while end < high and buggy[end] == (new[0] if new else buggy[begin]):
        begin, end, new = begin + 1, end + 1, new[1:] + new[:1]
        yield Change(begin, end, new)


def _neatness(buggy: Tokens, change: Change) -> tuple[bool, bool, int]:
    moved = change.tokens or buggy[change.begin : change.end]
    return not unmatched(moved), not change.begin or buggy[change.begin - 1] in ENDS_STATEMENT, change.begin
