"""Text as lines, and which lines two texts differ in."""

import re
from collections import defaultdict
from functools import cached_property, lru_cache

from poracle_py.patches.patch import FileChange

BOM = "\ufeff"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def split_lines(text: str) -> list[str]:
    """Lines with their ends. As in a diff only a line feed ends one, whereas `splitlines` breaks at form feeds too."""
    *lines, last = text.split("\n")
    return [line + "\n" for line in lines] + ([last] if last else [])


def squeeze(line: str) -> str:
    return "".join(line.split())


def loose(line: str) -> str:
    """What is left to match on when whitespace differs, or a tool wrote the patch in another encoding."""
    return squeeze(line if line.isascii() else _NOT_ASCII.sub("?", line.removeprefix(BOM).replace("\xa0", " ")))


def newline_of(text: str) -> str:
    return "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def with_newlines_of(model: str, text: str) -> str:
    return text.replace("\r\n", "\n").replace("\n", newline_of(model))


class Lines:
    """One file, split and indexed once for all the patches that touch it."""

    def __init__(self, text: str) -> None:
        self.raw = split_lines(text)
        self.newline = newline_of(text)

    @cached_property
    def keys(self) -> list[str]:
        return [loose(line) for line in self.raw]

    @cached_property
    def squeezed(self) -> list[str]:
        return [squeeze(line) for line in self.raw]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for number, key in enumerate(self.keys):
            places[key].append(number)
        return dict(places)

    def find(self, keys: list[str]) -> list[int]:
        """Every index at which these loose lines follow one another."""
        places = [self._places.get(key, []) for key in keys]
        rarest = min(range(len(keys)), key=lambda index: len(places[index]))
        starts = (place - rarest for place in places[rarest] if place >= rarest)
        return [start for start in starts if self.keys[start : start + len(keys)] == keys]


@lru_cache(maxsize=64)
def lines_of(text: str) -> Lines:
    return Lines(text)


def changed_lines(change: FileChange) -> tuple[frozenset[int], frozenset[int]]:
    """The lines, counted from 1, removed from `before` and added in `after`. Whitespace and blank lines are ignored."""
    from rapidfuzz.distance import Indel

    before = lines_of(change.before or "").squeezed
    after = [squeeze(line) for line in (change.after or "").split("\n")]
    before_numbers = [number for number, line in enumerate(before, 1) if line]
    after_numbers = [number for number, line in enumerate(after, 1) if line]
    edits = Indel.editops(list(filter(None, before)), list(filter(None, after)))
    return (
        frozenset(before_numbers[edit.src_pos] for edit in edits if edit.tag == "delete"),
        frozenset(after_numbers[edit.dest_pos] for edit in edits if edit.tag == "insert"),
    )
