"""Finds code that a tool printed from its own syntax tree, and so spelled differently from the file."""

import re

from tree_sitter import Node

from poracle_py.source.syntax import Syntax, tokens

_PUNCTUATION = frozenset("(){};")
_DECIMAL = re.compile(r"((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fFdDlL]?")
_HEXADECIMAL = re.compile(r"(0[xX][0-9a-fA-F]+)[lL]?")


def is_statement(node: Node) -> bool:
    kinds = ("block", "local_variable_declaration", "explicit_constructor_invocation")
    in_block = node.parent is not None and node.parent.type == "block"
    return node.type.endswith("_statement") or node.type in kinds or in_block


def find_reprinted(syntax: Syntax, line: int, code: str) -> list[Node]:
    """The outermost statements or expressions over a line (counted from 1) that are `code` apart from spelling."""
    wanted = _essence(code)
    # These wrap the code that is meant, and differ from it only in what is ignored here.
    wrappers = {"parenthesized_expression", "argument_list", "constructor_body", "array_initializer"}
    wrappers |= set() if code.lstrip().startswith("{") else {"block"}
    found = []
    pending = [syntax.root]
    while pending:
        node = pending.pop()
        plausible = node.type not in wrappers and node.end_point.row - node.start_point.row <= len(code)
        if plausible and node != syntax.root and _essence(syntax.text_of(node)) == wanted:
            found.append(node)
        else:
            pending += [
                child for child in node.named_children if child.start_point.row < line <= child.end_point.row + 1
            ]
    same_names = [node for node in found if _words(syntax.text_of(node)) == _words(code)]
    return same_names or found


def _words(code: str) -> list[str]:
    return [token for token in tokens(code) if token not in _PUNCTUATION]


def _essence(code: str) -> list[str]:
    """Spoon and JDT add brackets, braces and qualifiers, and respell literals."""
    kept: list[str] = []
    for token in _words(code):
        if token == "." and kept and kept[-1].isidentifier():
            kept.pop()
        else:
            kept.append(_literal(token))
    return kept


def _literal(token: str) -> str:
    if number := _DECIMAL.fullmatch(token):
        return repr(float(number[1]))
    if number := _HEXADECIMAL.fullmatch(token[:20]):
        return repr(float(int(number[1], 16)))
    return token[0] if token[0] in "\"'" else token
