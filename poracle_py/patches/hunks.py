"""Finds the one place in a file where each hunk belongs, and makes its change there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from poracle_py.errors import InvalidPatch
from poracle_py.patches.diff_parser import Hunk
from poracle_py.patches.draft import quote
from poracle_py.patches.lines import BOM, Lines, lines_of, loose

MAX_FUZZ = 2
"""How many context lines may differ at each end of a hunk, as in GNU patch."""


@dataclass(frozen=True)
class _Placed:
    hunk: Hunk
    start: int
    """The index in the file of the hunk's first line, even if fuzz ignored that line."""


def apply_hunks(text: str, hunks: Sequence[Hunk], name: str, note: Callable[[str], None]) -> str:
    file = lines_of(text)
    placed = []
    drift = 0
    for hunk in hunks:
        if any(line[0] != " " for line in hunk.lines):
            start = _locate(file, hunk, drift, name, note)
            drift = drift if hunk.start is None else start - hunk.start
            placed.append(_Placed(hunk, start))
    return _splice(file, placed, name)


def _locate(file: Lines, hunk: Hunk, drift: int, name: str, note: Callable[[str], None]) -> int:
    old = hunk.side("-")
    keys = [loose(line) for line in old]
    title = f"The hunk {quote(hunk.header)}"
    if not old:
        if not file.raw:
            return 0
        if hunk.start is None or not 0 <= hunk.start + drift <= len(file.raw):
            raise InvalidPatch(f"{title} has no context, and names no line of {name}.")
        return hunk.start + drift
    if starts := file.find(keys):
        return _choose(file, hunk, starts, drift, name)
    # Before fuzz, which would let a reversed deletion in as a second copy of the lines.
    new_keys = [loose(line) for line in hunk.side("+")]
    if any(new_keys) and file.find(new_keys):
        raise InvalidPatch(f"{title} is reversed or already applied: {name} has its new lines and not its old ones.")
    for front, back in _fuzz(hunk):
        kept = keys[front : len(keys) - back]
        if _is_distinctive(kept) and (starts := file.find(kept)):
            start = _choose(file, hunk, [start - front for start in starts], drift, name)
            note(f"{title} was applied at line {start + front + 1} of {name}, though its outer context differs.")
            return start
    raise InvalidPatch(f"{title} does not fit {name}: {_mismatch(file, old, keys)}.")


def _fuzz(hunk: Hunk) -> list[tuple[int, int]]:
    """How many lines to ignore at the front and at the back, least first. The line next to a change always counts."""
    changes = [index for index, line in enumerate(hunk.lines) if line[0] != " "]
    fronts = range(min(MAX_FUZZ, max(changes[0] - 1, 0)) + 1)
    backs = range(min(MAX_FUZZ, max(len(hunk.lines) - changes[-1] - 2, 0)) + 1)
    return sorted(((front, back) for front in fronts for back in backs), key=sum)[1:]


def _is_distinctive(keys: list[str]) -> bool:
    return any(character.isalnum() for key in keys for character in key)


def _choose(file: Lines, hunk: Hunk, starts: list[int], drift: int, name: str) -> int:
    if len(starts) == 1:
        return starts[0]
    if hunk.start is not None:
        for stated in (hunk.start + drift, hunk.start):
            if stated in starts:
                return stated
    old = hunk.side("-")
    exact = [start for start in starts if [line.rstrip("\r\n") for line in file.raw[start : start + len(old)]] == old]
    if len(exact) == 1:
        return exact[0]
    raise InvalidPatch(
        f"The hunk {quote(hunk.header)} is ambiguous: it fits {name} at lines {starts[0] + 1} and {starts[1] + 1}, "
        "and not at a line that it names."
    )


def _mismatch(file: Lines, old: list[str], keys: list[str]) -> str:
    for line, key in zip(old, keys, strict=True):
        if key and not file.find([key]):
            return f"there is no line {quote(line)}"
    first = next((line for line, key in zip(old, keys, strict=True) if key), "")
    return f"the lines from {quote(first)} on do not follow one another there"


def _runs(placed: _Placed) -> Iterator[tuple[int, int, list[str], Hunk]]:
    """Each run of changed lines: the range that it removes, and what it adds."""
    at = placed.start
    for is_context, group in groupby(placed.hunk.lines, key=lambda line: line[0] == " "):
        lines = list(group)
        end = at + sum(line[0] != "+" for line in lines)
        if not is_context:
            yield at, end, [line[1:] for line in lines if line[0] == "+"], placed.hunk
        at = end


def _splice(file: Lines, placed: list[_Placed], name: str) -> str:
    """Context is copied from the file, never from the patch, so the file's other bytes stay as they are."""
    result: list[str] = []
    done = 0
    for start, end, added, hunk in sorted((run for one in placed for run in _runs(one)), key=lambda run: run[:2]):
        if start < done:
            raise InvalidPatch(f"The hunk {quote(hunk.header)} overlaps another one in {name}.")
        result += file.raw[done:start]
        if added and result and not result[-1].endswith("\n"):
            result[-1] += file.newline
        result += [line + file.newline for line in added]
        if added and end == len(file.raw):
            # A diff that is silent about the last newline leaves it as it is.
            stays_open = end > 0 and not file.raw[-1].endswith("\n") and not hunk.old_unterminated
            if hunk.new_unterminated or stays_open:
                result[-1] = added[-1]
        done = end
    text = "".join(result + file.raw[done:])
    return text if file.raw and file.raw[0].startswith(BOM) else text.removeprefix(BOM)
