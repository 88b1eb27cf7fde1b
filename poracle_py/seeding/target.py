"""The code that bugs are seeded into: where they may go, and which variables are in scope there."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from poracle_py.errors import PoracleError
from poracle_py.seeding.bug import SeededBug
from poracle_py.source.declarations import METHODS, TYPES
from poracle_py.source.syntax import Syntax, descendants, outermost

LONGEST_SOURCE = 2_000_000
_OPEN, _CLOSE = "class Seeded {\n", "\n}"
_BODIES = frozenset({"block", "constructor_body"})
_DECLARATIONS = frozenset(
    {"variable_declarator", "formal_parameter", "catch_formal_parameter", "enhanced_for_statement", "resource"}
)


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    start: int
    end: int
    """It is in scope from `start` to `end`."""


class Target:
    """A file, lone methods, or a fragment that parses as neither and is then all taken for a method's body."""

    def __init__(self, source: str, lines: Collection[int] | None = None) -> None:
        if len(source) > LONGEST_SOURCE:
            raise PoracleError(f"A source to seed bugs into may have {LONGEST_SOURCE:,} characters at most.")
        self.source, self._lines = source, lines
        self.syntax, self._shift = Syntax(source), 0
        self.is_fragment = not any(node.type in TYPES for node in self.syntax.root.children)
        if self.is_fragment and _holds_methods(wrapped := Syntax(_OPEN + source + _CLOSE)):
            self.syntax, self._shift, self.is_fragment = wrapped, len(_OPEN), False
        self._line_starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", source))]
        self.bodies = [self.syntax.root] if self.is_fragment else list(outermost(self.syntax.root, _BODIES))
        self._spans = [(0, len(source))] if self.is_fragment else [self.span(body) for body in self.bodies]

    def span(self, node: Node) -> tuple[int, int]:
        start, end = self.syntax.span(node)
        return start - self._shift, end - self._shift

    def line_of(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def admits(self, start: int, end: int) -> bool:
        """Whether this stretch is inside a body, and starts on one of the lines that were asked for."""
        return (self._lines is None or self.line_of(start) in self._lines) and self._body(start, end) is not None

    def is_near(self, position: int, distance: int) -> bool:
        """Whether one of the lines that were asked for is this one, or at most `distance` after it."""
        line = self.line_of(position)
        return self._lines is None or any(line + step in self._lines for step in range(distance + 1))

    def bugs(self, edits: Iterable[tuple[int, int, str, str]]) -> Iterator[SeededBug]:
        """Those edits (start, end, new text, pattern) that leave the code well formed, each result once."""
        seen = set()
        for start, end, new, pattern in edits:
            first, last = self._body(start, end) or (0, len(self.source))
            body = self.source[first:start] + new + self.source[end:last]
            key = first, hash("".join(body.split()))
            if key in seen or new.split() == self.source[start:end].split():
                continue
            seen.add(key)
            if self.is_fragment or not Syntax(f"{_OPEN}Seeded() {body}{_CLOSE}").root.has_error:
                yield SeededBug(self.source, start, end, new, self.line_of(start), pattern, self._in_message(start))

    def variables_at(self, position: int) -> dict[str, str]:
        """Each with its declared type."""
        return {found.name: found.type for found in self._variables if found.start <= position < found.end}

    def undeclared(self, names: Iterable[str]) -> list[str]:
        declared = {found.name for found in self._variables}
        return [name for name in names if name not in declared]

    @cached_property
    def _variables(self) -> list[Variable]:
        """Fields come first, so that the variables that hide them win."""
        declared = (node for node in descendants(self.syntax.root) if node.type in _DECLARATIONS)
        return sorted(filter(None, map(self._variable, declared)), key=lambda found: found.start)

    def _variable(self, node: Node) -> Variable | None:
        name = node.child_by_field_name("name")
        statement = node.parent if node.type == "variable_declarator" else node
        if name is None or statement is None or statement.parent is None:
            return None
        owner: Node | None = statement if node.type == "enhanced_for_statement" else statement.parent
        while owner and owner.type in ("formal_parameters", "resource_specification"):
            owner = owner.parent
        start, end = self.span(owner or statement)
        if statement.type == "local_variable_declaration":
            start = self.span(node)[1]
        parts = statement.child_by_field_name("type"), node.child_by_field_name("dimensions")
        declared = "".join("".join(map(self.syntax.text_of, parts)).split())
        return Variable(self.syntax.text_of(name), declared, start, end)

    def _in_message(self, position: int) -> bool:
        return any(start < position < end for start, end in self._messages)

    @cached_property
    def _messages(self) -> list[tuple[int, int]]:
        throws = (node for body in self.bodies for node in descendants(body) if node.type == "throw_statement")
        arguments = (thrown.child_by_field_name("arguments") for node in throws for thrown in node.named_children)
        return [self.span(node) for node in arguments if node]

    def _body(self, start: int, end: int) -> tuple[int, int] | None:
        index = bisect_right(self._spans, start, key=lambda span: span[0]) - 1
        return self._spans[index] if index >= 0 and end <= self._spans[index][1] else None


def _holds_methods(syntax: Syntax) -> bool:
    whole = not syntax.root.has_error and syntax.root.child_count == 1
    return whole and any(node.type in METHODS for node in syntax.root.children[0].children[-1].children)
