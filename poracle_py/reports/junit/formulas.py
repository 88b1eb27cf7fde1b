"""Finds the methods of a harness's Java helper whose results no patch can influence.

The test need not ask about those. Whatever is not understood here counts as open to influence.
"""

from functools import cache

from tree_sitter import Node

from poracle_py.source.syntax import Syntax, descendants, tokens

_JDK = ("Math", "StrictMath", "Double", "Float")
_OPEN = ("object_creation_expression", "lambda_expression", "method_reference", "class_literal", "super", "native")
_DECLARING = ("variable_declarator", "formal_parameter", "enhanced_for_statement")
_WRITING = ("assignment_expression", "update_expression")
_BUILDING = ("constructor_declaration", "field_declaration", "block")


@cache
def formulas_in(source: str, class_name: str) -> frozenset[str]:
    """The methods that change nothing, and depend only on their arguments and on those of the constructor."""
    classes = (node for node in Syntax(source).root.children if node.type == "class_declaration")
    own = next((node for node in classes if _name(node) == class_name), None)
    body = own and own.child_by_field_name("body")
    if own is None or body is None or own.has_error or own.child_by_field_name("superclass"):
        return frozenset()
    members = body.named_children
    fields = {
        _name(declarator): member for member in members for declarator in member.children_by_field_name("declarator")
    }
    shared = {name for name, field in fields.items() if "static" in _modifiers(field)}
    if not all(_uses_only(one, {*fields, class_name}, shared) for one in members if one.type in _BUILDING):
        return frozenset()
    later = [node for one in members if one.type not in _BUILDING for node in descendants(one)]
    fixed = {name for name, field in fields.items() if _is_fixed(name, field, later)}
    methods = [one for one in members if one.type == "method_declaration"]
    found = set(map(_name, methods))
    while True:
        others = {_name(one) for one in methods if not _uses_only(one, fixed | found, fields.keys() - fixed)}
        if found.isdisjoint(others):
            return frozenset(found)
        found -= others


def _is_fixed(name: str, field: Node, later: list[Node]) -> bool:
    """Whether only a constructor can set it or its elements."""
    words = tokens(_text(field))
    is_array = "[" in words
    if words.count("[") > 1 or not _modifiers(field) & ({"private"} if is_array else {"private", "final"}):
        return False
    return all(_is_read(node, is_array) for node in later if node.type == "identifier" and _text(node) == name)


def _is_read(node: Node, is_array: bool) -> bool:
    """An array that is used as a whole may be changed under another name."""
    while (parent := node.parent) and parent.type in ("field_access", "array_access", "parenthesized_expression"):
        if parent.child_by_field_name("index") == node:
            return not is_array
        is_array = is_array and node not in (parent.child_by_field_name("array"), parent.child_by_field_name("object"))
        node = parent
    if is_array or parent is None or parent.type == "update_expression":
        return False
    return parent.type != "assignment_expression" or parent.child_by_field_name("left") != node


def _uses_only(member: Node, known: set[str], barred: set[str]) -> bool:
    nodes = list(descendants(member))
    declared = {_name(node) for node in nodes if node.type in _DECLARING}
    allowed = {*known, *declared, *_JDK, "length"} - barred
    for node in nodes:
        owner = node.parent and node.parent.child_by_field_name("object")
        is_of_jdk = _text(owner) in _JDK and _text(node) != "random"
        if node.type in _OPEN or (node.type == "identifier" and not is_of_jdk and _text(node) not in allowed):
            return False
        if node.type == "type_identifier" and _text(node) != "String":
            return False  # An object may be the subject's, and `+` calls its `toString`.
        if node.type == "method_invocation" and _text(node.child_by_field_name("object")) not in ("", "this", *_JDK):
            return False
        if node.type in _WRITING and member.type not in _BUILDING and node.named_children[0].type != "identifier":
            return False
    return True


def _modifiers(member: Node) -> set[str]:
    return {word.type for child in member.children if child.type == "modifiers" for word in child.children}


def _name(node: Node) -> str:
    return _text(node.child_by_field_name("name"))


def _text(node: Node | None) -> str:
    return node.text.decode(errors="surrogatepass") if node and node.text else ""
