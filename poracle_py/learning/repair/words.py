"""Abstracted tokens as the repair model reads them: without the numbers of their placeholders."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

Tokens = tuple[str, ...]

_PLACEHOLDER = re.compile(r"(VAR|METHOD|TYPE|STRING|CHAR|INT|FLOAT)_(?:NEW)?\d+")
OPENING, CLOSING = frozenset("([{"), frozenset(")]}")
ENDS_STATEMENT = frozenset(";{}")


@lru_cache(maxsize=1 << 14)
def kind_of(token: str) -> str | None:
    """`VAR` for `VAR_3`, and None for a token that is no placeholder."""
    match = _PLACEHOLDER.fullmatch(token)
    return match[1] if match else None


def renumbered(tokens: Sequence[str]) -> Tokens:
    """The same for any two methods that differ only in how their placeholders are numbered."""
    return _renamed(tokens, frozenset(), "")


def with_new_marked(buggy: Sequence[str], fixed: Sequence[str]) -> Tokens:
    """The fixed method, in which the first variable that the buggy one lacks is `VAR_NEW1`, and so on."""
    return _renamed(fixed, frozenset(buggy), "NEW")


def _renamed(tokens: Sequence[str], keep: frozenset[str], mark: str) -> Tokens:
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    for token in tokens:
        if token not in keep and token not in names and (kind := kind_of(token)):
            counts[kind] = counts.get(kind, 0) + 1
            names[token] = f"{kind}_{mark}{counts[kind]}"
    return tuple(names.get(token, token) for token in tokens)


def unmatched(tokens: Sequence[str]) -> list[str]:
    """The brackets that lack a partner. A fix that changes these cannot compile."""
    open_ones: list[str] = []
    for token in tokens:
        if token in CLOSING and open_ones and open_ones[-1] + token in ("()", "[]", "{}"):
            open_ones.pop()
        elif token in OPENING or token in CLOSING:
            open_ones.append(token)
    return open_ones


def with_new_numbered(buggy: Sequence[str], marked: Sequence[str]) -> Tokens:
    """The reverse of `with_new_marked`: new placeholders take the next free numbers."""
    new = [token for token in dict.fromkeys(marked) if is_new(token)]
    taken = set(buggy)
    names = {}
    for token in new:
        names[token] = next(name for number in count(1) if (name := f"{kind_of(token)}_{number}") not in taken)
        taken.add(names[token])
    return tuple(names.get(token, token) for token in marked)


def is_new(token: str) -> bool:
    return "_NEW" in token and kind_of(token) is not None
