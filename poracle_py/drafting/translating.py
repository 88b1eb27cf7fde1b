"""Translates a generalised test into Python, if it is a straight run of calls and assertions."""

import keyword
import re
from collections.abc import Collection

from tree_sitter import Node

from poracle_py.drafting.assertions import Assertion, called, expects_exception
from poracle_py.drafting.generalising import Generalised, snake_case
from poracle_py.drafting.literals import literal_at, python_text
from poracle_py.drafting.rendering import Draft, failing_input, inputs_of, review
from poracle_py.harness.definition import Drafted
from poracle_py.source.declarations import package_of
from poracle_py.source.routines import parts
from poracle_py.source.syntax import PRIMITIVES

_TAKEN = frozenset({"java", "abs", "len", "attempt", "threw", "preserve_if", "is_failing_input", "actual"})
_COMPARISONS = frozenset({"<", "<=", ">", ">="})
_LONGEST_LINE = 116


class _Untranslatable(Exception):
    pass


def translate(name: str, about: str, test: Generalised, drafted: Drafted, classes: Collection[str]) -> Draft | None:
    """`classes` are the subject's, by qualified name. The result still has to be tried: types are not checked."""
    translator = _Translator(test, drafted, classes)
    try:
        body = translator.body()
    except _Untranslatable:
        return None
    readable = all(len(line) <= _LONGEST_LINE for line in body)
    return Draft(name, drafted, about, inputs_of(test), body) if readable else None


