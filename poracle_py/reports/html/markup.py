"""Users' text as markup that shows exactly that text."""

import re

from markupsafe import Markup, escape
from rapidfuzz.distance import Postfix, Prefix

type Span = tuple[int, int]

_WORDS = re.compile(r"\d+(?:\.\d+)?|\w+|\s+|.", re.DOTALL)


def visible(text: str) -> str:
    """Control codes, and characters that reorder or hide their neighbours, are spelled out."""
    return (
        text if text.isprintable() else "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
    )


def differing(one: str, other: str) -> tuple[Span, Span]:
    """Each text's part between the words with which both start and end."""
    first, second = _WORDS.findall(one), _WORDS.findall(other)
    start = Prefix.similarity(first, second)
    end = Postfix.similarity(first[start:], second[start:])
    before, after = sum(map(len, first[:start])), sum(map(len, first[len(first) - end :]))
    return (before, len(one) - after), (before, len(other) - after)


def contrasted(one: str, other: str) -> tuple[Markup, Markup]:
    """Both texts, with what differs marked if they share more than punctuation."""
    here, there = differing(one, other)
    if not any(map(str.isalnum, one[: here[0]] + one[here[1] :])):
        here = there = (0, 0)
    return marked(one, here), marked(other, there)


def with_code(text: str) -> Markup:
    """Poracle's notes put commands between backticks."""
    parts = re.split(r"`([^`\n]+)`", visible(text))
    return Markup().join(Markup("<code>%s</code>") % part if index % 2 else part for index, part in enumerate(parts))


def marked(text: str, span: Span) -> Markup:
    start, end = max(span[0], 0), max(span[1], 0)
    before, inside, after = (escape(visible(part)) for part in (text[:start], text[start:end], text[end:]))
    return Markup(f"{before}<mark>{inside}</mark>{after}" if inside else f"{before}{after}")
