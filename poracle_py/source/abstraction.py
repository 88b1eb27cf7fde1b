"""Java with its names and literals replaced by `VAR_1`, `METHOD_1`, ..., and the way back.

The token form is that of Tufano et al.'s bug-fix pairs, so that models trained on them can read real code. Common names
and literals (idioms) stay. A dotted name is one token, unless it ends in a call or an idiom.
`Foo.class` is `VAR_1 class`. Shifts, `->` and `::` are single characters. Comments and annotations are left out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files

from poracle_py.source.edits import changed_spans
from poracle_py.source.syntax import CHARACTER, COMMENT, KEYWORDS, NUMBER, PRIMITIVES, STRING

IDIOMS = frozenset(files(__package__).joinpath("idioms.txt").read_text("utf-8").splitlines()[1:])
PLACEHOLDER = re.compile(r"(?:VAR|METHOD|TYPE|STRING|CHAR|INT|FLOAT)_\d+")

# The pairs spell library names in full, where people import them.
_IN_FULL = {found[1]: found[0] for idiom in IDIOMS if (found := re.fullmatch(r"(?:java|android)\.[a-z.]+(.+)", idiom))}
_WORD = r"(?:[^\W\d]|\$)[\w$]*+"
_SPECIAL = r"(?:this|super|class|new)(?![\w$])"
_LEXEME = re.compile(
    rf"""(?P<comment>{COMMENT})
    |(?P<word>(?:this|super|class|void|{"|".join(sorted(PRIMITIVES))})(?![\w$]))
    |(?P<name>{_WORD}(?:\s*+\.\s*+(?!{_SPECIAL}){_WORD})*+(?:\s*+\.(?=\s*+{_SPECIAL}))?)
    |(?P<STRING>{STRING})
    |(?P<CHAR>{CHARACTER})
    |(?P<INT>(?:0[xX][\da-fA-F_]++|0[bB][01_]++|\d[\d_]*+)[lL]?+(?![\w.]))
    |(?P<FLOAT>{NUMBER})
    |(?P<annotation>@\s*+(?!interface\b){_WORD}(?:\.{_WORD})*+)
    |(?P<symbol>\.\.\.|\+\+|--|&&|\|\||(?:<<|>>>|>>|[-+*/%&|^=!<>])=|\S)""",
    re.DOTALL | re.VERBOSE,
)
_BEFORE_TYPE = frozenset({"new", "instanceof", "extends", "implements", "throws"})
_ONE_OPERATOR = frozenset({("<", "<"), (">", ">"), ("-", ">"), (":", ":")})
_TIGHT_BEFORE, _TIGHT_AFTER = frozenset(".,;)[]"), frozenset(".([!~")


class UnknownPlaceholderError(ValueError):
    """The tokens use a placeholder that stands for nothing, as a model's output may."""


