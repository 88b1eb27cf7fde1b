"""Proposes patches that are close to a fix, of which some will pass the test and be wrong."""

import random
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from poracle_py.classroom.authoring.overfitting import Overfitter
from poracle_py.patches import FileChange, Patch
from poracle_py.patches.lines import split_lines, squeeze
from poracle_py.seeding import SeededBug, mutate, seed_bugs
from poracle_py.seeding.target import Target
from poracle_py.source.declarations import methods_of
from poracle_py.source.routines import LOOPS
from poracle_py.source.syntax import descendants

_NEAR_LINES = 12
_WORD = re.compile(r"[\w$]+")


@dataclass(frozen=True)
class Proposal:
    patch: Patch
    origin: str


def propose(fix: Patch, test: str, dice: random.Random, far: bool) -> Iterator[Proposal]:
    """In and near the fix, or with `far` in the rest of its methods and in those that they call."""
    streams = [
        (_proposals(fix, change, texts), weight)
        for change in fix.changes
        if change.path.endswith(".java") and change.before and change.after
        for texts, weight in _streams(change.before, change.after, test, dice, far)
    ]
    while streams:
        (stream,) = dice.choices(streams, [weight for _, weight in streams])
        if found := next(stream[0], None):
            yield found
        else:
            streams.remove(stream)


def _proposals(fix: Patch, change: FileChange, texts: Iterable[tuple[str, str]]) -> Iterator[Proposal]:
    for text, origin in texts:
        edited = (FileChange(old.path, old.before, text) if old is change else old for old in fix.changes)
        yield Proposal(Patch(origin, tuple(new for new in edited if new.before != new.after)), origin)


def _streams(
    before: str, after: str, test: str, dice: random.Random, far: bool
) -> Iterator[tuple[Iterator[tuple[str, str]], int]]:
    """Sources of new texts for the file, each with its share of the attempts."""
    hunks = list(_hunks(before, after))
    buggy, fixed = Target(before), Target(after)
    core = _lines(new for _, new in hunks)
    homes = _homes(fixed, core)
    near = {line for line in homes if any(abs(line - changed) <= _NEAR_LINES for changed in core)} or homes
    wide = (homes | _callees(fixed, homes)) - near if far else near - core
    wide -= _loop_heads(fixed)

    def seeded(bugs: Iterable[SeededBug], version: str) -> Iterator[tuple[str, str]]:
        return ((bug.text, f"{version}, line {bug.line}: {bug.pattern}") for bug in bugs)

    def overfit(code: Target, lines: Collection[int], rival: Target) -> Iterator[SeededBug]:
        return Overfitter(code, lines, rival, test, random.Random(dice.random())).edits()

    for lines, weight in [(wide, 1)] if far else [(core, 2), (wide, 1)]:
        yield seeded(overfit(fixed, lines, buggy), "the fix"), 2 * weight
        yield seeded(mutate(after, lines=lines, seed=dice.getrandbits(32)), "the fix"), 3
        yield seeded(seed_bugs(after, lines=lines, seed=dice.getrandbits(32)), "the fix"), 1
    if not far:
        faulty = _lines(old for old, _ in hunks)
        yield seeded(overfit(buggy, faulty, fixed), "the original"), 2
        yield seeded(mutate(before, lines=faulty, seed=dice.getrandbits(32)), "the original"), 1
        yield _partial(before, after, hunks), 1


def _hunks(before: str, after: str) -> Iterator[tuple[range, range]]:
    """The indexes of the lines that differ in more than whitespace, on each side."""
    old, new = (list(map(squeeze, split_lines(text))) for text in (before, after))
    for tag, first, last, start, end in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal" and any(old[first:last] + new[start:end]):
            yield range(first, last), range(start, end)


def _lines(sides: Iterable[range]) -> set[int]:
    """Counted from 1. Where a side has no lines, those around the gap."""
    return {index + 1 for side in sides for index in side or range(side.start - 1, side.start + 2)}


def _partial(before: str, after: str, hunks: list[tuple[range, range]]) -> Iterator[tuple[str, str]]:
    old, new = split_lines(before), split_lines(after)
    for was, now in hunks:
        text = "".join(new[: now.start] + old[was.start : was.stop] + new[now.stop :])
        yield text, f"the fix, without its change at line {now.start + 1}"


def _spans(code: Target) -> Iterator[tuple[str, str, set[int]]]:
    """Each method's name, text and lines."""
    for method in methods_of(code.syntax):
        yield method.signature.name, method.text, set(range(code.line_of(method.start), code.line_of(method.end) + 1))


def _homes(code: Target, core: set[int]) -> set[int]:
    """The lines of the methods that the fix changes or, if it changes only fields, of those that use them."""
    inside = [lines for _, _, lines in _spans(code) if lines & core]
    words = _words_on(code, core)
    fields = words.intersection(code.variables_at(len(code.source.rstrip()) - 1))
    return set().union(*inside or (lines for _, text, lines in _spans(code) if fields & set(_WORD.findall(text))))


def _callees(code: Target, homes: set[int]) -> set[int]:
    words = _words_on(code, homes)
    return set().union(*(lines for name, _, lines in _spans(code) if name in words))


def _words_on(code: Target, lines: set[int]) -> set[str]:
    texts = (text for number, text in enumerate(split_lines(code.source), 1) if number in lines)
    return set(_WORD.findall("".join(texts)))


def _loop_heads(code: Target) -> set[int]:
    """An edit there often makes a loop endless, and confirming that costs as much as a hundred other witnesses."""
    loops = (node for body in code.bodies for node in descendants(body) if node.type in LOOPS)
    return {(loop.child_by_field_name("condition") or loop).start_point[0] + 1 for loop in loops}
