"""A method, constructor or initialiser, with its nodes at hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from tree_sitter import Node

from poracle_py.source.declarations import METHODS
from poracle_py.source.syntax import Syntax

# A block that no method holds is an initialiser, or the body of a lambda in a field.
ROUTINES = METHODS | {"compact_constructor_declaration", "block"}
SEQUENCES = frozenset({"block", "constructor_body", "switch_block_statement_group"})
LOOPS = frozenset({"for_statement", "enhanced_for_statement", "while_statement", "do_statement"})
DEEPEST = 200
"""Levels of the syntax tree. What works on a routine may recurse."""
MOST_NODES = 30_000
"""About 3,000 lines, which is near what the JVM allows a method. What works on a routine may take quadratic time."""


@dataclass(frozen=True, eq=False)
class Routine:
    syntax: Syntax
    top: Node
    parents: dict[Node, Node]
    """`Node.parent` searches from the root each time."""
    by_type: dict[str, list[Node]]

    @classmethod
    def of(cls, syntax: Syntax, top: Node) -> Self | None:
        """None if it is too deep or too large."""
        parents: dict[Node, Node] = {}
        by_type: dict[str, list[Node]] = {}
        pending = [(top, 0)]
        while pending:
            node, depth = pending.pop()
            if depth > DEEPEST or len(parents) > MOST_NODES:
                return None
            by_type.setdefault(node.type, []).append(node)
            for child in reversed(node.named_children):
                parents[child] = node
                pending.append((child, depth + 1))
        return cls(syntax, top, parents, by_type)

    def find(self, *types: str, within: Node | None = None) -> list[Node]:
        """The nodes of these types, in the order of the text."""
        found = [node for kind in types for node in self.by_type.get(kind, ()) if not within or holds(within, node)]
        return sorted(found, key=lambda node: node.start_byte) if len(types) > 1 else found

    def ancestors(self, node: Node) -> Iterator[Node]:
        while parent := self.parents.get(node):
            yield (node := parent)

    def text(self, node: Node | None) -> str:
        return self.syntax.text_of(node)

    def binds_patterns(self, node: Node) -> bool:
        """The scope of a pattern's variable follows the flow of control, which a rewrite may change."""
        tests = self.find("instanceof_expression", within=node)
        return any(test.child_by_field_name("name") or test.child_by_field_name("pattern") for test in tests)


def parts(node: Node | None) -> list[Node]:
    """The named children without comments: a call's arguments, a block's statements and the like."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires."""
    child = node.child_by_field_name(name)
    assert child is not None, f"{node.type} has no {name}"
    return child


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def unbracketed(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    return node


def statements_of(sequence: Node) -> list[Node]:
    """With the empty ones, which count for reachability."""
    return [
        child
        for child in sequence.children
        if child.type == ";" or (child.is_named and not child.is_extra and child.type != "switch_label")
    ]
