"""Abstracts real fixes into patterns that lead from the fixed code back to the bug."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from poracle_py.seeding.lexing import Token, lex
from poracle_py.seeding.records import Fix

_CONTEXT = 2
_LONGEST_CHANGE = 12
_MOST_UNBOUND = 2
_STATEMENT_ENDS = frozenset(";{}")
# Changes to declarations are seldom changes of behaviour, and never fit into a method's body.
_DECLARING = frozenset(
    {"@", "abstract", "extends", "final", "implements", "import", "package", "private", "protected", "public"}
    | {"static", "synchronized", "throws", "transient", "void", "volatile"}
)


@dataclass(frozen=True)
class Pattern:
    """Names are slots such as `$v0`: a kind and a number. Slots that only the bug has are unbound."""

    fixed: tuple[str, ...]
    buggy: tuple[str, ...]

    def __str__(self) -> str:
        return f"{' '.join(self.fixed)}  =>  {' '.join(self.buggy)}"

    @cached_property
    def bound(self) -> int:
        return len({slot_of(part) for part in self.fixed} - {None})

    @cached_property
    def unbound(self) -> tuple[str, ...]:
        """The kind of each unbound slot, in the order of their numbers."""
        kinds = {slot: part[:2] for part in self.buggy if (slot := slot_of(part)) is not None and slot >= self.bound}
        return tuple(kinds.values())

    @cached_property
    def margins(self) -> tuple[int, int]:
        return margins(self.fixed, self.buggy)

    @cached_property
    def changes_arity(self) -> bool:
        """Whether a call gains or loses arguments."""
        fixed, buggy = (" ".join(side) for side in (self.fixed, self.buggy))
        same_calls = fixed.count("(") == buggy.count("(")
        return same_calls and any(fixed.count(mark) != buggy.count(mark) for mark in (",", "( )"))

    @cached_property
    def replaced(self) -> int | None:
        """The slot whose name gives way to the first unbound one, if that is where the change starts or ends."""
        head, tail = self.margins
        old, new = (
            [slot for part in side[head : len(side) - tail] if (slot := slot_of(part)) is not None]
            for side in (self.fixed, self.buggy)
        )
        return next((was for was, now in zip(old, new, strict=False) if now == self.bound), None)


@dataclass(frozen=True)
class Change:
    """One run of changed lines, as the tokens of its hunk with and without the bug."""

    fixed: list[Token]
    buggy: list[Token]
    fixed_text: str

    def abstract(self, context: int = _CONTEXT) -> tuple[Pattern, list[str]] | None:
        """Its pattern and the names in that pattern's slots, unless it is too large or changes a declaration."""
        sides = self.fixed, self.buggy
        head, tail = margins(*([token.text for token in side] for side in sides))
        cores = [side[head : len(side) - tail] for side in sides]
        if not 0 < max(map(len, cores)) <= _LONGEST_CHANGE:
            return None
        before = _context(self.fixed[:head][::-1][:context])
        after = _context(self.fixed[len(self.fixed) - tail :][:context])
        windows = [side[head - before : len(side) - tail + after] for side in sides]
        if not (before and after) or any(token.text in _DECLARING for window in windows for token in window):
            return None
        slots: dict[str, int] = {}
        pattern = Pattern(abstracted(windows[0], slots), abstracted(windows[1], slots))
        return (pattern, list(slots)) if len(pattern.unbound) <= _MOST_UNBOUND else None

    def lessons(self) -> Iterator[tuple[Pattern, list[str]]]:
        """A wrong operator is as likely wherever its operands stand, so it also gives a pattern with only those."""
        if found := self.abstract():
            yield found
            pattern, narrow = found[0], self.abstract(context=1)
            swaps_one = len(pattern.fixed) == len(pattern.buggy) == sum(pattern.margins) + 1
            if narrow and narrow != found and swaps_one and pattern.fixed[pattern.margins[0]][0] in "<>=!+-*/&|":
                yield narrow


def slot_of(part: str) -> int | None:
    return int(part[2:]) if part[0] == "$" else None


def abstracted(tokens: Sequence[Token], slots: dict[str, int]) -> tuple[str, ...]:
    """New names are added to `slots`."""
    return tuple(
        f"{token.shape}{slots.setdefault(token.text, len(slots))}" if token.is_name else token.text for token in tokens
    )


def margins(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    """How much the two have in common at the start, and then at the end."""

    def shared(left: Sequence[str], right: Sequence[str]) -> int:
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(left, right, strict=False)))

    head = shared(one, other)
    return head, shared(one[head:][::-1], other[head:][::-1])


def changes_of(fix: Fix) -> Iterator[Change]:
    """Each run of changed lines on its own, with the rest of its hunk fixed."""
    for hunk in fix.hunks():
        # A hunk may start or end inside a comment, which the lexer could not know.
        code = [(sign, text) for sign, text in hunk if not text.lstrip().startswith(("* ", "*/", "/**"))]
        runs = [list(run) for _, run in groupby(code, key=lambda line: line[0] == " ")]
        fixed_runs = ["".join(text + "\n" for sign, text in run if sign != "-") for run in runs]
        fixed_text = "".join(fixed_runs)
        fixed = lex(fixed_text)
        for index, run in enumerate(runs):
            if run[0][0] != " ":
                buggy = "".join(text + "\n" for sign, text in run if sign == "-")
                yield Change(fixed, lex("".join([*fixed_runs[:index], buggy, *fixed_runs[index + 1 :]])), fixed_text)


def _context(near: Sequence[Token]) -> int:
    """How many of these tokens, counted from the change, belong to its pattern: none beyond the statement's edge."""
    return next((count for count, token in enumerate(near, 1) if token.text in _STATEMENT_ENDS), len(near))
