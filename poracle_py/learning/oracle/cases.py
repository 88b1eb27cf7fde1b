"""One question for the oracle: a test and the method that it calls."""

from dataclasses import dataclass

from tree_sitter import Node

from poracle_py.errors import PoracleError
from poracle_py.learning.oracle.reading import Reader, parameters_of
from poracle_py.learning.oracle.words import Call, Word
from poracle_py.source.declarations import METHODS
from poracle_py.source.syntax import Syntax, outermost

LONGEST_TEXT = 200_000
_OPEN, _CLOSE = "class C { ", "\n}"


@dataclass(frozen=True)
class Statement:
    line: int
    text: str
    """Of a compound statement, only its head."""
    start: int
    end: int


@dataclass(frozen=True)
class Side:
    words: list[Word]
    statements: list[Statement]
    calls: frozenset[str]
    parses: bool

    def statement_at(self, place: int) -> int | None:
        """The innermost statement that holds this character."""
        holding = (number for number, found in enumerate(self.statements) if found.start <= place < found.end)
        return max(holding, default=None)


@dataclass(frozen=True)
class Case:
    test: Side
    method: Side
    call: Call | None
    """The test's last call of the method, if it has one."""


def read_case(test: str, method: str) -> Case:
    """The test is statements or a test method, and the method is one declaration. Either may stand in its class."""
    for name, text in (("test", test), ("method", method)):
        if len(text) > LONGEST_TEXT:
            raise PoracleError(f"The {name} has {len(text):,} characters, and may have {LONGEST_TEXT:,}.")
    method_syntax = Syntax(_OPEN + method + _CLOSE)
    declarations = _declarations(method_syntax)
    test_syntax, body = _test_body(test)
    test_reader = Reader(test_syntax)
    test_reader.read_test(body)
    names = [method_syntax.text_of(found.child_by_field_name("name")) for found in declarations]
    matches = [
        (call.statement, len(call.arguments) == len(parameters_of(found)), order, -place)
        for order, call in enumerate(test_reader.calls)
        for place, found in enumerate(declarations)
        if call.name == names[place]
    ]
    method_reader = Reader(method_syntax, test_reader.next_variable)
    call = None
    if matches:
        _, _, order, place = max(matches)
        call = test_reader.calls[order]
        method_reader.read_method(declarations[-place], call)
    elif declarations:
        method_reader.read_method(declarations[0], None)
    return Case(
        _side(test_reader, test_syntax, 0),
        _side(method_reader, method_syntax, len(_OPEN)),
        call,
    )


def _declarations(syntax: Syntax) -> list[Node]:
    return [node for node in outermost(syntax.root, METHODS) if node.child_by_field_name("body")]


def _test_body(test: str) -> tuple[Syntax, Node]:
    syntax = Syntax(test)
    members = ("class_declaration", *METHODS)
    if any(child.type in members for child in syntax.root.children):
        methods = _declarations(syntax)
        tests = [method for method in methods if "Test" in syntax.text_of(method.children[0])] or methods
        if len(tests) > 1:
            raise PoracleError(f"The test holds {len(tests)} methods; give one at a time.")
        if tests:
            return syntax, tests[0].children[-1]
    return syntax, syntax.root


def _side(reader: Reader, syntax: Syntax, offset: int) -> Side:
    statements = []
    for node in reader.statements:
        start, end = syntax.span(node)
        inner = node.child_by_field_name("consequence") or node.child_by_field_name("body")
        end = syntax.span(inner)[0] if inner else end
        text = " ".join(syntax.text[start:end].split())
        statements.append(Statement(node.start_point[0] + 1, text, start - offset, end - offset))
    return Side(reader.words, statements, frozenset(call.name for call in reader.calls), not syntax.root.has_error)
