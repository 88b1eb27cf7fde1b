"""Writes a `switch` statement as a chain of `if` and `else`."""

import re
from dataclasses import dataclass
from itertools import pairwise

from tree_sitter import Node

from poracle_py.source.declarations import TYPES
from poracle_py.source.flow import completes, jumps_to
from poracle_py.source.rewriting import Piece, Rewrite
from poracle_py.source.routines import SEQUENCES, Routine, field, holds, parts, statements_of, unbracketed
from poracle_py.source.syntax import PRIMITIVES
from poracle_py.source.variables import variables_of

_INTEGRAL = frozenset({"byte", "char", "short", "int", "Byte", "Character", "Short", "Integer"})
_STRING = "java.lang.String"
_LONGEST_FALL = 8


@dataclass(frozen=True)
class _Case:
    values: list[Node] | None
    """None for the default, with any labels that share its statements."""
    statements: list[Node]


def convert_switches(rewrite: Rewrite, routine: Routine) -> int:
    return sum(_convert(rewrite, routine, switch) for switch in routine.find("switch_expression"))


def _convert(rewrite: Rewrite, routine: Routine, switch: Node) -> bool:
    if not _is_statement(routine, switch) or _shares_declarations(routine, switch):
        return False
    cases, selector = _cases(routine, switch), unbracketed(field(switch, "condition"))
    values = [value for case in cases for value in case.values or ()]
    kind = _selector_type(routine, selector, values)
    if not values or kind is None:
        return False

    newline = rewrite.line_break(switch)
    pieces: list[Piece] = []
    subject: Piece = selector
    # No branch runs before the last comparison, so a local cannot change between them.
    declared = variables_of(routine).type_of(selector)
    if not declared or (kind == "int" and declared not in PRIMITIVES):
        subject = rewrite.fresh_name("selector")
        pieces += [f"{kind} {subject} = ", selector, ";", newline]
    needs_braces = bool(pieces) or routine.parents[switch].type not in SEQUENCES

    closing = {jump for case in cases if (jump := _closing_break(case.statements))}
    breaks = jumps_to(routine, switch, "break")
    label = rewrite.fresh_name("cases") if set(breaks) - closing else None
    for jump in breaks:
        rewrite.replace(jump, "" if jump in closing else f"break {label};")
    if label:
        pieces.append(f"{label}: ")

    for index, case in enumerate(sorted(cases, key=lambda case: case.values is None)):
        pieces.append(" else " if index else "")
        if case.values:
            tests = [piece for value in case.values for piece in (" || ", *_comparison(kind, subject, value))]
            pieces += ["if (", *tests[1:], ") "]
        kept = [statement for statement in case.statements if statement not in closing]
        pieces += ["{", *(piece for statement in kept for piece in (newline + "    ", statement)), newline, "}"]
    rewrite.replace(switch, *(["{", newline, *pieces, newline, "}"] if needs_braces else pieces))
    return True


def _is_statement(routine: Routine, switch: Node) -> bool:
    parent = routine.parents[switch]
    bodies = (parent.child_by_field_name(role) for role in ("body", "consequence", "alternative"))
    in_statement = parent.type.endswith("_statement") and (parent.type == "labeled_statement" or switch in bodies)
    return parent.type in SEQUENCES or in_statement


def _shares_declarations(routine: Routine, switch: Node) -> bool:
    """What one case declares is in scope in the next, and would not be in the next branch."""
    if routine.find(*TYPES, within=switch) or routine.binds_patterns(switch):
        return True
    for variable in variables_of(routine).all:
        group = routine.parents.get(variable.declaration)
        is_shared = group is not None and group.type == "switch_block_statement_group" and holds(switch, group)
        if group and is_shared and not (variable.certain and all(holds(group, use) for use in variable.uses)):
            return True
    return False


def _cases(routine: Routine, switch: Node) -> list[_Case]:
    """Each with the statements that it falls through to. Empty if the switch cannot be converted."""
    groups = parts(field(switch, "body"))
    cases: list[_Case] = []
    labels: list[Node] = []
    for index, group in enumerate(groups):
        labels += [part for part in parts(group) if part.type == "switch_label"]
        statements = statements_of(group)
        if not statements and index + 1 < len(groups):
            continue
        falls = [later for later in groups[index:] if statements_of(later)] if group.type != "switch_rule" else []
        for count, (current, following) in enumerate(pairwise(falls)):
            goes_on = completes(routine, current)
            if goes_on is False:
                break
            # The statements are copied, which must not multiply.
            if goes_on is None or count == _LONGEST_FALL or routine.find("switch_expression", within=following):
                return []
            statements += statements_of(following)
        values = [value for label in labels for value in parts(label)]
        if any(value.type in ("pattern", "null_literal", "guard") for value in values):
            return []
        cases.append(_Case(values if all(parts(label) for label in labels) else None, statements))
        labels = []
    return cases


def _selector_type(routine: Routine, selector: Node, values: list[Node]) -> str | None:
    """`int`, the string class or an enum, from a local's declaration or else from a literal among the labels."""
    declared = variables_of(routine).type_of(selector).removeprefix("java.lang.")
    literals = {unbracketed(value).type for value in values}
    if declared in _INTEGRAL or any(kind.endswith(("integer_literal", "character_literal")) for kind in literals):
        return "int"
    if declared == "String" or "string_literal" in literals:
        return _STRING
    is_enum = declared != "var" and re.fullmatch(r"[\w$.]+", declared) and literals == {"identifier"}
    # `Colour.RED` must reach the enum: neither a type variable nor a local of that name.
    names = {variable.name for variable in variables_of(routine).all}
    if is_enum and len(declared) > 1 and declared.partition(".")[0] not in names:
        return None if re.search(rf"[<,]\s*{re.escape(declared)}\s+extends\b", routine.syntax.text) else declared
    return None


def _comparison(kind: str, subject: Piece, value: Node) -> list[Piece]:
    if kind == "int":
        is_compound = value.type in ("binary_expression", "ternary_expression")
        return [subject, " == (", value, ")"] if is_compound else [subject, " == ", value]
    # Like the switch, and unlike `==`, this throws on null.
    return [subject, ".equals(" if kind == _STRING else f".equals({kind}.", value, ")"]


def _closing_break(statements: list[Node]) -> Node | None:
    while statements and statements[-1].type == "block":
        statements = statements_of(statements[-1])
    last = statements[-1] if statements else None
    return last if last and last.type == "break_statement" and not parts(last) else None