class _Translator:
    def __init__(self, test: Generalised, drafted: Drafted, classes: Collection[str]) -> None:
        self._test, self._text, self._drafted, self._classes = test, test.syntax.text_of, drafted, classes
        self._locals: dict[str, str] = {}
        self._types: dict[str, str] = {}
        self._lines: list[str] = []
        self._reviewed = False

    def body(self) -> list[str]:
        statements = parts(self._test.method.child_by_field_name("body"))
        if self._test.expected_exception and statements:
            *statements, last = statements
        for statement in statements:
            self._statement(statement)
        if self._test.expected_exception:
            self._expect_exception([last])
        if not self._reviewed:
            raise _Untranslatable
        return [f"{short} = java[{python_text(name)}]" for short, name in self._types.items()] + self._lines

    def _statement(self, node: Node) -> None:
        if node.type == "local_variable_declaration":
            declared = self._text(node.child_by_field_name("type"))
            for declarator in node.children_by_field_name("declarator"):
                value = declarator.child_by_field_name("value")
                code = self._initial(value, declared + self._text(declarator.child_by_field_name("dimensions")))
                self._lines.append(f"{self._declare(declarator)} = {code}")
        elif expects_exception(self._test.syntax, node):
            if any(parts(child.children[-1]) for child in node.children if child.type.endswith("_clause")):
                raise _Untranslatable
            self._expect_exception(parts(node.child_by_field_name("body"))[:-1])
        elif node.type != "expression_statement":
            raise _Untranslatable
        elif assertion := self._test.assertions.get((inner := parts(node)[0]).id):
            self._assert(assertion)
        elif inner.type == "assignment_expression" and self._text(inner.child_by_field_name("operator")) == "=":
            self._lines.append(" = ".join(map(self._expression, parts(inner))))
        elif self._test.assertions or called(self._test.syntax, node).startswith("set"):
            self._lines.append(self._expression(inner))
        else:
            self._preserve("True", self._expression(inner))

    def _declare(self, declarator: Node) -> str:
        name = self._text(declarator.child_by_field_name("name"))
        python = snake_case(name) or "value"
        while keyword.iskeyword(python) or python in _TAKEN or python in (*self._locals.values(), *self._test.inputs):
            python += "_"
        return self._locals.setdefault(name, python)

    def _expect_exception(self, statements: list[Node]) -> None:
        if len(statements) != 1 or statements[0].type != "expression_statement":
            raise _Untranslatable
        self._lines.append(f"actual = attempt(lambda: {self._expression(parts(statements[0])[0])})")
        self._preserve("threw(actual)", "actual")

    def _assert(self, assertion: Assertion) -> None:
        node, tolerance = assertion.actual, ""
        operator = self._text(node.child_by_field_name("operator"))
        if assertion.name == "assertTrue" and node.type == "binary_expression" and operator in _COMPARISONS:
            left, right = map(self._expression, parts(node))
            self._lines.append(
                f"actual = {left}, {right}"
                if literal_at(self._test.syntax, parts(node)[1]) is None
                else f"actual = {left}"
            )
            pair = literal_at(self._test.syntax, parts(node)[1]) is None
            self._preserve(f"actual[0] {operator} actual[1]" if pair else f"actual {operator} {right}", "actual")
            return
        actual = self._expression(node)
        if not actual.isidentifier():
            self._lines.append(f"actual = {actual}")
            actual = "actual"
        if assertion.expected and assertion.delta:
            delta = self._expression(assertion.delta)
            holds, tolerance = (
                f"abs({actual} - {self._expression(assertion.expected)}) <= {delta}",
                f", abs_tol={delta}",
            )
        elif assertion.expected:
            holds = f"{actual} == {self._expression(assertion.expected)}"
        else:
            forms = {"assertTrue": "{}", "assertFalse": "not {}", "assertNull": "{} is None"}
            holds = forms.get(assertion.name, "{} is not None").format(actual)
        self._preserve(holds, actual + tolerance)

    def _preserve(self, holds: str, outputs: str) -> None:
        if not self._reviewed:
            self._reviewed = True
            self._lines += review(self._drafted)
            self._lines += failing_input(self._test) if self._drafted is Drafted.COMPLEMENT else []
        conditions = {Drafted.GENERAL_ASSERTION: holds, Drafted.COMPLEMENT: "not is_failing_input"}
        self._lines.append(f"preserve_if({conditions.get(self._drafted, 'True')}, {outputs})")

    def _initial(self, node: Node | None, declared: str) -> str:
        if node is None:
            return "None"
        if node.type == "array_initializer":
            element = declared.partition("[")[0].strip()
            return f"java.array({python_text(self._qualified(element))}, {self._items(node)})"
        literal = literal_at(self._test.syntax, node)
        if declared in PRIMITIVES and literal and (literal.java_type != declared or node.id not in self._test.names):
            return f'java.cast("{declared}", {self._expression(node)})'
        return self._expression(node)

    def _items(self, node: Node) -> str:
        items = (
            self._items(item) if item.type == "array_initializer" else self._expression(item) for item in parts(node)
        )
        return f"[{', '.join(items)}]"

    def _expression(self, node: Node | None) -> str:
        if node is None:
            raise _Untranslatable
        part, text = node.child_by_field_name, self._text(node)
        if node.id in self._test.names:
            return self._test.names[node.id]
        if literal := literal_at(self._test.syntax, node):
            return literal.python
        if text in self._locals:
            return self._locals[text]
        match node.type:
            case "null_literal":
                return "None"
            case "parenthesized_expression":
                return self._expression(parts(node)[0])
            case "identifier":
                return self._class(text)
            case "field_access" if re.fullmatch(r"([a-z]\w*\.){2,}[A-Z]\w*", text) and text in self._classes:
                return self._class(text)
            case "field_access" if self._text(part("field")) == "length":
                return f"len({self._expression(part('object'))})"
            case "field_access":
                return f"{self._expression(part('object'))}.{self._member(part('field'))}"
            case "array_access":
                return f"{self._expression(part('array'))}[{self._expression(part('index'))}]"
            case "method_invocation":
                return f"{self._expression(part('object'))}.{self._member(part('name'))}({self._arguments(node)})"
            case "object_creation_expression" if node.children[-1].type != "class_body":
                return f"{self._class(self._text(part('type')))}({self._arguments(node)})"
            case "array_creation_expression" if part("value"):
                return self._initial(part("value"), self._text(part("type")))
            case "cast_expression" if "[" not in self._text(part("type")):
                kind = python_text(self._qualified(self._text(part("type"))))
                return f"java.cast({kind}, {self._expression(part('value'))})"
        raise _Untranslatable

    def _arguments(self, call: Node) -> str:
        return ", ".join(map(self._expression, parts(call.child_by_field_name("arguments"))))

    def _member(self, node: Node | None) -> str:
        name = self._text(node)
        if not name.isidentifier():
            raise _Untranslatable
        return name + "_" * keyword.iskeyword(name)

    def _class(self, written: str) -> str:
        name = self._qualified(written)
        short = name.rpartition(".")[2]
        if not short.isidentifier() or self._types.setdefault(short, name) != name:
            raise _Untranslatable
        return short

    def _qualified(self, written: str) -> str:
        name, source = written.partition("<")[0].strip(), self._test.syntax.text
        if name in PRIMITIVES or (name[:1].islower() and "." in name):
            return name
        first, dot, nested = name.partition(".")
        if not first[:1].isupper() or (first.isupper() and len(first) > 4):
            raise _Untranslatable
        if imported := re.search(rf"import\s+([\w.]+\.{re.escape(first)})\s*;", source):
            return imported[1] + dot + nested
        packages = [package_of(self._test.syntax), *re.findall(r"import\s+([\w.]+)\.\*", source)]
        found = (f"{package}.{first}".lstrip(".") for package in packages)
        return next((one for one in found if one in self._classes), f"java.lang.{first}") + dot + nested
