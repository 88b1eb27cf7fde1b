"""Replacing the bodies of methods that a compiler refuses."""

from collections.abc import Collection

from poracle_py.source.declarations import METHODS
from poracle_py.source.syntax import outermost, syntax_of

_REFUSED = '{ throw new java.lang.LinkageError("this method does not compile on this JDK");'


def disable_bodies(text: str, lines: Collection[int]) -> tuple[str, set[int]]:
    """Make the outermost methods around these lines throw. Returns the text, numbered as before, and the lines lost."""
    syntax = syntax_of(text)
    pieces, lost, done = [], set[int](), 0
    for node in outermost(syntax.root, METHODS):
        body = node.child_by_field_name("body")
        if body is None:
            continue
        start, end = syntax.span(body)
        spanned = range(body.start_point[0] + 1, body.end_point[0] + 2)
        if any(line in spanned for line in lines):
            pieces += [text[done:start], _REFUSED, "\n" * (len(spanned) - 1), "}"]
            lost.update(spanned)
            done = end
    return "".join(pieces) + text[done:], lost
