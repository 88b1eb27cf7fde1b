"""Reads expressions as words, and follows the constants through them.

Punctuation, comments and the names of variables are left out, so they cannot sway the oracle. Nothing here decides the
outcome: the network learns how far to trust each mark.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from tree_sitter import Node

from poracle_py.learning.oracle import values
from poracle_py.learning.oracle.values import UNKNOWN, Sort, Value
from poracle_py.learning.oracle.words import Call, Reach, Variable, Word
from poracle_py.source.routines import parts
from poracle_py.source.syntax import Syntax

_VARIABLE = "@"
_DEEPEST = 120
_SILENT = frozenset({*"(){}[];,.:", "final", "line_comment", "block_comment", "annotation", "marker_annotation"}) | {
    "type_arguments",
    "type_parameters",
}
_PRIMITIVE = frozenset({"integral_type", "floating_point_type", "boolean_type"})
_CONTAINER = re.compile(r"(?:Array|Linked|Hash|Tree|LinkedHash)(?:List|Map|Set|Deque)|Vector|Stack")


class ExpressionReader:
    """`visit` hands a node to the method `_on_<its type>`, and reads the children of one that has none."""

    def __init__(self, syntax: Syntax, first_variable: int = 1) -> None:
        self.words: list[Word] = []
        self.statements: list[Node] = []
        self.calls: list[Call] = []
        self.variables: dict[str, Variable] = {}
        self.this = Variable(0, UNKNOWN)
        self.next_variable = first_variable
        self._syntax = syntax
        self._is_test = False
        self._reach = Reach.SURE
        self._statement = self._depth = self._guards = self._loops = 0

    def visit(self, node: Node | None) -> Value:
        if node is None or node.type in _SILENT or self._depth > _DEEPEST:
            return UNKNOWN
        kind, outer = node.type, self._statement
        if kind.endswith(("_statement", "local_variable_declaration", "explicit_constructor_invocation")):
            self._statement = len(self.statements)
            self.statements.append(node)
        self._depth += 1
        if (kind.endswith("_literal") and kind != "class_literal") or kind in ("true", "false"):
            value = values.literal(kind, self._syntax.text_of(node))
            self._say(node, value, kind.rpartition("_")[0].rpartition("_")[2] or kind)
        elif reader := getattr(self, f"_on_{kind}", None):
            value = reader(node) or UNKNOWN
        else:
            value = self._children(node)
        self._depth -= 1
        self._statement = outer
        return value

    def _say(self, node: Node, value: Value = UNKNOWN, text: str | None = None) -> Word:
        parent = node.parent or node
        word = Word(
            text or self._syntax.text_of(node) or node.type,
            parent.type,
            value.sort,
            self._reach,
            self._guards > 0,
            self._statement,
            (parent.parent or parent).id if parent.type == "argument_list" else parent.id,
        )
        self.words.append(word)
        return word

    def _children(self, node: Node, wanted: Callable[[Node], bool] = bool) -> Value:
        if not node.child_count:
            self._say(node)
        for child in filter(wanted, node.children):
            self.visit(child)
        return UNKNOWN

    def _part(self, node: Node, field: str) -> Value:
        return self.visit(node.child_by_field_name(field))

    def _field_text(self, node: Node, field: str) -> str:
        return self._syntax.text_of(node.child_by_field_name(field))

    def _variable(self, node: Node | None, value: Value) -> Variable:
        """The variable that an expression is, seen through casts, or else a nameless one for its value."""
        while node and node.type in ("cast_expression", "parenthesized_expression"):
            node = node.named_children[-1]
        return self.variables.get(self._syntax.text_of(node)) or Variable(0, value)

    def _declare(self, node: Node, given: Variable | Value) -> None:
        name = node.child_by_field_name("name") or node
        variable = replace(given) if isinstance(given, Variable) else Variable(0, given)
        if not variable.number:
            variable.number, self.next_variable = self.next_variable, self.next_variable + 1
        self.variables[self._syntax.text_of(name)] = variable
        self._on_identifier(name)

    def _on_identifier(self, node: Node) -> Value:
        name = self._syntax.text_of(node)
        if variable := self.variables.get(name):
            self._say(node, variable.value, _VARIABLE).variable = variable.number
            return variable.value
        word = self._say(node)
        if name[:1].islower():
            word.role, word.sort, word.variable = "field", self.this.value.sort, self.this.number
        return UNKNOWN

    def _on_this(self, node: Node) -> Value:
        self._say(node, self.this.value).variable = self.this.number
        return Value(Sort.OBJECT)

    def _on_class_literal(self, node: Node) -> Value:
        self._children(node)
        return Value(Sort.CLASS)

    def _on_parenthesized_expression(self, node: Node) -> Value:
        return [UNKNOWN, *map(self.visit, parts(node))][-1]

    def _on_cast_expression(self, node: Node) -> Value:
        self._part(node, "type")
        return self._part(node, "value")

    def _on_unary_expression(self, node: Node) -> Value:
        word = self._say(node.children[0])
        constant = self._part(node, "operand").constant
        if word.text == "!" and isinstance(constant, bool):
            value = values.known(not constant)
        elif word.text == "-" and isinstance(constant, int | float):
            value = values.known(-constant)
            self.words[-1].sort = value.sort
        else:
            return UNKNOWN
        word.sort = value.sort
        return value

    def _on_binary_expression(self, node: Node) -> Value:
        left = self._part(node, "left")
        word = self._say(node.child_by_field_name("operator") or node)
        before = self._reach
        if word.text in ("&&", "||"):
            self._reach = self._reach_if(left, word.text == "&&")
        right = self._part(node, "right")
        self._reach = before
        value = values.combined(word.text, left, right)
        word.sort = value.sort
        word.is_fault = word.text in ("/", "%") and isinstance(right.constant, int) and right.constant == 0
        return value

    def _on_instanceof_expression(self, node: Node) -> Value:
        is_null = self._part(node, "left").sort is Sort.NULL
        value = values.known(False) if is_null else UNKNOWN
        self._say(node, value, "instanceof")
        self._part(node, "right")
        if node.child_by_field_name("name"):
            self._declare(node, UNKNOWN)
        return value

    def _on_field_access(self, node: Node) -> Value:
        owner, name = self._part(node, "object"), self._field_text(node, "field")
        value = values.limit(f"{self._field_text(node, 'object')}.{name}") or (
            Value(Sort.STATIC) if name.isupper() else values.returned(name, owner, [])
        )
        self._say(node.children[-1], value).is_fault = owner.sort is Sort.NULL
        return value

    def _on_array_access(self, node: Node) -> Value:
        array, index = self._part(node, "array"), self._part(node, "index")
        value = values.NULL if array.sort is Sort.ARRAY_OF_NULLS else UNKNOWN
        self._say(node.children[-1], index).is_fault = array.sort is Sort.NULL or values.is_outside(index, array)
        return value

    def _on_array_creation_expression(self, node: Node) -> Value:
        word = self._say(node.children[0], text="[]")
        self._part(node, "type")
        sizes = [self._on_parenthesized_expression(part) for part in node.children if part.type == "dimensions_expr"]
        value = self._part(node, "value")
        if sizes:
            size, element = sizes[0].constant, node.child_by_field_name("type")
            is_filled = element and element.type in _PRIMITIVE and all(p.type != "dimensions" for p in node.children)
            sort = Sort.EMPTY_ARRAY if size == 0 else Sort.ARRAY if is_filled or sizes[1:] else Sort.ARRAY_OF_NULLS
            value = Value(sort, length=size if isinstance(size, int) else None)
            word.is_fault = values.is_outside(sizes[0], UNKNOWN)
        word.sort = value.sort
        return value

    def _on_array_initializer(self, node: Node) -> Value:
        elements = [self.visit(child) for child in parts(node)]
        return Value(Sort.FILLED_ARRAY if elements else Sort.EMPTY_ARRAY, length=len(elements))

    def _arguments(self, node: Node, word: Word, receiver: Variable) -> list[Value]:
        nodes = parts(node.child_by_field_name("arguments"))
        given = [self.visit(child) for child in nodes]
        arguments = [replace(self._variable(*argument)) for argument in zip(nodes, given, strict=True)]
        self.calls.append(Call(word.text, replace(receiver), arguments, self._statement))
        word.is_call = True
        word.sort = max((value.sort for value in given), default=Sort.UNKNOWN)
        return given

    def _on_method_invocation(self, node: Node) -> Value:
        target = node.child_by_field_name("object")
        owner = self.visit(target)
        word = self._say(node.child_by_field_name("name") or node)
        if word.text == "mock":
            return Value(Sort.MOCK)
        receiver = self._variable(target, owner) if target else self.this
        given = self._arguments(node, word, receiver)
        word.variable = receiver.number
        is_lookup = word.text in ("charAt", "substring", "get") and owner.length is not None and bool(given)
        word.is_fault = owner.sort is Sort.NULL or (is_lookup and values.is_outside(given[0], owner))
        value = values.returned(word.text, owner, given)
        if value.sort:
            word.sort = value.sort
            return value
        if not isinstance(owner.constant, str):
            receiver.value = replace(receiver.value, length=None)
        if not self._is_test:
            return UNKNOWN
        if owner.sort in (Sort.BLANK, Sort.BUILT):
            receiver.value = Value(Sort.USED)
        return Value(Sort.HOLDS_NULL if Sort.NULL in (word.sort, owner.sort) else Sort.OBJECT)

    def _on_object_creation_expression(self, node: Node) -> Value:
        name = re.split(r"\W+", self._field_text(node, "type").partition("<")[0].strip())[-1]
        word = self._say(node.child_by_field_name("type") or node, text=name)
        given = self._arguments(node, word, Variable(0, UNKNOWN))
        if not given:
            return Value(Sort.BLANK, length=0 if _CONTAINER.fullmatch(name) else None)
        return Value(Sort.HOLDS_NULL if word.sort >= Sort.HOLDS_NULL else Sort.BUILT)

    def _on_explicit_constructor_invocation(self, node: Node) -> None:
        self._arguments(node, self._say(node.child_by_field_name("constructor") or node), self.this)

    def _on_assignment_expression(self, node: Node) -> Value:
        target = node.child_by_field_name("left")
        value = self._part(node, "right")
        word = self._say(node.child_by_field_name("operator") or node, value)
        self.visit(target)
        self._assign(target, value if word.text == "=" else UNKNOWN)
        return value

    def _on_update_expression(self, node: Node) -> None:
        self._children(node)
        self._assign(node.named_children[0] if node.named_children else None, UNKNOWN)

    def _assign(self, target: Node | None, value: Value) -> None:
        if target is None or self._reach is Reach.NEVER:
            return
        if target.type == "array_access":
            array = self._variable(target.child_by_field_name("array"), UNKNOWN)
            array.value = values.after_storing(array.value)
        elif target.type == "field_access":
            owner = self._variable(target.child_by_field_name("object"), UNKNOWN)
            owner.value = Value(Sort.HOLDS_NULL if value.sort is Sort.NULL else Sort.USED)
        else:
            self._variable(target, UNKNOWN).value = value if self._reach is Reach.SURE and not self._loops else UNKNOWN

    def _reach_if(self, condition: Value, wanted: bool) -> Reach:
        if isinstance(condition.constant, bool):
            return self._reach if condition.constant is wanted else Reach.NEVER
        return max(self._reach, Reach.MAYBE)
