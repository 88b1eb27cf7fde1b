"""Reads a test or a method, statement by statement, in the order in which it would run."""

from collections import Counter

from tree_sitter import Node

from poracle_py.learning.oracle import values
from poracle_py.learning.oracle.expressions import ExpressionReader
from poracle_py.learning.oracle.values import UNKNOWN, Sort, Value
from poracle_py.learning.oracle.words import Call, Reach
from poracle_py.source.routines import parts
from poracle_py.source.syntax import Syntax, tokens


class Reader(ExpressionReader):
    def __init__(self, syntax: Syntax, first_variable: int = 1) -> None:
        super().__init__(syntax, first_variable)
        self._uses = Counter[str]()
        self._exits = 0

    def read_test(self, body: Node) -> None:
        self._count_uses(body)
        self._is_test = True
        self.visit(body)

    def read_method(self, method: Node, call: Call | None) -> None:
        """Read a declaration as it would run for this call."""
        self._count_uses(method)
        self.this = call.receiver if call else self.this
        self.statements.append(method)
        for part in method.children:
            if part.type == "formal_parameters":
                for place, parameter in enumerate(parameters_of(method)):
                    given = call.arguments[place] if call and place < len(call.arguments) else None
                    is_spread = parameter.type == "spread_parameter"
                    if is_spread and given and given.value.length is None and given.value.sort is not Sort.NULL:
                        given = None
                    self._declare(parameter.named_children[-1] if is_spread else parameter, given or UNKNOWN)
                    self._children(parameter, lambda child: child.type not in ("identifier", "variable_declarator"))
            elif part.type == "identifier":
                self._say(part, self.this.value).variable = self.this.number
            else:
                self.visit(part)

    def _count_uses(self, node: Node) -> None:
        self._uses.update(tokens(self._syntax.text_of(node)))

    def _on_local_variable_declaration(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            start, calls = len(self.words), len(self.calls)
            source = declarator.child_by_field_name("value")
            value = self.visit(source)
            if self._uses[self._field_text(declarator, "name")] > 1:
                self._declare(declarator, value)
                if not source or not source.type.endswith("creation_expression"):
                    self._part(node, "type")
            elif calls == len(self.calls) and not any(word.is_fault for word in self.words[start:]):
                # It does nothing. EvoSuite leaves such lines mostly in tests that throw, which would give that away.
                del self.words[start:]

    def _branches(self, branches: list[tuple[Reach, list[Node]]]) -> list[Value]:
        """Read alternatives. What follows is as sure as before, unless one of them may leave without throwing."""
        before, exits, ends, results = self._reach, self._exits, [], []
        for self._reach, nodes in branches:
            results.append([UNKNOWN, *map(self.visit, nodes)][-1])
            ends.append(self._reach)
        self._reach = before if self._exits == exits and min(ends) < Reach.NEVER else min(ends)
        return results

    def _on_if_statement(self, node: Node) -> Value:
        word = self._say(node, text="if")
        condition = self._part(node, "condition")
        word.sort = condition.sort
        taken = self._branches(
            [
                (self._reach_if(condition, wanted), node.children_by_field_name(field))
                for wanted, field in ((True, "consequence"), (False, "alternative"))
            ]
        )
        return taken[not condition.constant] if isinstance(condition.constant, bool) else UNKNOWN

    _on_ternary_expression = _on_if_statement

    def _on_switch_expression(self, node: Node) -> None:
        self._say(node, text="if")
        subject = self._part(node, "condition")
        body = node.child_by_field_name("body")
        branches, matched = [], values.known(False)
        for group in body.named_children if body else []:
            here = values.known(False)
            for label in (child for child in group.children if child.type == "switch_label"):
                for case in label.named_children:
                    option = values.literal(case.type, self._syntax.text_of(case))
                    here = values.combined("||", here, values.combined("==", subject, option))
                if not label.named_children:
                    here = values.combined("==", matched, values.known(False))
            matched = values.combined("||", matched, here)
            branches.append((self._reach_if(here, True), group.named_children))
        self._branches([*branches, (self._reach_if(matched, False), [])])

    def _on_for_statement(self, node: Node) -> None:
        """The first round only, after which whatever the loop assigns is unknown."""
        for part in node.children_by_field_name("init"):
            self.visit(part)
        word = self._say(node, text="for")
        if node.type == "enhanced_for_statement":
            items = self._part(node, "value")
            word.is_fault = items.sort is Sort.NULL
            self._declare(node, values.NULL if items.sort is Sort.ARRAY_OF_NULLS else UNKNOWN)
            condition = UNKNOWN if items.length is None else values.known(items.length > 0)
        else:
            condition = self._part(node, "condition")
        word.sort = condition.sort
        rounds = [*node.children_by_field_name("body"), *node.children_by_field_name("update")]
        self._loops += 1
        entered = self._reach if node.type == "do_statement" else self._reach_if(condition, True)
        self._branches(
            [(entered, rounds), (self._reach_if(UNKNOWN, True) if entered < Reach.NEVER else self._reach, [])]
        )
        self._loops -= 1

    _on_enhanced_for_statement = _on_while_statement = _on_do_statement = _on_for_statement

    def _on_return_statement(self, node: Node) -> None:
        self._children(node)
        self._exits += self._reach < Reach.NEVER and node.type == "return_statement"
        self._reach = Reach.NEVER

    _on_throw_statement = _on_return_statement

    def _on_try_statement(self, node: Node) -> None:
        self._say(node, text="try")
        catches = [child for child in node.children if child.type == "catch_clause"]
        before = self._reach
        self._guards += bool(catches)
        self._part(node, "resources")
        self._part(node, "body")
        self._guards -= bool(catches)
        self._branches([(self._reach, []), *((max(before, Reach.MAYBE), [catch]) for catch in catches)])
        after, self._reach = self._reach, before
        self._children(node, lambda child: child.type == "finally_clause")
        self._reach = max(after, self._reach)

    _on_try_with_resources_statement = _on_try_statement

    def _on_formal_parameter(self, node: Node) -> None:
        self._children(node, lambda child: child != node.child_by_field_name("name"))
        if node.child_by_field_name("name"):
            self._declare(node, UNKNOWN)

    _on_catch_formal_parameter = _on_resource = _on_formal_parameter

    def _on_lambda_expression(self, node: Node) -> Value:
        self._say(node, text="->")
        names = node.child_by_field_name("parameters") or node
        for name in names.named_children or [names]:
            self._declare(name, UNKNOWN)
        before, exits = self._reach, self._exits
        self._reach = max(before, Reach.MAYBE)
        self._part(node, "body")
        self._reach, self._exits = before, exits
        return Value(Sort.OBJECT)


def parameters_of(method: Node) -> list[Node]:
    listed = parts(method.child_by_field_name("parameters"))
    return [child for child in listed if child.type in ("formal_parameter", "spread_parameter")]
