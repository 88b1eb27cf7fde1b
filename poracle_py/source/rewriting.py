"""Changing the methods of a file, a lone method or a list of statements, while all other text stays as it is."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import count
from operator import itemgetter

from tree_sitter import Node

from poracle_py.source.declarations import METHODS, TYPES
from poracle_py.source.routines import ROUTINES, Routine
from poracle_py.source.syntax import Syntax

type Piece = str | Node | range
"""New text, or a node or range of bytes of the old text with the replacements inside it made."""

LONE_MEMBER = "$Lone"
_AS_MEMBER = (f"class {LONE_MEMBER} {{\n", "\n}")
_AS_BODY = (f"class {LONE_MEMBER} {{ {LONE_MEMBER}() {{\n", "\n} }")
# javac reads these as line ends, quotes and comment marks, and tree-sitter does not: the tree may be of other code.
_MISREAD = re.compile(r"\\u+00(?:0[adAD]|2[27afAF]|5[cC])|\r(?!\n)")
_TWO_WORDS = re.compile(rb"[\w$\x80-\xff]{2}")


class Rewrite:
    def __init__(self, code: str) -> None:
        self._syntax, self._wrapper = _parse(code)
        self._bytes = self._syntax.text.encode(errors="surrogatepass")
        self._replacements: list[tuple[int, int, Sequence[Piece]]] = []
        self.code = code
        self.newline = "\r\n" if "\r\n" in code else "\n"

    def routines(self, lines: Sequence[int] | None = None) -> Iterator[Routine]:
        """The outermost methods, constructors and initialisers that parse; only those on `lines`, counted from 1."""
        rows = None if lines is None else sorted(line - 1 + self._wrapper[0].count("\n") for line in lines)
        pending = [] if _MISREAD.search(self.code) else [self._syntax.root]
        while pending:
            node = pending.pop()
            if node.is_error or (rows is not None and not _is_on(node, rows)):
                continue
            if node.type not in ROUTINES:
                pending += reversed(node.named_children)
            elif not node.has_error and (routine := Routine.of(self._syntax, node)):
                yield routine

    def replace(self, old: Node | range, *pieces: Piece) -> None:
        """Replacements may nest. The old text among the pieces must lie within `old`."""
        self._replacements.append((*_bounds(old), pieces))

    def fresh_name(self, stem: str) -> str:
        """A name that the code does not mention, so it can neither clash with a variable nor hide a field in use."""
        name = next(name for number in count(1) if (name := f"{stem}{number}") not in self._words)
        self._words.add(name)
        return name

    def line_break(self, node: Node) -> str:
        """A line end, and the indentation of the line on which the node starts."""
        line = self._bytes[self._bytes.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte]
        return self.newline + line[: len(line) - len(line.lstrip(b" \t"))].decode()

    def result(self) -> str:
        if not self._replacements:
            return self.code
        self._replacements.sort(key=lambda found: (found[0], -found[1]))
        out: list[bytes] = []
        self._render(0, len(self._bytes), 0, out)
        joined = bytearray()
        for piece in out:
            # As when the brackets of `return(b)` go.
            joined += b" " + piece if _TWO_WORDS.fullmatch(joined[-1:] + piece[:1]) else piece
        text = joined.decode(errors="surrogatepass")
        return text[len(self._wrapper[0]) : len(text) - len(self._wrapper[1])]

    @cached_property
    def _words(self) -> set[str]:
        return set(re.findall(r"[\w$]+", self.code))

    def _render(self, start: int, end: int, first: int, out: list[bytes]) -> None:
        """Outer replacements sort before inner ones, so only those from `first` on can lie inside."""
        replacements = self._replacements
        while (first := bisect_left(replacements, start, first, key=itemgetter(0))) < len(replacements):
            begin, stop, pieces = replacements[first]
            first += 1
            if begin >= end:
                break
            if stop <= end:
                out.append(self._bytes[start:begin])
                for piece in pieces:
                    if isinstance(piece, str):
                        out.append(piece.encode(errors="surrogatepass"))
                    else:
                        self._render(*_bounds(piece), first, out)
                start = stop
        out.append(self._bytes[start:end])


@lru_cache(maxsize=4)
def _parse(code: str) -> tuple[Syntax, tuple[str, str]]:
    plain = Syntax(code)
    kinds = {node.type for node in plain.root.children}
    if not kinds.isdisjoint(TYPES) or (not kinds.isdisjoint(METHODS) and not plain.root.has_error):
        return plain, ("", "")
    for wrapper in (_AS_BODY, _AS_MEMBER):
        wrapped = Syntax(code.join(wrapper))
        if not wrapped.root.has_error:
            return wrapped, wrapper
    return plain, ("", "")


def _bounds(piece: Node | range) -> tuple[int, int]:
    return (piece.start, piece.stop) if isinstance(piece, range) else (piece.start_byte, piece.end_byte)


def _is_on(node: Node, rows: list[int]) -> bool:
    index = bisect_left(rows, node.start_point[0])
    return index < len(rows) and rows[index] <= node.end_point[0]
