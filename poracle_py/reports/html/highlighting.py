"""Colours Java one line at a time, because the patches of one bug share most of their lines."""

from functools import lru_cache

from pygments.lexers.jvm import JavaLexer
from pygments.token import Comment, Keyword, Name, Number, String, is_token_subtype

from poracle_py.reports.html.markup import Span, marked

type Tokens = tuple[tuple[str, str], ...]
"""A CSS class, which is empty for plain code, and the text."""

_STYLES = ((Comment, "c"), (String, "s"), (Number, "n"), (Keyword, "k"), (Name.Decorator, "k"))
_LEXER = JavaLexer()
# The lexer's time grows faster than a line's length.
_LONGEST_COLOURED = 400
_REMEMBERED_LINES = 1 << 14


@lru_cache(maxsize=_REMEMBERED_LINES)
def tokenise(line: str, in_comment: bool) -> tuple[Tokens, bool]:
    """The line's tokens, and whether a block comment is open after it."""
    if len(line) > _LONGEST_COLOURED:
        return (("", line),), False
    opening = "/* " if in_comment else ""
    tokens: list[tuple[str, str]] = []
    style = ""
    # The lexer knows only closed comments, so an ending is added. It is a comment only if one was open.
    for start, kind, text in _LEXER.get_tokens_unprocessed(f"{opening}{line}\n*/"):
        style = next((name for family, name in _STYLES if is_token_subtype(kind, family)), "")
        start -= len(opening)
        if own := line[max(start, 0) : max(start + len(text), 0)]:
            tokens.append((style, tokens.pop()[1] + own if tokens and tokens[-1][0] == style else own))
    return tuple(tokens), style == "c"


def starts_in_comment(lines: list[str]) -> bool:
    """Whether these lines, cut from a file, begin inside a block comment."""
    for line in lines:
        if not line.lstrip().startswith("*"):
            return False
        if "*/" in line:
            break
    return True


@lru_cache(maxsize=_REMEMBERED_LINES)
def as_html(tokens: Tokens, emphasis: Span) -> str:
    parts, offset = [], 0
    for style, text in tokens:
        shown = marked(text, (emphasis[0] - offset, emphasis[1] - offset))
        parts.append(f"<i class={style}>{shown}</i>" if style else str(shown))
        offset += len(text)
    return "".join(parts)
