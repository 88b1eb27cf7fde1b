"""The classic mutation operators, which know Java's syntax and nothing of real bugs."""

import random
import re
from collections.abc import Collection, Iterator

from tree_sitter import Node

from poracle_py.seeding.bug import SeededBug
from poracle_py.seeding.target import Target
from poracle_py.source.syntax import descendants

_FAMILIES = {
    "relational": ("<", "<=", ">", ">=", "==", "!="),
    "arithmetic": ("+", "-", "*", "/", "%"),
    "logical": ("&&", "||"),
    "bitwise": ("&", "|", "^"),
    "shift": ("<<", ">>", ">>>"),
    "assignment": ("+=", "-=", "*=", "/="),
    "increment": ("++", "--"),
}
_FAMILY_OF = {operator: family for family, operators in _FAMILIES.items() for operator in operators}
_OPERATIONS = frozenset({"binary_expression", "assignment_expression", "update_expression"})
_BRANCHING = frozenset({"if_statement", "while_statement", "do_statement", "for_statement", "ternary_expression"})
_DELETABLE = frozenset({"expression_statement", "break_statement", "continue_statement", "throw_statement"})
_NUMBERS = frozenset({"decimal_integer_literal", "decimal_floating_point_literal"})
_PLAIN_NUMBER = re.compile(r"(0|[1-9]\d{0,8})((?:\.\d*)?[lLfFdD]?)")


def mutate(source: str, *, lines: Collection[int] | None = None, seed: int = 1) -> Iterator[SeededBug]:
    """Every mutant of a Java file or method, in an order that `seed` decides. `lines` counts from 1."""
    target = Target(source, lines)
    edits = [
        (*span, new, operator)
        for body in target.bodies
        for node in descendants(body)
        for place, new, operator in _mutations(node, target)
        if target.admits(*(span := target.span(place)))
    ]
    random.Random(seed).shuffle(edits)
    return target.bugs(edits)


def _mutations(node: Node, target: Target) -> Iterator[tuple[Node, str, str]]:
    text_of, field = target.syntax.text_of, node.child_by_field_name
    if node.type in _OPERATIONS:
        yield from _other_operations(node, target)
    elif node.type in _BRANCHING and (condition := field("condition")):
        if condition.type == "parenthesized_expression" and condition.named_child_count == 1:
            condition = condition.named_children[0]
        if condition.type not in ("binary_expression", "unary_expression"):
            simple = condition.type in ("identifier", "method_invocation", "field_access")
            yield condition, f"!{text_of(condition)}" if simple else f"!({text_of(condition)})", "negated condition"
        if node.type in ("if_statement", "ternary_expression"):
            yield from ((condition, value, "constant condition") for value in ("true", "false"))
    elif node.type == "unary_expression" and text_of(field("operator")) != "+":
        yield node, text_of(field("operand")), "unary operator removed"
    elif node.type in ("true", "false"):
        yield node, "false" if node.type == "true" else "true", "boolean flipped"
    elif node.type in _NUMBERS and (number := _PLAIN_NUMBER.fullmatch(text_of(node))):
        value = int(number[1])
        for other in sorted({0, value + 1, max(value - 1, 0)} - {value}):
            yield node, f"{other}{number[2]}", "constant changed"
    elif node.type in _DELETABLE:
        yield node, "" if node.parent and node.parent.type.endswith(("block", "body", "group")) else "{}", "deletion"


def _other_operations(node: Node, target: Target) -> Iterator[tuple[Node, str, str]]:
    operator = next((child for child in node.children if child.type in _FAMILY_OF), None)
    operands = [child for child in node.named_children if not child.is_extra]
    types = {operand.type for operand in operands}
    if operator is None or "string_literal" in types:
        return
    family = _FAMILY_OF[operator.type]
    for other in ("==", "!=") if "null_literal" in types else _FAMILIES[family]:
        if other != operator.type:
            yield operator, other, f"{family} operator replaced"
    if family == "logical":
        yield from ((node, target.syntax.text_of(operand), "operand dropped") for operand in operands)
