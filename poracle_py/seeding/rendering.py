"""Writes a pattern's buggy side into the source."""

from collections.abc import Sequence

from poracle_py.seeding.lexing import Token, gap
from poracle_py.seeding.matching import Match
from poracle_py.seeding.patterns import slot_of


def render(match: Match, names: Sequence[str], tokens: Sequence[Token], source: str) -> tuple[int, int, str]:
    """The smallest edit that puts the pattern's buggy side there, in the usual style where the tokens are new."""
    pattern, (head, tail) = match.pattern, match.pattern.margins
    first, after = match.index + head, match.index + len(pattern.fixed) - tail
    texts = [part if (slot := slot_of(part)) is None else names[slot] for part in pattern.buggy]
    core = range(head, len(pattern.buggy) - tail)
    shapes = [tokens[match.index - 1].shape if match.index else ";", *pattern.buggy]
    start, end = tokens[first - 1].end if first else 0, tokens[after].start if after < len(tokens) else len(source)
    gaps = [gap(shapes, index + 1) for index in core] + [gap(shapes, core.stop + 1) if tail else ""]
    leading = source[start : tokens[first].start if first < after else end]
    trailing = source[tokens[after - 1].end : end] if first < after else ""
    # Line breaks and comments beside the change stay where they are.
    if leading not in ("", " ") or not head:
        start, gaps[0] = start + len(leading), gaps[0] if not core and not leading else ""
    if trailing not in ("", " ") or not tail:
        end, gaps[-1] = end - len(trailing), ""
    new = "".join(space + texts[index] for space, index in zip(gaps, core, strict=False)) + gaps[-1]
    if new[:1] == source[start : min(start + 1, end)] == " ":
        start, new = start + 1, new[1:]
    if new[-1:] == source[max(end - 1, start) : end] == " ":
        end, new = end - 1, new[:-1]
    return start, end, new
