"""Writes `while` as `for`, and `for` as `while`."""

from tree_sitter import Node

from poracle_py.source.declarations import TYPES
from poracle_py.source.flow import completes, jumps_to
from poracle_py.source.rewriting import Piece, Rewrite
from poracle_py.source.routines import Routine, field, holds, parts
from poracle_py.source.variables import variables_of


def exchange_loops(rewrite: Rewrite, routine: Routine) -> int:
    whiles = routine.find("while_statement")
    for loop in whiles:
        condition = field(loop, "condition")
        rewrite.replace(range(loop.start_byte, condition.end_byte), "for (; ", parts(condition)[0], "; )")
    return len(whiles) + write_as_while(rewrite, routine)


def write_as_while(rewrite: Rewrite, routine: Routine) -> int:
    loops = [loop for loop in routine.find("for_statement") if _can_be_while(routine, loop)]
    for loop in loops:
        # `continue` needs its label on the loop itself, so the initialisers go before the labels.
        whole = loop
        while routine.parents[whole].type == "labeled_statement":
            whole = routine.parents[whole]
        newline, labels = rewrite.line_break(whole), range(whole.start_byte, loop.start_byte)
        pieces: list[Piece] = [labels, "while (", loop.child_by_field_name("condition") or "true", ") "]
        pieces += _body(loop, newline)
        if setup := _statements(loop, "init", newline):
            pieces = ["{", *setup, newline, *pieces, newline, "}"]
        rewrite.replace(whole, *pieces)
    return len(loops)


def _can_be_while(routine: Routine, loop: Node) -> bool:
    updates, body = loop.children_by_field_name("update"), field(loop, "body")
    if (updates or loop.child_by_field_name("init")) and routine.binds_patterns(loop):
        return False
    if not updates:
        return True
    # The updates move to the end of the body, where `continue` would skip them and its declarations could hide a field.
    hidden = {variable.name for variable in variables_of(routine).all if holds(body, variable.identifier)}
    mentioned = {routine.text(name) for update in updates for name in routine.find("identifier", within=update)}
    return (
        hidden.isdisjoint(mentioned)
        and not routine.find(*TYPES, within=body)
        and not jumps_to(routine, loop, "continue")
        and completes(routine, body) is True
    )


def _body(loop: Node, newline: str) -> list[Piece]:
    body, updates = field(loop, "body"), _statements(loop, "update", newline + "    ")
    if not updates:
        return [body]
    if body.type == "block":
        return [range(body.start_byte, body.children[-2].end_byte), *updates, newline, "}"]
    return ["{", newline, "    ", body, *updates, newline, "}"]


def _statements(loop: Node, role: str, newline: str) -> list[Piece]:
    return [
        piece
        for node in loop.children_by_field_name(role)
        if node.is_named and not node.is_extra
        for piece in (newline, node, "" if node.type == "local_variable_declaration" else ";")
    ]
