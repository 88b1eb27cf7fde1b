"""A change written as operations on statements and expressions, as search-based repair tools log it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from tree_sitter import Node

from poracle_py.errors import InvalidPatch
from poracle_py.patches import limits
from poracle_py.patches.draft import Draft, quote
from poracle_py.patches.lines import with_newlines_of
from poracle_py.source.reprinted import find_reprinted, is_statement
from poracle_py.source.syntax import Syntax, syntax_of

_STATEMENT_LISTS = frozenset({"block", "constructor_body", "switch_block_statement_group"})
_OPERATORS = frozenset(
    {"field_access", "method_invocation"}
    | {f"{kind}_expression" for kind in ("binary", "unary", "cast", "ternary", "instanceof")}
)


class Action(Enum):
    REPLACE = auto()
    INSERT_BEFORE = auto()
    INSERT_AFTER = auto()
    DELETE = auto()


@dataclass(frozen=True)
class TreeEdit:
    action: Action
    path: str
    line: int
    old: str
    new: str


@dataclass(frozen=True)
class TreeEdits:
    edits: tuple[TreeEdit, ...]

    def apply(self, draft: Draft) -> None:
        limits.require_parsable("\n".join(code for edit in self.edits for code in (edit.old, edit.new)))
        # Every edit's line is a line of the original, so all are located before any is made.
        targets: dict[tuple[str, str], dict[Node, list[TreeEdit]]] = defaultdict(lambda: defaultdict(list))
        for edit in self.edits:
            if opened := draft.open(edit.path):
                targets[opened][_locate(syntax_of(opened[1]), edit.line, edit.old, opened[0])].append(edit)
        for (path, text), nodes in targets.items():
            syntax = syntax_of(text)
            limit = len(text)
            for node in sorted(nodes, key=lambda node: -node.start_byte):
                start, end = syntax.span(node)
                if end > limit:
                    raise InvalidPatch(f"The edit at line {nodes[node][0].line} of {path} overlaps another one.")
                code = _rewrite(node, syntax.text_of(node), nodes[node])
                text, limit = text[:start] + with_newlines_of(syntax.text, code) + text[end:], start
            draft.write(path, text)


@lru_cache(maxsize=1024)
def _locate(syntax: Syntax, line: int, old: str, path: str) -> Node:
    nodes = find_reprinted(syntax, line, old)
    if len(nodes) != 1:
        cause = "is ambiguous" if nodes else "is not"
        raise InvalidPatch(f"The code to edit, {quote(old)}, {cause} at line {line} of {path}.")
    return nodes[0]


def _rewrite(node: Node, original: str, edits: list[TreeEdit]) -> str:
    parent = node.parent.type if node.parent else ""
    if not is_statement(node):
        if len(edits) > 1 or edits[0].action is not Action.REPLACE:
            raise InvalidPatch(f"The code to edit, {quote(original)}, is not a statement.")
        return f"({edits[0].new})" if parent in _OPERATORS else edits[0].new
    before, own, after = [], [original], []
    for edit in edits:
        match edit.action:
            case Action.INSERT_BEFORE:
                before.append(_as_statement(edit.new))
            case Action.INSERT_AFTER:
                after.append(_as_statement(edit.new))
            case Action.REPLACE:
                own = [_as_statement(edit.new)]
            case Action.DELETE:
                own = []
    code = ("\n" + " " * node.start_point.column).join(before + own + after)
    if parent == "for_statement" and node.type == "local_variable_declaration":
        return code or ";"
    # As the only statement of an `if` or a loop, it needs braces to stay in its place.
    return code if parent in _STATEMENT_LISTS else f"{{ {code} }}"


def _as_statement(code: str) -> str:
    """Spoon prints a simple statement without its semicolon."""
    code = code.strip()
    complete = code.endswith(";") or (code.endswith("}") and not Syntax(f"{{{code}\n}}").first_error())
    return code if complete else code + ";"
