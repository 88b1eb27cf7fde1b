"""Java tokens without the ways of spelling in which repair tools differ.

A hunk is a fragment that no parser accepts, so this works on tokens alone.
"""

import re
from functools import lru_cache

from poracle_py.source.syntax import CHARACTER, COMMENT, KEYWORDS, NUMBER, PRIMITIVES, STRING

type Tokens = tuple[str, ...]

ASSIGNMENTS = frozenset({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>="})
_LEVELS = ("? :", "||", "&&", "|", "^", "&", "== !=", "< > <= >= instanceof", "<<", "+ -", "* / %")
_BINDING = dict.fromkeys(ASSIGNMENTS, 1) | {sign: n for n, level in enumerate(_LEVELS, 2) for sign in level.split()}
_UNARY, _PRIMARY = 20, 21
_TOKEN = re.compile(
    rf"{COMMENT}|\bfinal\b|@(?!interface)[\w.]+(?:\s*\([^()]*\))?|({STRING}|{CHARACTER}|{NUMBER}|[\w$]+"
    r"""|>>>?=|<<=?|[-+*/%&|^!=<>]=|&&|\|\||\+\+|--|->|::|[!-~])""",
    re.DOTALL,
)
_COMMENT_TAIL = re.compile(r"(?:\s*+\*(?!/).*\n)*+(?:(?:[^/*\"]|/(?![/*])|\*(?!/))*+\*/)?")
_PACKAGE_ROOTS = frozenset({"java", "javax", "org", "com", "net", "io"})


def lex(code: str) -> list[str]:
    """Without comments, annotations and `final`. The code may begin or end inside a comment."""
    tail = _COMMENT_TAIL.match(code)
    return [token for token in _TOKEN.findall(code, tail.end() if tail else 0) if token]


def is_name(token: str) -> bool:
    return (token[0].isalpha() or token[0] in "_$") and token not in KEYWORDS


def is_type(token: str) -> bool:
    return token in PRIMITIVES or (token[0].isupper() and (len(token) == 1 or not token.isupper()))


def is_number(token: str) -> bool:
    return token[0].isdigit() or (token[0] == "." and len(token) > 1)


def is_literal(token: str) -> bool:
    return is_number(token) or token[0] in "\"'"


def respell(tokens: Tokens) -> Tokens:
    """One statement without qualifiers and needless parentheses, and with each number spelled one way."""
    return _without_parentheses([_number(token) if is_number(token) else token for token in _unqualified(tokens)])


@lru_cache(maxsize=4096)
def _number(token: str) -> str:
    digits = token.lower().replace("_", "")[:400]
    try:
        if digits.startswith(("0x", "0b")):
            return str(int(digits.rstrip("l"), 0)) + "L" * digits.endswith("l")
        return digits.upper() if digits.rstrip("l").isdigit() else repr(float(digits.rstrip("fd")))
    except ValueError:
        return token


def _unqualified(tokens: Tokens) -> list[str]:
    kept: list[str] = []
    for at, token in enumerate(tokens):
        if kept[-1:] == ["."] and len(kept) > 1:
            start = len(kept) - 2
            while start >= 2 and kept[start - 1] == ".":
                start -= 2
            constant = token.isupper() and len(token) > 1
            owner = is_type(kept[-2]) and (constant or token == "this" or is_type(token))
            package = token[0].isupper() and kept[start] in _PACKAGE_ROOTS and start < len(kept) - 2
            # In `this.x = x` the qualifier is what tells the two apart.
            if owner or package or (kept[-2] == "this" and tokens[at + 1 : at + 3] != ("=", token)):
                del kept[start:]
        kept.append(token)
    return kept


def _ends_operand(token: str) -> bool:
    return token in (")", "]", "this", "null", "true", "false", "class") or is_name(token) or is_literal(token)


def _without_parentheses(tokens: list[str]) -> Tokens:
    padded = [";", *tokens, ";"]
    dropped: set[int] = set()
    opened: list[int] = []
    weakest = [_PRIMARY]
    """For each open parenthesis, how tightly the loosest operator in it binds."""
    casts: set[int] = set()
    for at, token in enumerate(padded):
        if token == "(":
            opened.append(at)
            weakest.append(_PRIMARY)
        elif token == ")" and not opened:
            dropped.add(at)
        elif token == ")":
            start, inside = opened.pop(), weakest.pop()
            left, right = padded[start - 1], padded[at + 1]
            generic = left == ">" and (padded[start - 2] in "<>?]" or is_type(padded[start - 2])) and "new" in tokens
            if is_name(left) or left in ("this", "super") or generic:
                continue
            if _is_cast(padded[start + 1 : min(at, start + 20)], right):
                casts.add(at)
                weakest[-1] = min(weakest[-1], _UNARY)
                continue
            unary = left in ("!", "~") or start - 1 in casts or (left == "-" and not _ends_operand(padded[start - 2]))
            from_left = _UNARY - 1 if unary else _BINDING.get(left, 0) - (left in ("&&", "||", "?", ":"))
            if inside > from_left and inside >= (_PRIMARY if right in ".[" else _BINDING.get(right, 0)):
                dropped |= {start, at}
                weakest[-1] = min(weakest[-1], inside)
        elif token in _BINDING or token in "!~":
            binary = token in _BINDING and (token not in "+-" or _ends_operand(padded[at - 1]))
            weakest[-1] = min(weakest[-1], _BINDING[token] if binary else _UNARY)
    dropped.update(opened)
    return tuple(token for at, token in enumerate(tokens, 1) if at not in dropped)


def _is_cast(inside: list[str], right: str) -> bool:
    if len(inside) == 1 and inside[0] in PRIMITIVES:
        return True
    named = bool(inside) and is_type(inside[0]) and all(is_type(token) or token in "<>[],?" for token in inside)
    return named and (right in ("(", "new") or (_ends_operand(right) and right not in ")]"))


@lru_cache(maxsize=16384)
def shapes(tokens: Tokens) -> Tokens:
    """Each name and literal as its class, so that nothing learned from it depends on what a variable is called."""
    return tuple(
        _shape(token, tokens[at - 1] if at else "", tokens[at + 1 : at + 2]) for at, token in enumerate(tokens)
    )


def _shape(token: str, before: str, after: Tokens) -> str:
    if is_number(token):
        return {"0": "0", "0.0": "0", "0L": "0", "1": "1", "1.0": "1", "1L": "1"}.get(token, "NUMBER")
    if token[0] in "\"'":
        return "STRING" if token[0] == '"' else "CHAR"
    if not is_name(token) or (token == "length" and before == "."):
        return token
    if token[0].isupper() and token.endswith(("Exception", "Error")):
        return "EXCEPTION"
    if is_type(token) and (len(token) > 1 or before in ("<", "(", "new")):
        return "TYPE"
    if after == ("(",):
        return "METHOD"
    return "CONSTANT" if token.isupper() and len(token) > 1 else "VARIABLE"
