"""Cuts tokens into statements, heads of statements and braces, and writes each `for` as a `while`."""

from collections.abc import Iterator, Sequence

from poracle_py.learning.ranker.spelling import Tokens, is_name, is_type

OPEN, CLOSE = ("{",), ("}",)
_HEADS = frozenset({"if", "while", "for", "switch", "catch", "synchronized"})
_ALONE = frozenset({"else", "do", "try", "finally"})
_SEQUELS = frozenset({"else", "catch", "finally"})
_MARKS = frozenset("{};():") | _ALONE
_MOST_TOKENS = 500
"""A longer statement is read in pieces, since some features take time quadratic in its length."""
# Benchmarks insert this line so that a patch's class is instrumented, and far more often in real fixes.
_MARKERS = {("if", "(", "System", ".", "out", sign, "null", ")") for sign in ("!=", "==")}
_MARKER_BODY = ("System", ".", "currentTimeMillis", "(", ")")


def pieces_of(tokens: Sequence[str]) -> Iterator[Tokens]:
    kept: list[Tokens] = []
    for piece in _cut(tokens):
        if piece == _MARKER_BODY and kept and kept[-1] in _MARKERS:
            kept.pop()
        else:
            kept.append(piece)
    return _with_while_loops(kept)


def _cut(tokens: Sequence[str]) -> Iterator[Tokens]:
    piece: list[str] = []
    depth = 0
    for token in tokens:
        if token not in _MARKS and len(piece) < _MOST_TOKENS:
            piece.append(token)
            continue
        if token == ":" and len(piece) == 1 and is_name(piece[0]):
            piece = []  # A label.
            continue
        if token in "{}" or (token == ";" and piece[:1] != ["for"]):
            ends = True
        else:
            piece.append(token)
            depth += (token == "(") - (token == ")")
            label = token == ":" and piece[0] in ("case", "default")
            ends = label or piece[0] in _ALONE or (token == ")" and depth == 0 and piece[0] in _HEADS)
        if piece and (ends or len(piece) > _MOST_TOKENS):
            yield tuple(piece)
            piece, depth = [], 0
        if token in "{}":
            yield (token,)
    if piece:
        yield tuple(piece)


def _with_while_loops(pieces: Sequence[Tokens]) -> Iterator[Tokens]:
    """Unlike `source.canonical`, this needs no parser, so it serves hunks too and costs little."""
    loops: list[tuple[list[Tokens], int, bool]] = []
    """Those that are open: the updates, the depth of the head, and whether the body has braces."""
    depth = 0
    for piece, following in zip(pieces, [*pieces[1:], CLOSE], strict=False):
        if piece[0] == "for" and piece.count(";") == 2:
            first = piece.index(";")
            second = piece.index(";", first + 1)
            yield from (OPEN, *_split(piece[2:first])) if first > 2 else ()
            yield from (("while", *(piece[first + 1 : second] or ["true"])), OPEN)
            loops.append((_split(piece[second + 1 : -1]), depth, following == OPEN))
            continue
        depth += (piece == OPEN) - (piece == CLOSE)
        while piece == CLOSE and loops and loops[-1][1] + loops[-1][2] > depth:
            yield from loops.pop()[0]
        yield piece
        if piece != OPEN and piece[0] not in _HEADS and piece[0] not in _ALONE and following[0] not in _SEQUELS:
            while loops and loops[-1][1:] == (depth, False):
                yield from (*loops.pop()[0], CLOSE)
    for updates, *_ in reversed(loops):
        yield from updates


def _split(tokens: Tokens) -> list[Tokens]:
    """The statements in a part of a `for` head."""
    declares = len(tokens) > 1 and is_type(tokens[0]) and tokens[1] not in (".", "=")
    parts, depth = [list[str]()], 0
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if token == "," and depth == 0 and not declares:
            parts.append([])
        else:
            parts[-1].append(token)
    return [tuple(part) for part in parts if part]
