"""Exchanges neighbouring statements that cannot affect each other."""

from tree_sitter import Node

from poracle_py.source.rewriting import Rewrite
from poracle_py.source.routines import SEQUENCES, Routine, field, parts, statements_of, unbracketed
from poracle_py.source.syntax import PRIMITIVES, descendants
from poracle_py.source.variables import variables_of

_SIMPLE = frozenset({"local_variable_declaration", "expression_statement"})
_OPERATIONS = frozenset(f"{kind}_expression" for kind in ("parenthesized", "unary", "binary", "ternary"))


def permute_statements(rewrite: Rewrite, routine: Routine) -> int:
    sites = 0
    for sequence in routine.find(*SEQUENCES):
        statements = statements_of(sequence)
        while len(statements) > 1:
            second, first = statements.pop(), statements[-1]
            if are_independent(routine, first, second):
                between = range(first.end_byte, second.start_byte)
                rewrite.replace(range(first.start_byte, second.end_byte), second, between, first)
                statements.pop()
                sites += 1
    return sites


def are_independent(routine: Routine, first: Node, second: Node) -> bool:
    """One must be inert: it only computes locals and cannot throw. The other may do anything but touch those."""
    if not {first.type, second.type} <= _SIMPLE:
        return False
    inert = [statement for statement in (first, second) if _is_inert(routine, statement)]
    if not inert:
        return False
    # If the other throws, a handler could see whether the assignment was made.
    assigns = len(inert) == 1 and inert[0].type == "expression_statement"
    if assigns and any(node.type.startswith("try") for node in routine.ancestors(first)):
        return False
    (mentioned, written), (other_mentioned, other_written) = _names(routine, first), _names(routine, second)
    return written.isdisjoint(other_mentioned) and other_written.isdisjoint(mentioned)


def _names(routine: Routine, statement: Node) -> tuple[set[str], set[str]]:
    """Those mentioned, and those declared or assigned. By name, since a moved declaration could hide a field."""
    mentioned, written = set(), set()
    for node in descendants(statement):
        if node.type in ("identifier", "type_identifier"):
            mentioned.add(routine.text(node))
        elif node.type in ("variable_declarator", "assignment_expression", "update_expression"):
            written.add(routine.text(unbracketed(parts(node)[0])))
    return mentioned, written


def _is_inert(routine: Routine, statement: Node) -> bool:
    type_of = variables_of(routine).type_of
    if statement.type == "local_variable_declaration":
        return all(
            _is_plain_value(routine, value, type_of(field(declarator, "name")))
            for declarator in statement.children_by_field_name("declarator")
            if (value := declarator.child_by_field_name("value"))
        )
    expression = parts(statement)[0]
    if expression.type not in ("assignment_expression", "update_expression"):
        return False
    target = type_of(parts(expression)[0])
    if expression.type == "update_expression":
        return target in PRIMITIVES
    operator = field(expression, "operator").type
    cannot_throw = bool(target) if operator == "=" else target in PRIMITIVES and operator not in ("/=", "%=")
    return cannot_throw and _is_plain_value(routine, field(expression, "right"), target)


def _is_plain_value(routine: Routine, value: Node, target: str) -> bool:
    value = unbracketed(value)
    copies = value.type in ("null_literal", "string_literal") or variables_of(routine).meant_by(value) is not None
    # Copying a reference into a primitive unboxes it, which throws on null.
    return (copies and target not in PRIMITIVES) or _is_arithmetic(routine, value)


def _is_arithmetic(routine: Routine, node: Node) -> bool:
    if node.type == "identifier":
        return variables_of(routine).type_of(node) in PRIMITIVES
    if node.type == "cast_expression":
        return routine.text(field(node, "type")) in PRIMITIVES and _is_arithmetic(routine, field(node, "value"))
    if node.type == "binary_expression" and field(node, "operator").type in ("/", "%"):
        divisor = field(node, "right")
        is_nonzero = divisor.type == "decimal_integer_literal" and not routine.text(divisor).startswith("0")
        if not (is_nonzero or divisor.type == "decimal_floating_point_literal"):
            return False
    if node.type in _OPERATIONS:
        return all(_is_arithmetic(routine, part) for part in parts(node))
    return node.type.endswith(("integer_literal", "point_literal", "character_literal", "true", "false"))
