"""Small edits that look like bugs or fixes and change nothing. Each leaves a place alone unless it is sure of that.

They are offered one by one, and fit on a line or two. `source.transformations` rewrites whole methods instead.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from poracle_py.classroom.authoring.guards import NUMERIC, WHOLE
from poracle_py.source.rewriting import Rewrite
from poracle_py.source.routines import SEQUENCES, Routine, field, parts, unbracketed
from poracle_py.source.variables import variables_of

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}
_INTEGERS = WHOLE | {"char"}
_NUMBERS = NUMERIC | {"char"}
_LITERALS = {
    "decimal_integer_literal": "int",
    "decimal_floating_point_literal": "double",
    "character_literal": "char",
    "true": "boolean",
    "false": "boolean",
    "null_literal": "null",
}
_TIGHT = frozenset(
    {*_LITERALS, "identifier", "method_invocation", "field_access", "array_access", "parenthesized_expression"}
)
_NESTED = ("lambda_expression", "class_body")


@dataclass(frozen=True)
class Rephrasing:
    span: range
    """In bytes of UTF-8."""
    new: str


def rephrasings(code: str, lines: Iterable[int]) -> list[Rephrasing]:
    """Those that start on these lines of a file, counted from 1."""
    wanted = set(lines)
    return [
        Rephrasing(range(node.start_byte, node.end_byte), new)
        for routine in Rewrite(code).routines(sorted(wanted))
        if not routine.find(*_NESTED) and not routine.binds_patterns(routine.top)
        for node, new in _Phrases(routine).all()
        if node.start_point[0] + 1 in wanted
    ]


def rephrase(code: str, chosen: Iterable[Rephrasing]) -> str:
    """Of two that overlap, the outer is made."""
    rewrite = Rewrite(code)
    for edit in chosen:
        rewrite.replace(edit.span, f" {edit.new} ")
    return rewrite.result()


class _Phrases:
    def __init__(self, routine: Routine) -> None:
        self._routine, self._text = routine, routine.text

    def all(self) -> Iterator[tuple[Node, str]]:
        makers: Mapping[str, Callable[[Node], Iterable[str]]] = {
            "binary_expression": self._operation,
            "ternary_expression": self._choice,
            "expression_statement": self._update,
            "return_statement": self._return,
            "if_statement": self._branch,
            "method_invocation": self._extreme,
            "decimal_floating_point_literal": self._number,
        }
        for kind, make in makers.items():
            yield from ((node, new) for node in self._routine.find(kind) for new in make(node))

    def _operation(self, node: Node) -> Iterator[str]:
        left, operator, right = _sides(node)
        a, b = self._text(left), self._text(right)
        numeric = {self._type(left), self._type(right)} <= _NUMBERS
        if operator in _MIRRORED and self._commute(left, right):
            yield f"{self._operand(right)} {_MIRRORED[operator]} {self._operand(left)}"
        if (operator == "*" or (operator == "+" and numeric)) and self._commute(left, right) and a != b:
            yield f"{self._tight(right)} {operator} {self._tight(left)}"
        if operator in ("&&", "||") and self._is_calm(left) and self._is_calm(right):
            yield f"{b} {operator} {a}"
        if operator in _OPPOSITE and (opposite := self._opposite(node)):
            yield f"!({opposite})"
        if operator in ("<", ">", "<=", ">="):
            if self._type(left) in _INTEGERS and re.fullmatch(r"0|[1-9]\d{0,7}", b):
                moved = int(b) + (1 if operator in (">", "<=") else -1)
                yield f"{a} {operator[0]}{'=' * (len(operator) == 1)} {moved}"
            if numeric and self._is_calm(node) and len(operator) == 1:
                yield self._within(node, "&&", f"{a} {operator}= {b} && {a} != {b}")
            elif numeric and self._is_calm(node):
                yield self._within(node, "||", f"{a} {operator[0]} {b} || {a} == {b}")

    def _choice(self, node: Node) -> Iterator[str]:
        condition, first, second = (field(node, part) for part in ("condition", "consequence", "alternative"))
        if first.type != "assignment_expression":
            yield f"{self._negated(condition)} ? {self._text(second)} : {self._text(first)}"

    def _update(self, statement: Node) -> Iterator[str]:
        node = parts(statement)[0]
        if node.type == "update_expression" and self._type(parts(node)[0]) in NUMERIC:
            yield f"{self._text(parts(node)[0])} {'+' if '++' in self._text(node) else '-'}= 1;"
        if node.type != "assignment_expression":
            return
        target, operator, value = _sides(node)
        name, kind = self._text(target), self._type(target)
        if operator in ("+=", "-=", "*=") and self._is_calm(target) and kind in ("double", self._type(value)):
            if kind in ("int", "double"):
                yield f"{name} = {name} {operator[0]} {self._tight(value)};"
        elif operator == "=" and self._is_calm(target) and (cases := self._cases(statement, value, kind)):
            yield f"if ({cases[0]}) {{ {name} = {cases[1]}; }} else {{ {name} = {cases[2]}; }}"

    def _return(self, statement: Node) -> Iterator[str]:
        method = self._routine.top
        kind = "" if method.child_by_field_name("dimensions") else self._text(method.child_by_field_name("type"))
        if not (kind and parts(statement) and self._in_block(statement)):
            return
        value = parts(statement)[0]
        if value.type != "identifier":
            for name in self._fresh(statement, "result", "answer"):
                yield f"{kind} {name} = {self._text(value)}; return {name};"
        if cases := self._cases(statement, value, kind):
            yield f"if ({cases[0]}) {{ return {cases[1]}; }} return {cases[2]};"

    def _branch(self, statement: Node) -> Iterator[str]:
        if not self._in_block(statement):
            return
        condition, body = unbracketed(field(statement, "condition")), field(statement, "consequence")
        other = statement.child_by_field_name("alternative")
        if other and body.type == other.type == "block":
            yield f"if ({self._negated(condition)}) {self._text(other)} else {self._text(body)}"
        if other or body.type != "block" or condition.type != "binary_expression":
            return
        left, operator, right = _sides(condition)
        a, b, then = self._text(unbracketed(left)), self._text(unbracketed(right)), self._text(body)
        if operator == "&&":
            yield f"if ({a}) {{ if ({b}) {then} }}"
        elif operator == "||" and len(parts(body)) == 1:
            yield f"if ({a}) {then} else if ({b}) {then}"

    def _extreme(self, call: Node) -> Iterator[str]:
        callee = f"{self._text(call.child_by_field_name('object'))}.{self._text(field(call, 'name'))}"
        arguments = parts(field(call, "arguments"))
        if callee in ("Math.max", "Math.min") and len(arguments) == 2 and self._commute(*arguments):
            yield f"{callee}({self._text(arguments[1])}, {self._text(arguments[0])})"

    def _number(self, literal: Node) -> Iterator[str]:
        if whole := re.fullmatch(r"(\d+)(\.0|[dD])", self._text(literal)):
            yield whole[1] + ("d" if whole[2] == ".0" else ".0")

    def _cases(self, statement: Node, value: Node, kind: str | None) -> tuple[str, ...] | None:
        """The parts of `c ? a : b`, unless bringing `a` and `b` to one type could round either."""
        if value.type != "ternary_expression" or not self._in_block(statement):
            return None
        exact = kind in ("int", "boolean") or (kind == "double" and "double" in map(self._type, parts(value)))
        return tuple(self._text(unbracketed(part)) for part in parts(value)) if exact else None

    def _negated(self, condition: Node) -> str:
        return self._opposite(unbracketed(condition)) or f"!{self._tight(condition)}"

    def _opposite(self, node: Node) -> str | None:
        """Where one side may be NaN, `<` and `>=` are both false."""
        if node.type != "binary_expression":
            return None
        left, operator, right = _sides(node)
        if operator in ("==", "!=") or (operator in _OPPOSITE and {self._type(left), self._type(right)} <= _INTEGERS):
            return f"{self._text(left)} {_OPPOSITE[operator]} {self._text(right)}"
        return None

    def _commute(self, left: Node, right: Node) -> bool:
        return left.type in _LITERALS or right.type in _LITERALS or (self._is_calm(left) and self._is_calm(right))

    def _is_calm(self, node: Node) -> bool:
        """Whether it has a primitive value, and evaluating it neither changes anything nor throws."""
        node = unbracketed(node)
        if node.type == "binary_expression":
            left, operator, right = _sides(node)
            may_throw = (
                operator in ("/", "%")
                and self._type(node) != "double"
                and not re.fullmatch(r"[1-9]\d*", self._text(right))
            )
            return not may_throw and self._is_calm(left) and self._is_calm(right)
        if node.type == "unary_expression":
            return self._is_calm(field(node, "operand"))
        return node.type in (*_LITERALS, "identifier") and self._type(node) in (*_NUMBERS, "boolean")

    def _type(self, node: Node) -> str | None:
        """As far as it is plain to see. A `float` literal, which would be taken for a double, is left unknown."""
        node = unbracketed(node)
        if node.type in _LITERALS:
            return None if self._text(node)[-1] in "fFlL" and node.type != "null_literal" else _LITERALS[node.type]
        if node.type == "identifier":
            local = variables_of(self._routine).meant_by(node)
            return local.type if local else self._fields.get(self._text(node))
        if node.type == "binary_expression" and _sides(node)[1] in "+-*/%":
            kinds = {self._type(field(node, "left")), self._type(field(node, "right"))}
            widest = next((wide for wide in ("double", "float", "long") if wide in kinds), "int")
            return widest if kinds <= _NUMBERS else None
        if owner := node.child_by_field_name("object"):
            kind, member = self._type(owner) or "", self._text(node).removeprefix(self._text(owner))
            if (member == ".length" and kind.endswith("]")) or (member, kind) == (".length()", "String"):
                return "int"
        return None

    @cached_property
    def _fields(self) -> dict[str, str]:
        """The types of the class's own fields."""
        body = self._routine.top.parent
        return {
            self._text(field(declarator, "name")): self._text(field(member, "type"))
            + self._text(declarator.child_by_field_name("dimensions"))
            for member in (body.named_children if body else ())
            for declarator in member.children_by_field_name("declarator")
        }

    def _fresh(self, statement: Node, *names: str) -> list[str]:
        """A new local lasts to the end of its block, where a `return` is last, so only a name in use could clash."""
        used = set(re.findall(r"[\w$]+", self._text(self._routine.top)))
        unused = [name for name in names if name not in used]
        return unused[:1] if self._routine.parents[statement].type == "block" else []

    def _in_block(self, statement: Node) -> bool:
        return self._routine.parents[statement].type in SEQUENCES

    def _tight(self, node: Node) -> str:
        return self._text(node) if node.type in _TIGHT else f"({self._text(node)})"

    def _operand(self, node: Node) -> str:
        """As one side of a comparison."""
        arithmetic = node.type == "binary_expression" and _sides(node)[1] in "+-*/%"
        return self._text(node) if arithmetic or node.type == "unary_expression" else self._tight(node)

    def _within(self, node: Node, operator: str, new: str) -> str:
        """In brackets, if what surrounds the node binds more tightly than the operator."""
        parent = self._routine.parents[node]
        return f"({new})" if parent.type == "binary_expression" and _sides(parent)[1] not in (operator, "||") else new


def _sides(node: Node) -> tuple[Node, str, Node]:
    return field(node, "left"), field(node, "operator").type, field(node, "right")
