"""The local variables and parameters of a routine, and which names refer to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tree_sitter import Node

from poracle_py.source.routines import Routine, field, holds, parts

_NO_VARIABLES = frozenset(
    {"labeled_statement", "break_statement", "continue_statement", "scoped_identifier", "record_pattern"}
)


@dataclass(eq=False)
class Variable:
    name: str
    identifier: Node
    declaration: Node
    """The statement, parameter, resource, loop or lambda that declares it."""
    type: str
    """As written, and empty if it is not."""
    scope: range
    uses: list[Node]
    certain: bool = True
    """False if the name also stands where it may mean something else, which only a compiler could tell."""


class Variables:
    """Variables of patterns are not among them: they cannot hide a local, and are treated as fields are."""

    def __init__(self, routine: Routine) -> None:
        self.all = sorted(_declared(routine), key=lambda variable: variable.identifier.start_byte)
        self._meant = {variable.identifier: variable for variable in self.all}
        by_name: dict[str, list[Variable]] = {}
        for variable in reversed(self.all):
            by_name.setdefault(variable.name, []).append(variable)
        classes = routine.find("class_body", "interface_body", "enum_body")
        for node in routine.find("identifier", "type_identifier"):
            named = by_name.get(routine.text(node), ())
            found = next((variable for variable in named if node.start_byte in variable.scope), None)
            if found is None or node in self._meant or not _may_be_variable(node, routine.parents[node]):
                continue
            if _is_ambiguous(routine, node, found, classes):
                found.certain = False
            else:
                found.uses.append(node)
                self._meant[node] = found

    def meant_by(self, node: Node) -> Variable | None:
        return self._meant.get(node)

    def type_of(self, node: Node) -> str:
        """Empty unless the node surely names a local."""
        return variable.type if (variable := self._meant.get(node)) else ""


@lru_cache(maxsize=1)
def variables_of(routine: Routine) -> Variables:
    return Variables(routine)


def _declared(routine: Routine) -> Iterator[Variable]:
    def variable(name: Node, declaration: Node, start: int, end: int) -> Variable:
        dimensions = routine.parents[name].child_by_field_name("dimensions")
        written = routine.text(declaration.child_by_field_name("type")) + routine.text(dimensions)
        return Variable(routine.text(name), name, declaration, written, range(start, end), [])

    def in_body(name: Node, declaration: Node, owner: Node) -> Iterator[Variable]:
        if owner.type != "record_declaration" and (body := owner.child_by_field_name("body")):
            yield variable(name, declaration, body.start_byte, body.end_byte)

    parents = routine.parents
    for node in routine.find("local_variable_declaration"):
        owner = parents[parents[node]] if parents[node].type == "switch_block_statement_group" else parents[node]
        for declarator in node.children_by_field_name("declarator"):
            yield variable(field(declarator, "name"), node, declarator.start_byte, owner.end_byte)
    for node in routine.find("formal_parameter", "spread_parameter"):
        named = parts(node)[-1] if node.type == "spread_parameter" else node
        yield from in_body(field(named, "name"), node, parents[parents[node]])
    for node in routine.find("catch_formal_parameter"):
        yield from in_body(field(node, "name"), node, parents[node])
    for node in routine.find("enhanced_for_statement"):
        yield from in_body(field(node, "name"), node, node)
    for node in routine.find("resource"):
        if name := node.child_by_field_name("name"):
            yield variable(name, node, name.start_byte, field(parents[parents[node]], "body").end_byte)
    for node in routine.find("lambda_expression"):
        parameters = field(node, "parameters")
        if parameters.type != "formal_parameters":
            for name in parts(parameters) or [parameters]:
                yield from in_body(name, node, node)


def _may_be_variable(node: Node, parent: Node) -> bool:
    if parent.type == "method_reference":
        return node.start_byte == parent.start_byte
    if parent.type in _NO_VARIABLES:
        return False
    return all(parent.child_by_field_name(role) != node for role in ("name", "field", "key"))


def _is_ambiguous(routine: Routine, node: Node, variable: Variable, classes: list[Node]) -> bool:
    parent = routine.parents[node]
    # tree-sitter may read `(a) - b` as a cast. A label may be an enum's constant, and `a.this` names a class.
    if node.type == "type_identifier" or parent.type in ("switch_label", "type_pattern", "record_pattern_component"):
        return True
    if parent.type in ("field_access", "method_invocation") and {"this", "super"} & {c.type for c in parent.children}:
        return True
    # A class between the two may inherit a field of that name.
    return any(holds(body, node) and not holds(body, variable.identifier) for body in classes)
