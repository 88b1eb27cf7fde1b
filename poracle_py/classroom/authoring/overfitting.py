"""Edits in the manner of repair tools: narrowed and widened conditions, guards, and early exits."""

import random
import re
from collections.abc import Callable, Collection, Iterator, Sequence

from tree_sitter import Node

from poracle_py.classroom.authoring.guards import NUMERIC, invent_guard
from poracle_py.seeding import SeededBug
from poracle_py.seeding.target import Target
from poracle_py.source.declarations import METHODS
from poracle_py.source.routines import SEQUENCES
from poracle_py.source.syntax import descendants

type Edit = tuple[Node, str, str]
"""A node, its new text, and how that came about."""

_ATTEMPTS = 600
_LONGEST_EXIT = 120
_SKIPPABLE = ("expression_statement", "throw_statement", "break_statement", "continue_statement", "if_statement")
_TESTS = frozenset({"<", "<=", ">", ">=", "==", "!=", "&&", "||"})
_NUMBER = re.compile(r"(?<![\w.$])(?:0|[1-9]\d{0,8})(?:\.\d+)?(?![\w.])")
_WORD = re.compile(r"[\w$]+")


class Overfitter:
    """Edits some lines of a file. `rival` is the file's other version, from which it borrows, and `test` the bug's."""

    def __init__(self, code: Target, lines: Collection[int], rival: Target, test: str, dice: random.Random) -> None:
        self._code, self._rival, self._test, self._dice = code, rival, test, dice
        self._text = code.syntax.text_of
        self._owners = {
            node: method
            for method in _methods(code)
            if any(method.start_point[0] < line <= method.end_point[0] + 1 for line in lines)
            for node in descendants(method)
            if node.is_named and node.start_point[0] + 1 in lines
        }
        self._getters = {
            f"{self._text(method.child_by_field_name('name'))}()": kind
            for method in _methods(code)
            if re.match(r"get|is", self._text(method.child_by_field_name("name")))
            and self._text(method.child_by_field_name("parameters")) == "()"
            and (kind := self._text(method.child_by_field_name("type"))) in (*NUMERIC, "boolean")
        }

    def edits(self) -> Iterator[SeededBug]:
        return self._code.bugs((*self._code.span(node), new, how) for node, new, how in self._attempts())

    def _attempts(self) -> Iterator[Edit]:
        statements = [node for node in self._owners if _is_statement(node)]
        choices: list[tuple[Callable[[Node, str], Edit | None], list[Node], int]] = [
            (self._recondition, [node for node in self._owners if _is_condition(node)], 4),
            (self._fall_back, [node for node in statements if _value_of(node)], 2),
            (self._skip, [node for node in statements if node.type in _SKIPPABLE], 1),
            (self._exit_early, statements, 2),
        ]
        weighted = [(make, nodes) for make, nodes, weight in choices if nodes for _ in range(weight)]
        for _ in range(_ATTEMPTS if weighted else 0):
            make, nodes = self._dice.choice(weighted)
            node = self._dice.choice(nodes)
            numbers = _NUMBER.findall(self._text(self._owners[node]) + self._test)
            if (guard := invent_guard(self._terms(node), numbers, self._dice)) and (edit := make(node, guard)):
                yield edit

    def _terms(self, node: Node) -> dict[str, str]:
        """Mostly those that the method itself uses, which are the ones that look as if they belong."""
        method = self._owners[node]
        used = set(_WORD.findall(self._text(method)))
        own = f"{self._text(method.child_by_field_name('name'))}()"
        terms = self._code.variables_at(self._code.span(node)[0]) | self._getters
        terms = {
            term: kind for term, kind in terms.items() if not term.isupper() and term not in (own, "serialVersionUID")
        }
        familiar = {term: kind for term, kind in terms.items() if term.removesuffix("()") in used}
        is_static = "static" in self._text(method.children[0]).split()
        return familiar if is_static or self._dice.random() < len(familiar) / (len(familiar) + 1) else terms

    def _recondition(self, node: Node, guard: str) -> Edit:
        text, operator = self._text(node), self._text(node.child_by_field_name("operator"))
        outer = self._text(node.parent.child_by_field_name("operator")) if node.parent else ""
        how = self._dice.choice(("narrowed", "narrowed", "widened", "widened", "replaced"))
        if how == "narrowed":
            loose = operator == "||" or node.type == "ternary_expression"
            new = f"({text}) && {guard}" if loose else f"{text} && {guard}"
        elif how == "widened":
            new = f"({text} || {guard})" if outer == "&&" else f"{text} || {guard}"
        else:
            new = guard
        return node, new, f"condition {how}"

    def _fall_back(self, statement: Node, guard: str) -> Edit | None:
        """The other version's value, in some cases."""
        value = _value_of(statement)
        assert value is not None
        start = _lead(self._code, statement)
        rivals = [
            self._rival.syntax.text_of(_value_of(node))
            for method in self._counterparts(statement)
            for node in descendants(method)
            if node.type == statement.type and _value_of(node) and _lead(self._rival, node) == start
        ]
        rivals = [
            text for text in rivals if text not in self._text(self._owners[statement]).replace(self._text(value), "")
        ]
        if not (rivals := [text for text in rivals if text != self._text(value)]):
            return None
        options = [self._text(value), self._dice.choice(rivals)]
        first, second = (f"({text})" if "?" in text else text for text in self._dice.sample(options, 2))
        return value, f"{guard} ? {first} : {second}", "fix applied only in some cases"

    def _skip(self, statement: Node, guard: str) -> Edit:
        return statement, f"if ({guard}) {{ {self._text(statement)} }}", "statement guarded"

    def _exit_early(self, statement: Node, guard: str) -> Edit | None:
        method, position = self._owners[statement], self._code.span(statement)[0]
        out_of_scope = set(self._code.variables_at(self._code.span(method)[1] - 1)) - set(
            self._code.variables_at(position)
        )
        borrowed = [(self._code, method), *((self._rival, found) for found in self._counterparts(statement))]
        exits = [
            text
            for version, owner in borrowed
            for node in descendants(owner)
            if node.type in ("return_statement", "throw_statement")
            and len(text := " ".join(version.syntax.text_of(node).split())) <= _LONGEST_EXIT
            and out_of_scope.isdisjoint(_WORD.findall(text))
        ]
        exits += _default_exits(self._text(method.child_by_field_name("type")))
        if (chosen := self._dice.choice(exits)).split() == self._text(statement).split():
            return None
        return statement, f"if ({guard}) {{ {chosen} }} {self._text(statement)}", "early exit"

    def _counterparts(self, node: Node) -> list[Node]:
        heading = _heading(self._code, self._owners[node])
        return [method for method in _methods(self._rival) if _heading(self._rival, method) == heading]


