"""A JUnit test as the oracle reads one: its statements, with each assertion reduced to the calls that it checks."""

from textwrap import dedent

from tree_sitter import Node

from poracle_py.source.syntax import Syntax, descendants, tokens

_CALLS = ("method_invocation", "object_creation_expression")
_EXPECTS_EXCEPTION = frozenset({"catch", "fail", "expect", "assertThrows", "assertThatThrownBy"})


def without_assertions(test_method: str) -> str | None:
    """None for a test that may expect an exception, whose passing does not say that nothing was thrown."""
    syntax = Syntax(test_method)
    declaration = syntax.root.children[0]
    body = declaration.child_by_field_name("body")
    if body is None or "expected" in tokens(syntax.text_of(declaration.children[0])):
        return None
    if not _EXPECTS_EXCEPTION.isdisjoint(tokens(test_method)):
        return None
    pieces, done = [], syntax.span(body)[0] + 1
    for node in descendants(body):
        start, end = syntax.span(node)
        if node.type == "expression_statement" and start >= done and _is_assertion(syntax, node.children[0]):
            calls = [f"{syntax.text_of(call)};" for call in _checked_calls(syntax, node.children[0])]
            is_alone = node.parent is not None and node.parent.type != "block"
            pieces += [test_method[done:start], f"{{ {' '.join(calls)} }}" if is_alone else " ".join(calls)]
            done = end
    text = "".join(pieces) + test_method[done : syntax.span(body)[1] - 1]
    return dedent("\n".join(line.rstrip() for line in text.splitlines() if line.strip()))


def _is_assertion(syntax: Syntax, node: Node) -> bool:
    return node.type == "method_invocation" and syntax.text_of(node.child_by_field_name("name")).startswith("assert")


def _checked_calls(syntax: Syntax, assertion: Node) -> list[Node]:
    calls, pending = [], [assertion]
    while pending:
        node = pending.pop()
        if node.type in _CALLS and not _is_assertion(syntax, node):
            calls.append(node)
        else:
            pending += reversed(node.named_children)
    return calls
