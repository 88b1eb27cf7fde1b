"""Generalises one test method: its literals become parameters, and its assertions record instead of throwing."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from poracle_py.drafting.assertions import Assertion, assertion_at, called, expects_exception, is_constant
from poracle_py.drafting.literals import Literal, literal_at
from poracle_py.source.routines import parts
from poracle_py.source.syntax import Syntax, descendants

MOST_INPUTS = 32
_NOT_AN_INPUT = re.compile(r"(?i)^(exp|ref[A-Z_])|expected|tol$|tol[A-Z]|tolerance|eps|delta|accuracy|precision|seed")
_NARROW = re.compile(r"(byte|short|char|Byte|Short|Character)\b")
_STRUCTURE = frozenset({"annotation", "switch_label", "dimensions_expr", "catch_clause", "throw_statement"})
_COMPARISONS = frozenset({"<", "<=", ">", ">="})


@dataclass(frozen=True)
class Setbacks:
    """What javac refused. Lines count from the method's first, which is 0."""

    unseen: frozenset[int] = frozenset()
    """Lines whose call has no result to record."""
    verbatim: frozenset[int] = frozenset()


@dataclass
class Generalised:
    syntax: Syntax
    method: Node
    inputs: dict[str, Literal] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    """The input that takes each literal's place, by its node's id."""
    assertions: dict[int, Assertion] = field(default_factory=dict)
    java: str = ""
    """The method, with the same lines as before from its body's first."""

    @property
    def name(self) -> str:
        return self.syntax.text_of(self.method.child_by_field_name("name"))

    @property
    def is_general(self) -> bool:
        """Whether its assertions say something about other inputs too."""
        expected = (found.expected for found in self.assertions.values() if found.expected)
        return all(node.id in self.names or not is_constant(node) for node in expected)

    @property
    def expected_exception(self) -> str:
        """That of JUnit 4's annotation."""
        match = re.search(r"expected\s*=\s*([\w.]+)\.class", self.syntax.text_of(self.method.children[0]))
        return match[1] if match else ""


def snake_case(name: str) -> str:
    return re.sub(r"\W|(?<=[a-z0-9])(?=[A-Z])", "_", name, flags=re.ASCII).lower().strip("_")


def generalise(syntax: Syntax, method: Node, own_methods: Collection[str], setbacks: Setbacks) -> Generalised:
    test = Generalised(syntax, method)
    body = method.child_by_field_name("body")
    assert body is not None
    first_line = body.start_point.row
    nodes = [node for node in descendants(body) if node.start_point.row - first_line not in setbacks.verbatim]
    test.assertions = {node.id: found for node in nodes if (found := assertion_at(syntax, node, own_methods))}
    _choose_inputs(test, body, {node.id for node in nodes})
    writer = _Writer(test, {node.id for node in nodes}, {line + first_line for line in setbacks.unseen})
    code = writer.write(body)
    if test.expected_exception:
        code = (
            f"{{ try {code[:-1]}Outputs.notThrown(); }} catch ({test.expected_exception} e) {{ Outputs.caught(e); }} }}"
        )
    parameters = ", ".join(f"{literal.java_type} {name}" for name, literal in test.inputs.items())
    test.java = f"public void {test.name}({parameters}) throws Throwable {code}"
    return test


