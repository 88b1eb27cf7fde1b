"""Makes boolean locals hold the opposite, and exchanges the branches of `if` and `else`, negating to match."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from poracle_py.source.rewriting import Piece, Rewrite
from poracle_py.source.routines import Routine, field, parts, unbracketed
from poracle_py.source.variables import Variable, variables_of

_DUAL = {"&=": "|=", "|=": "&="}
_OWN_BRACKETS = frozenset({"if_statement", "while_statement", "do_statement", "switch_expression"})
_TIGHT = frozenset({"identifier", "method_invocation", "field_access", "array_access"})
_PREDICATE = re.compile(r"(?:is|has|can|contains|equals|matches|startsWith|endsWith)(?:[A-Z].*)?")


def swap_booleans(rewrite: Rewrite, routine: Routine) -> int:
    negations, sites = _Negations(rewrite, routine), 0
    for variable, values in _flags(routine):
        if all(_can_negate(routine, value) for value in values):
            negations.invert(variable, values)
            sites += 1
    for choice in _choices(routine):
        if _can_negate(routine, field(choice, "condition")):
            negations.exchange(choice)
            sites += 1
    negations.write()
    return sites


def settle_booleans(rewrite: Rewrite, routine: Routine) -> None:
    """Of the forms that `swap_booleans` moves between, pick one: flags start plain or false, and no `if` has `!`."""
    negations = _Negations(rewrite, routine)
    for variable, values in sorted(_flags(routine), key=lambda flag: flag[1][0].start_byte):
        for node in (*values, *_reads(routine, variable)):
            negations.tidy(node)
        if negations.is_negative(values[0]):
            negations.invert(variable, values)
    for choice in _choices(routine):
        negations.tidy(field(choice, "condition"))
        if negations.is_negative(field(choice, "condition")):
            negations.exchange(choice)
    negations.write()


class _Negations:
    """Collects the negations of each expression before any is written, so that two of them cancel."""

    def __init__(self, rewrite: Rewrite, routine: Routine) -> None:
        self._rewrite, self._routine = rewrite, routine
        self._negated: dict[Node, bool] = {}

    def tidy(self, expression: Node) -> Node:
        core = _core(expression)
        self._negated.setdefault(core, self._outermost(core)[1])
        return core

    def is_negative(self, expression: Node) -> bool:
        core = self.tidy(expression)
        return self._negated[core] != (core.type == "true")

    def invert(self, variable: Variable, values: list[Node]) -> None:
        for node in (*values, *_reads(self._routine, variable)):
            self._negated[self.tidy(node)] ^= True
        for value in values:
            operator = self._routine.parents[value].child_by_field_name("operator")
            if operator and operator.type in _DUAL:
                self._rewrite.replace(operator, _DUAL[operator.type])

    def exchange(self, choice: Node) -> None:
        self._negated[self.tidy(field(choice, "condition"))] ^= True
        first, second = field(choice, "consequence"), field(choice, "alternative")
        # Without braces, an `if` at the end of the new first branch would take the `else`.
        braced: list[Piece] = [second] if second.type == "block" else ["{ ", second, " }"]
        between = range(first.end_byte, second.start_byte)
        self._rewrite.replace(range(first.start_byte, second.end_byte), *braced, between, first)

    def write(self) -> None:
        for core, negated in self._negated.items():
            whole = self._outermost(core)[0]
            pieces: list[Piece] = [core]
            if negated and core.type in ("true", "false"):
                pieces = ["false" if core.type == "true" else "true"]
            elif negated:
                pieces = ["!", core] if core.type in _TIGHT else ["!(", core, ")"]
            self._rewrite.replace(whole, *pieces)

    def _outermost(self, core: Node) -> tuple[Node, bool]:
        """The core with all the brackets and negations around it, and whether those negate it."""
        parents, negated = self._routine.parents, False
        while _wraps(parent := parents[core]) and parents[parent].type not in _OWN_BRACKETS:
            core, negated = parent, negated != (parent.type == "unary_expression")
        return core, negated


def _flags(routine: Routine) -> Iterator[tuple[Variable, list[Node]]]:
    """The boolean locals whose every write is a statement, with the values written. `^=` holds either way."""
    if "boolean_type" not in routine.by_type:
        return
    for variable in variables_of(routine).all:
        if variable.type != "boolean" or variable.declaration.type != "local_variable_declaration":
            continue
        writes = [(use, write) for use in variable.uses if (write := _assignment_to(routine, use))]
        if variable.certain and all(
            routine.parents[use] == write and _is_alone(routine, write) for use, write in writes
        ):
            first = routine.parents[variable.identifier].child_by_field_name("value")
            later = [field(write, "right") for _, write in writes if field(write, "operator").type != "^="]
            if values := [first, *later] if first else later:
                yield variable, values


def _reads(routine: Routine, variable: Variable) -> list[Node]:
    return [use for use in variable.uses if not _assignment_to(routine, use)]


def _assignment_to(routine: Routine, use: Node) -> Node | None:
    while (parent := routine.parents[use]).type == "parenthesized_expression":
        use = parent
    return parent if parent.type == "assignment_expression" and field(parent, "left") == use else None


def _is_alone(routine: Routine, assignment: Node) -> bool:
    """Whether nothing uses the assignment's own value. A rule of a switch may yield it."""
    parent = routine.parents[assignment]
    if parent.type == "for_statement":
        return parent.child_by_field_name("condition") != assignment
    return parent.type == "expression_statement" and routine.parents[parent].type != "switch_rule"


def _choices(routine: Routine) -> list[Node]:
    return [
        choice
        for choice in routine.find("if_statement")
        if choice.child_by_field_name("alternative") and not routine.binds_patterns(field(choice, "condition"))
    ]


def _can_negate(routine: Routine, expression: Node) -> bool:
    """`<T> T get()` is a boolean in `b = get()` and an Object in `!get()`, so a call must be named as a test is."""
    expression = unbracketed(expression)
    if expression.type == "method_invocation":
        return bool(_PREDICATE.fullmatch(routine.text(field(expression, "name"))))
    return expression.type not in ("ternary_expression", "switch_expression")


def _wraps(node: Node) -> bool:
    return node.type == "parenthesized_expression" or (node.type == "unary_expression" and node.children[0].type == "!")


def _core(expression: Node) -> Node:
    while _wraps(expression):
        expression = parts(expression)[0]
    return expression
