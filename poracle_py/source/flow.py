"""Where control goes, by the rules of the Java Language Specification (14.22)."""

from collections.abc import Iterable

from tree_sitter import Node

from poracle_py.source.routines import LOOPS, SEQUENCES, Routine, field, holds, parts, statements_of, unbracketed
from poracle_py.source.syntax import descendants
from poracle_py.source.variables import variables_of

_JUMPS = frozenset(f"{kind}_statement" for kind in ("break", "continue", "return", "throw", "yield"))
_NEVER_CONSTANT = frozenset(
    {"method_invocation", "array_access", "instanceof_expression", "assignment_expression", "update_expression"}
    | {"null_literal", "this", "object_creation_expression"}
)


def jumps_to(routine: Routine, statement: Node, kind: str) -> list[Node]:
    """The `break` or `continue` statements whose target this is."""
    return [jump for jump in routine.find(f"{kind}_statement", within=statement) if _target(routine, jump) == statement]


def completes(routine: Routine, node: Node) -> bool | None:
    """Whether a statement can complete normally. None if that is not plain, as when it turns on a field's value."""
    kind = node.type
    if kind in _JUMPS:
        return False
    if kind in SEQUENCES:
        # The code compiles, so each statement but the last can.
        statements = statements_of(node)
        return completes(routine, statements[-1]) if statements else True
    if kind == "if_statement":
        other = node.child_by_field_name("alternative")
        return _any(completes(routine, branch) for branch in (field(node, "consequence"), other)) if other else True
    if kind == "synchronized_statement":
        return completes(routine, field(node, "body"))
    if kind in ("try_statement", "try_with_resources_statement"):
        catches = [field(clause, "body") for clause in parts(node) if clause.type == "catch_clause"]
        ends = _any(completes(routine, block) for block in (field(node, "body"), *catches))
        last = parts(node)[-1]
        cleans_up = completes(routine, parts(last)[0]) if last.type == "finally_clause" else True
        return False if False in (ends, cleans_up) else ends and cleans_up
    if kind in LOOPS or kind in ("labeled_statement", "switch_expression"):
        return _any((_breaks_out(routine, node), _runs_out(routine, node)))
    return True


def _breaks_out(routine: Routine, node: Node) -> bool | None:
    # A `finally` on the way may swallow the jump.
    guarded = [routine.parents[clause] for clause in routine.find("finally_clause", within=node)]
    return _any(None if any(holds(one, jump) for one in guarded) else True for jump in jumps_to(routine, node, "break"))


def _runs_out(routine: Routine, node: Node) -> bool | None:
    if node.type == "enhanced_for_statement":
        return True
    if node.type == "labeled_statement":
        return completes(routine, parts(node)[-1]) if len(parts(node)) > 1 else True
    if node.type == "switch_expression":
        groups = parts(field(node, "body"))
        labels = [label for group in groups for label in parts(group) if label.type == "switch_label"]
        if any(part.type in ("pattern", "null_literal") for label in labels for part in parts(label)):
            return None
        if all(parts(label) for label in labels):
            return True
        if groups[0].type == "switch_rule":
            return _any(completes(routine, parts(rule)[-1]) for rule in groups)
        return completes(routine, groups[-1])
    ends = _may_be_false(routine, node.child_by_field_name("condition"))
    if node.type == "do_statement" and ends is not False:
        return (ends and completes(routine, field(node, "body"))) or None
    return ends


def _may_be_false(routine: Routine, condition: Node | None) -> bool | None:
    if condition is None or unbracketed(condition).type == "true":
        return False
    variables = variables_of(routine)
    for node in descendants(condition):
        if node.type in _NEVER_CONSTANT:
            return True
        if variable := variables.meant_by(node):
            declaration = variable.declaration
            is_final = any(word.type == "final" for word in declaration.children[0].children)
            if declaration.type != "local_variable_declaration" or not is_final:
                return True
    return None


def _target(routine: Routine, jump: Node) -> Node | None:
    label = routine.text(parts(jump)[0]) if parts(jump) else None
    for node in routine.ancestors(jump):
        if label is None:
            if node.type in LOOPS or (node.type == "switch_expression" and jump.type == "break_statement"):
                return node
        elif node.type == "labeled_statement" and routine.text(parts(node)[0]) == label:
            while jump.type == "continue_statement" and node.type == "labeled_statement":
                node = parts(node)[-1]
            return node
    return None


def _any(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return True if True in found else None if None in found else False
