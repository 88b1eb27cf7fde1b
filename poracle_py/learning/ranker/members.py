"""The parts of a file that a patch changes, each widened to the method around it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import Indel

from poracle_py.source.canonical import canonical
from poracle_py.source.declarations import METHODS
from poracle_py.source.naming import with_names_of
from poracle_py.source.syntax import outermost, syntax_of, tokens

# Parsing every patch's method would be most of the cost of ranking, and these find the few for which it matters.
_HAS_OTHER_FORMS = re.compile(
    r"\b(?:switch\b|boolean\s+[\w$]+\s*(?:;|[=,][^;]{0,200}?(?:!(?!=)|true))|if\s*\([\s(]*+(?:!|true\b))"
)
_DECLARED = re.compile(
    r"(?:[\w>\]](?<!\bnew)\s++|\.\.\.\s*+)([\w$]++)\s*+[=;,:)\[]|,\s*+([\w$]++)\s*+[=;]|\b([\w$]++)\s*+(?:\)\s*+)?->"
)


def changed_members(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Each as its text before and after. Only the original is parsed, once for all of its patches."""
    old, new = _lines(before), after.split("\n")
    bounds = _bounds(before)
    parts: list[list[int]] = []
    """The first line and the end in `old`, and how far `new` is ahead of it at each."""
    unclosed = 0
    for edit in Indel.opcodes(old, new):
        if edit.tag == "equal":
            continue
        start = bounds[bisect_right(bounds, min(edit.src_start, len(old) - 1)) - 1]
        end = bounds[min(bisect_right(bounds, max(edit.src_end - 1, edit.src_start)), len(bounds) - 1)]
        # A diff may match a method's last brace with one that the patch adds, and put the new one after the method.
        if not parts or (start >= parts[-1][1] and unclosed == 0):
            parts.append([start, end, edit.dest_start - edit.src_start, 0])
        parts[-1][1], parts[-1][3] = end, edit.dest_end - edit.src_end
        unclosed += _depth(new[edit.dest_start : edit.dest_end]) - _depth(old[edit.src_start : edit.src_end])
    for start, end, ahead, ahead_at_end in parts:
        yield "\n".join([*old[start:end], ""]), "\n".join([*new[start + ahead : end + ahead_at_end], ""])


def in_one_style(before: str, after: str) -> tuple[str, str]:
    """Without the differences that come from negating, writing `switch` as `if`, or renaming variables."""
    before, after = (canonical(code) if _HAS_OTHER_FORMS.search(code) else code for code in (before, after))
    old, new = _declared(before), _declared(after)
    return before, with_names_of(before, after) if old - new and new - old else after


@lru_cache(maxsize=64)
def _declared(code: str) -> frozenset[str]:
    return frozenset(map("".join, _DECLARED.findall(code)))


def _depth(lines: list[str]) -> int:
    words = tokens("\n".join(lines))
    return words.count("{") - words.count("}")


@lru_cache(maxsize=64)
def _lines(text: str) -> list[str]:
    return text.split("\n")


@lru_cache(maxsize=64)
def _bounds(text: str) -> list[int]:
    """The lines at which an outermost method starts, or what lies between two of them."""
    members = outermost(syntax_of(text).root, METHODS | {"field_declaration"})
    ends = ((node.start_point[0], node.end_point[0] + 1) for node in members if node.type in METHODS)
    return sorted({0, len(_lines(text))}.union(*ends))