class Names:
    """What each token stands for. Abstract a method and its fix with one of these, and they share their numbers."""

    def __init__(self) -> None:
        self.spellings: dict[str, str] = {}
        self._tokens: dict[tuple[str, str], str] = {}
        self._counts = Counter[str]()

    def abstract(self, code: str) -> list[str]:
        """The code may be any fragment: it need not parse."""
        return [token for token, _, _ in self._located(code)]

    def restore(self, tokens: Sequence[str]) -> str:
        """Java on one line."""
        pieces, previous = [], None
        for token in tokens:
            if previous is not None and _needs_space(previous, token):
                pieces.append(" ")
            pieces.append(self._spell(token))
            previous = token
        return "".join(pieces)

    def rewrite(self, code: str, tokens: Sequence[str]) -> str:
        """Change `code` until it abstracts to `tokens`. Layout, comments and annotations elsewhere stay as they are."""
        located = list(self._located(code))
        pieces, done = [], 0
        for begin, end, new_begin, new_end in changed_spans([token for token, _, _ in located], tokens):
            # The gaps beside a change are written again too, since a space may have to come or go.
            start = located[begin - 1][2] if begin else located[0][1] if located else 0
            stop = located[end][1] if end < len(located) else located[-1][2] if located else 0
            lead = code[start : located[begin][1]] if begin < len(located) else ""
            trail = code[located[end - 1][2] : stop] if end > begin else ""
            left, right = tokens[new_begin - 1 : new_begin] if new_begin else (), tokens[new_end : new_end + 1]
            new = tokens[new_begin:new_end]
            pieces.append(code[done:start])
            if new:
                pieces += [_gap(left, new, lead), self.restore(new), _gap(new, right, trail)]
            else:
                pieces.append(_gap(left, right, trail if "\n" in trail else lead))
            done = stop
        return "".join(pieces) + code[done:]

    def _spell(self, token: str) -> str:
        if token not in self.spellings and PLACEHOLDER.fullmatch(token):
            raise UnknownPlaceholderError(f"{token} stands for nothing in this code")
        return self.spellings.get(token, token)

    def _located(self, code: str) -> Iterator[tuple[str, int, int]]:
        lexemes = _lexemes(code)
        for index, lexeme in enumerate(lexemes):
            kind, text = lexeme.lastgroup or "", lexeme[0]
            if kind in ("symbol", "word") or text in KEYWORDS:
                yield text, *lexeme.span()
            elif kind != "name":
                yield self._token(kind, text), *lexeme.span()
            else:
                before = lexemes[index - 1][0] if index else ""
                if before == ":" and index > 1 and lexemes[index - 2][0] == ":":
                    before = "::"
                yield from self._name(lexeme, before, lexemes[index + 1] if index + 1 < len(lexemes) else None)

    def _name(self, name: re.Match[str], before: str, after: re.Match[str] | None) -> Iterator[tuple[str, int, int]]:
        text = "".join(name[0].split())
        first, _, last = text.rpartition(".")
        declares = after is not None and after.lastgroup == "name" and after[0] not in KEYWORDS
        if before in _BEFORE_TYPE or (declares and text != "yield"):
            kind = "TYPE"
        elif before == "::" or (after is not None and after[0] == "("):
            kind = "METHOD"
        else:
            kind = _kind_by_case(last)
        splits = kind == "METHOD" or last in IDIOMS
        if first and last and splits and not _is_idiom(text):
            dot = name.start() + name[0].rindex(".")
            yield self._token(_kind_by_case(first.rpartition(".")[2]), first), name.start(), dot
            yield ".", dot, dot + 1
            yield self._token(kind, last), name.end() - len(last), name.end()
        else:
            yield self._token(kind, text), *name.span()

    def _token(self, kind: str, text: str) -> str:
        if (kind, text) not in self._tokens:
            # `List` and `java.util.List` in one method may be two types, so only the first becomes the idiom.
            idioms = (name for name in (_IN_FULL.get(text), text) if name and name in IDIOMS)
            token = next((name for name in idioms if self.spellings.get(name, text) == text), None)
            if token is None:
                self._counts[kind] += 1
                token = f"{kind}_{self._counts[kind]}"
            self._tokens[kind, text], self.spellings[token] = token, text
        return self._tokens[kind, text]


def abstract_pair(buggy: str, fixed: str) -> tuple[list[str], list[str], Names]:
    names = Names()
    return names.abstract(buggy), names.abstract(fixed), names


def _lexemes(code: str) -> list[re.Match[str]]:
    kept, depth, previous = [], 0, None
    for lexeme in _LEXEME.finditer(code):
        kind = lexeme.lastgroup
        if kind == "comment":
            continue
        if depth or (previous == "annotation" and lexeme[0] == "("):
            depth += (lexeme[0] == "(") - (lexeme[0] == ")")
        elif kind != "annotation":
            kept.append(lexeme)
        previous = kind
    return kept


def _is_idiom(name: str) -> bool:
    return name in IDIOMS or name in _IN_FULL


def _kind_by_case(word: str) -> str:
    """A fragment declares too little to resolve its names, so Java's naming convention decides."""
    return "TYPE" if word[:1].isupper() and (len(word) == 1 or not word.isupper()) else "VAR"


def _needs_space(left: str, right: str) -> bool:
    if (left, right) in _ONE_OPERATOR or right in _TIGHT_BEFORE:
        return False
    if left in _TIGHT_AFTER:
        return right[:1] == "=" or (left == "." and right[:1].isdigit())
    return not (right in ("(", "++", "--") and left[:1].isalpha() and left not in KEYWORDS - {"this", "super"})


def _gap(left: Sequence[str], right: Sequence[str], old: str) -> str:
    """What goes between two runs of tokens: the old line break or comment if there was one."""
    if not left or not right:
        return old
    if (left[-1], right[0]) not in _ONE_OPERATOR and old.strip(" "):
        return old
    return " " * _needs_space(left[-1], right[0])