def _methods(code: Target) -> list[Node]:
    return [body.parent for body in code.bodies if body.parent and body.parent.type in METHODS]


def _heading(code: Target, method: Node) -> tuple[str, ...]:
    return tuple(code.syntax.text_of(method.child_by_field_name(part)) for part in ("name", "parameters"))


def _is_statement(node: Node) -> bool:
    is_one = node.type.endswith("_statement") or node.type == "local_variable_declaration"
    return is_one and node.parent is not None and node.parent.type in SEQUENCES


def _is_condition(node: Node) -> bool:
    parent = node.parent
    if parent is None or parent.type == "unary_expression":
        return False
    operator = node.child_by_field_name("operator")
    if node.type == "binary_expression" and operator and operator.type in _TESTS:
        return True
    return (
        not node.is_extra
        and parent.parent is not None
        and parent.parent.child_by_field_name("condition") == parent
        and parent.parent.type == "if_statement"
    )


def _value_of(statement: Node) -> Node | None:
    """What it returns or assigns."""
    first = statement.named_children[0] if statement.named_children else None
    if statement.type == "return_statement":
        return first
    if statement.type == "expression_statement" and first and first.type == "assignment_expression":
        return first.child_by_field_name("right")
    declarator = statement.child_by_field_name("declarator")
    return declarator.child_by_field_name("value") if declarator else None


def _lead(code: Target, statement: Node) -> Sequence[str]:
    """The words before its value."""
    value = _value_of(statement)
    return code.source[code.span(statement)[0] : code.span(value or statement)[0]].split()


def _default_exits(kind: str) -> list[str]:
    if kind in NUMERIC:
        return ["return 0;"]
    return {"boolean": ["return false;", "return true;"], "void": ["return;"], "": ["return;"]}.get(
        kind, ["return null;"]
    )
