"""Recognises JUnit's assertions in a test's syntax tree."""

from collections.abc import Collection
from dataclasses import dataclass

from tree_sitter import Node

from poracle_py.source.routines import parts
from poracle_py.source.syntax import Syntax, descendants

_UNARY = frozenset({"assertTrue", "assertFalse", "assertNull", "assertNotNull"})
_BINARY = {"assertEquals": "assertEquals", "assertArrayEquals": "assertEquals", "assertSame": "assertSame"}


@dataclass(frozen=True)
class Assertion:
    call: Node
    name: str
    actual: Node
    expected: Node | None = None
    delta: Node | None = None


def called(syntax: Syntax, node: Node) -> str:
    """The name of the method that a call, or a statement that is one, invokes."""
    call = parts(node)[0] if node.type == "expression_statement" else node
    return syntax.text_of(call.child_by_field_name("name")) if call.type == "method_invocation" else ""


def assertion_at(syntax: Syntax, call: Node, own_methods: Collection[str]) -> Assertion | None:
    """`own_methods` are the test class's, which may have JUnit's names and other meanings."""
    name = called(syntax, call) if call.type == "method_invocation" else ""
    if name not in _UNARY and name not in _BINARY:
        return None
    if name in own_methods and call.child_by_field_name("object") is None:
        return None
    arguments = parts(call.child_by_field_name("arguments"))
    needed = 1 if name in _UNARY else 2
    if len(arguments) > needed:
        if "org.junit.jupiter" in syntax.text:
            arguments = arguments[:-1] if _is_message(arguments[-1]) or needed == 1 else arguments
        elif len(arguments) > 3 or needed == 1 or _is_message(arguments[0]):
            arguments = arguments[1:]
    if not needed <= len(arguments) <= 2 * needed - 1:
        return None
    if needed == 1:
        return Assertion(call, name, arguments[0])
    expected, actual = arguments[:2]
    if is_constant(actual) and not is_constant(expected):
        expected, actual = actual, expected
    return Assertion(call, _BINARY[name], actual, expected, arguments[2] if len(arguments) == 3 else None)


def is_constant(node: Node) -> bool:
    """Whether it is made of literals and upper-case names, perhaps boxed."""
    names = (found for found in descendants(node) if found.type == "identifier")
    return all((name.text or b"")[:1].isupper() for name in names)


def _is_message(node: Node) -> bool:
    if node.type == "binary_expression":
        return any(found.type == "string_literal" for found in descendants(node))
    named = node.type == "identifier" and (node.text or b"").lower().endswith((b"msg", b"message"))
    return named or node.type in ("string_literal", "lambda_expression")


def expects_exception(syntax: Syntax, statement: Node) -> Node | None:
    """The `fail` that ends a `try` whose `catch` is the wanted outcome."""
    if statement.type != "try_statement" or not any(child.type == "catch_clause" for child in statement.children):
        return None
    last = parts(statement.child_by_field_name("body"))[-1:]
    return last[0] if last and called(syntax, last[0]) == "fail" else None
