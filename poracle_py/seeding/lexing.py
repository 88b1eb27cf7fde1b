"""Java text as the tokens that patterns speak of: fixed words and symbols, and names and literals of a few kinds."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from poracle_py.source.syntax import CHARACTER, COMMENT, KEYWORDS, NUMBER, STRING


class Kind(StrEnum):
    VARIABLE = "$v"
    MEMBER = "$f"
    """A field or constant after a dot."""
    METHOD = "$m"
    TYPE = "$T"
    NUMBER = "$n"
    STRING = "$s"
    CHARACTER = "$c"


class Token(NamedTuple):
    text: str
    shape: str
    """Its `Kind`, or for a keyword or symbol its text."""
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        """Literals count as names here: both are what a pattern abstracts."""
        return self.shape[0] == "$"


_TOKEN = re.compile(
    rf"{COMMENT}|(?P<string>{STRING})|(?P<character>{CHARACTER})|(?P<number>{NUMBER})"
    r"|(?P<word>[\w$]+)(?=(?P<call>\s*\()?)"
    r"|(?P<symbol>\+\+|--|&&|\|\||->|::|\.\.\.|(?:<<|>>>?|[-+*/%&|^!=<>])=?|\S)",
    re.DOTALL,
)
_LITERALS = {"string": Kind.STRING, "character": Kind.CHARACTER, "number": Kind.NUMBER}
_TIGHT_AFTER = frozenset({"(", "[", ".", "!", "~", "::", "@"})
_TIGHT_BEFORE = frozenset({")", "]", ".", ",", ";", "::", "[", "..."})
_OPERAND_ENDS = frozenset({")", "]", "this", "true", "false", "null", "++", "--"})
_NOT_CALLS = frozenset({"if", "for", "while", "switch", "catch", "return", "synchronized", "try", "throw", "else"})


def lex(code: str) -> list[Token]:
    """Without comments. The code may be any fragment: it need not parse."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(code):
        group, text = match.lastgroup, match[0]
        if group is None:
            continue
        if group == "symbol" or text in KEYWORDS:
            shape = text
        elif group in _LITERALS:
            shape = _LITERALS[group]
        else:
            shape = _kind_of_word(text, tokens[-1].text if tokens else "", called=group == "call")
        tokens.append(Token(text, shape, *match.span()))
    return tokens


def _kind_of_word(word: str, previous: str, called: bool) -> Kind:
    if previous == "new" or (word[0].isupper() and not word.isupper()):
        return Kind.TYPE
    if called or previous == "::":
        return Kind.METHOD
    return Kind.MEMBER if previous == "." else Kind.VARIABLE


def gap(shapes: Sequence[str], index: int) -> str:
    """The white space that usual style puts before the token at `index`, which is at least 1."""
    before, left, right = shapes[index - 2][:2] if index > 1 else "", shapes[index - 1], shapes[index]
    follows_operand = index > 1 and (before[0] == "$" or shapes[index - 2] in _OPERAND_ENDS)
    if left in ("+", "-", "++", "--") and not follows_operand:
        return " " if right[0] == left[0] else ""
    if left in _TIGHT_AFTER or right in _TIGHT_BEFORE:
        return ""
    if right in ("(", "++", "--"):
        return "" if left[0] in "$)]" or (left.isalpha() and left not in _NOT_CALLS) else " "
    in_type_arguments = (left[:2] == Kind.TYPE and right[0] in "<>") or (before == Kind.TYPE and left == "<")
    return "" if in_type_arguments else " "