def _choose_inputs(test: Generalised, body: Node, open_nodes: set[int]) -> None:
    found = [(node, literal) for node, literal in _literals(test, body) if node.id in open_nodes]
    if len(found) > MOST_INPUTS:
        found = [found[index * len(found) // MOST_INPUTS] for index in range(MOST_INPUTS)]
    counts: Counter[str] = Counter()
    for node, literal in found:
        hint = _hint(test.syntax, node)
        while True:
            counts[hint] += 1
            if (name := f"{hint}_{counts[hint]}") not in test.syntax.text:
                break
        test.inputs[name], test.names[node.id] = literal, name
    # An expected value that repeats an input, as in a round trip, goes on being that input.
    for assertion in test.assertions.values():
        if assertion.expected and (expected := literal_at(test.syntax, assertion.expected)):
            earlier = [
                node for node, literal in found if literal == expected and node.end_byte < assertion.call.end_byte
            ]
            if earlier and expected.value not in (0, 1):
                test.names[assertion.expected.id] = test.names[earlier[-1].id]


def _literals(test: Generalised, body: Node) -> Iterator[tuple[Node, Literal]]:
    """Those that feed the code under test, and not those that shape the test or say what it expects."""
    syntax, pending = test.syntax, [body]
    while pending:
        node = pending.pop()
        if literal := literal_at(syntax, node):
            yield node, literal
            continue
        children = parts(node)
        if assertion := test.assertions.get(node.id):
            computed = assertion.expected and not is_constant(assertion.expected)
            children = [assertion.expected, assertion.actual] if computed and assertion.expected else [assertion.actual]
            children = [child for child in children if not literal_at(syntax, child)]
        elif node.type in _STRUCTURE or (node.type == "method_invocation" and called(syntax, node) == "fail"):
            continue
        elif node.type in ("local_variable_declaration", "array_creation_expression"):
            children = [] if _NARROW.match(syntax.text_of(node.child_by_field_name("type"))) else children
        elif node.type == "variable_declarator":
            children = [] if _NOT_AN_INPUT.search(syntax.text_of(node.child_by_field_name("name"))) else children
        elif node.type == "for_statement":
            children = children[-1:]
        elif node.type == "array_access" or _is_get_by_index(syntax, node):
            children = children[:1]
        elif node.type == "binary_expression" and _is_comparison(syntax, node, "==", "!="):
            children = [child for child in children if not is_constant(child)]
        pending += reversed(children)


def _is_get_by_index(syntax: Syntax, node: Node) -> bool:
    arguments = [argument.type for argument in parts(node.child_by_field_name("arguments"))]
    return node.type == "method_invocation" and (called(syntax, node), arguments) == (
        "get",
        ["decimal_integer_literal"],
    )


def _is_comparison(syntax: Syntax, node: Node, *also: str) -> bool:
    operator = syntax.text_of(node.child_by_field_name("operator"))
    return node.type == "binary_expression" and (operator in _COMPARISONS or operator in also)


def _is_call_on_something(node: Node | None) -> bool:
    return node is not None and node.type == "method_invocation" and node.child_by_field_name("object") is not None


def _hint(syntax: Syntax, literal: Node) -> str:
    """The variable or the call that a literal goes into."""
    node = literal.parent
    while node is not None and node.type != "block":
        if node.type in ("variable_declarator", "method_invocation"):
            words = snake_case(syntax.text_of(node.child_by_field_name("name"))).split("_")
            if words[-1][:1].isalpha() and words[0] != "assert":
                return words[-1]
        node = node.parent
    return "value"


class _Writer:
    def __init__(self, test: Generalised, open_nodes: set[int], unseen_lines: set[int]) -> None:
        self._test, self._syntax, self._open, self._unseen = test, test.syntax, open_nodes, unseen_lines
        self._replaced: dict[int, str] = dict(test.names)

    def write(self, node: Node) -> str:
        text, original = self._rewrite(node), self._syntax.text_of(node)
        return text + "\n" * (original.count("\n") - text.count("\n"))

    def _rewrite(self, node: Node) -> str:
        syntax = self._syntax
        if node.id in self._replaced:
            return self._replaced[node.id]
        if node.id not in self._open:
            return self._children(node)
        if assertion := self._test.assertions.get(node.id):
            actual = self._actual(assertion.actual)
            sides = [self.write(side) for side in (assertion.expected, assertion.delta) if side]
            return f"Outputs.{assertion.name}({', '.join([*sides[:1], actual, *sides[1:]])})"
        if ending := expects_exception(syntax, node):
            self._replaced[ending.id] = "Outputs.notThrown();"
            for clause in (child for child in node.children if child.type == "catch_clause"):
                block, name = clause.children[-1], parts(clause)[0].child_by_field_name("name")
                rethrows = any(called(syntax, statement) == "fail" for statement in parts(block))
                if not rethrows:
                    self._replaced[block.children[0].id] = f"{{ Outputs.caught({syntax.text_of(name)});"
        elif node.type == "catch_clause" and (statements := parts(node.children[-1])):
            if called(syntax, statements[-1]) == "fail":
                # To a harness the exception says more than the test's complaint about it.
                name = parts(node)[0].child_by_field_name("name")
                self._replaced[statements[-1].id] = f"if (true) throw {syntax.text_of(name)};"
        elif node.type == "expression_statement" and self._is_result(node):
            return f"Outputs.see({self.write(parts(node)[0])});"
        elif node.type == "local_variable_declaration" and node.parent and node.parent.type == "block":
            declarators = node.children_by_field_name("declarator")
            results = (one for one in declarators if _is_call_on_something(one.child_by_field_name("value")))
            seen = (f" Outputs.see({syntax.text_of(one.child_by_field_name('name'))});" for one in results)
            return self._children(node) + "".join(seen) * self._is_the_tests_own(node)
        return self._children(node)

    def _is_the_tests_own(self, statement: Node) -> bool:
        """And not part of a function that the test hands to the subject, which may call it more or less often."""
        node = statement.parent
        while node and node.type not in ("method_declaration", "lambda_expression"):
            node = node.parent
        return node == self._test.method

    def _is_result(self, statement: Node) -> bool:
        """A test without assertions still has outputs: what its calls return."""
        wanted = not self._test.assertions and statement.start_point.row not in self._unseen
        has_value = parts(statement)[0].type in ("method_invocation", "assignment_expression")
        is_plain = not called(self._syntax, statement).startswith(("assert", "fail", "set"))
        return wanted and has_value and is_plain and self._is_the_tests_own(statement)

    def _actual(self, node: Node) -> str:
        """The operands of a comparison say more than its result."""
        if not _is_comparison(self._syntax, node) or "abs(" in self._syntax.text_of(node):
            return self.write(node)
        sides = (self.write(side) if is_constant(side) else f"Outputs.see({self.write(side)})" for side in parts(node))
        return f" {self._syntax.text_of(node.child_by_field_name('operator'))} ".join(sides)

    def _children(self, node: Node) -> str:
        if not node.children or node.type == "string_literal":
            return self._syntax.text_of(node)
        (position, end), pieces = self._syntax.span(node), []
        for child in node.children:
            start, after = self._syntax.span(child)
            pieces += [self._syntax.text[position:start], self.write(child)]
            position = after
        return "".join(pieces) + self._syntax.text[position:end]
