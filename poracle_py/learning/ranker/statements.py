"""A fragment of Java as a flat list of statements, in which layout, loop form and needless order do not show."""

from enum import StrEnum
from functools import lru_cache

from poracle_py.learning.ranker.pieces import CLOSE, OPEN, pieces_of
from poracle_py.learning.ranker.spelling import ASSIGNMENTS, Tokens, is_name, is_type, lex, respell, shapes

_MODIFIERS = frozenset({"public", "protected", "private", "static", "void", "class", "abstract"})


class Kind(StrEnum):
    IF = "if"
    LOOP = "loop"
    ELSE = "else"
    CASE = "case"
    HANDLER = "handler"
    RETURN = "return"
    THROW = "throw"
    JUMP = "jump"
    MEMBER = "member"
    DECLARATION = "declaration"
    ASSIGNMENT = "assignment"
    CALL = "call"
    FRAGMENT = "fragment"


_SIMPLE = (Kind.DECLARATION, Kind.ASSIGNMENT, Kind.CALL)
_HEADS = (Kind.IF, Kind.ELSE, Kind.LOOP)
_LONGEST_RUN = 40
_BY_KEYWORD = {
    **dict.fromkeys(("while", "for", "do"), Kind.LOOP),
    **dict.fromkeys(("switch", "case", "default"), Kind.CASE),
    **dict.fromkeys(("try", "catch", "finally", "synchronized"), Kind.HANDLER),
    **dict.fromkeys(("break", "continue"), Kind.JUMP),
    **dict.fromkeys(_MODIFIERS, Kind.MEMBER),
    **{kind.value: kind for kind in (Kind.IF, Kind.ELSE, Kind.RETURN, Kind.THROW)},
}


@lru_cache(maxsize=512)
def statements_of(code: str) -> tuple[Tokens, ...]:
    """A compound statement gives its head, such as `if a < b`, and then the statements in it."""
    found: list[Tokens] = []
    run: list[Tokens] = []
    """Simple statements that follow one another in one block."""
    under_head = False
    for statement, kind in map(_normal, pieces_of(lex(code))):
        if kind in _SIMPLE and not under_head and len(run) < _LONGEST_RUN:
            run.append(statement)
        else:
            found += (*(_in_one_order(tuple(run)) if len(run) > 1 else run), statement)
            run = []
        under_head = kind in _HEADS
    return tuple(filter(None, (*found, *_in_one_order(tuple(run)))))


@lru_cache(maxsize=4096)
def _in_one_order(run: tuple[Tokens, ...]) -> tuple[Tokens, ...]:
    """The same for any order of statements that seem independent: at each point, the least that may come next."""
    pending, ordered = list(run), []
    while pending:
        free = (one for at, one in enumerate(pending) if all(_may_swap(one, other) for other in pending[:at]))
        ordered.append(min(free, key=lambda statement: (not _calls(statement), shapes(statement), statement)))
        pending.remove(ordered[-1])
    return tuple(ordered)


def _may_swap(one: Tokens, other: Tokens) -> bool:
    return not (_calls(one) and _calls(other)) and _target(one) not in other and _target(other) not in one


def _calls(statement: Tokens) -> bool:
    return "METHOD" in shapes(statement) or "new" in statement


def _target(statement: Tokens) -> str | None:
    return statement[0] if kind_of(statement) is Kind.ASSIGNMENT else declared_name(statement)


@lru_cache(maxsize=16384)
def _normal(piece: Tokens) -> tuple[Tokens, Kind | None]:
    """Empty for what is no statement."""
    statement = () if piece in (OPEN, CLOSE) or piece[0] in ("import", "package") else respell(piece)
    if statement[:1] in (("++",), ("--",)):
        statement = (*statement[1:], statement[0])
    return statement, kind_of(statement) if statement else None


@lru_cache(maxsize=16384)
def declared_name(statement: Tokens) -> str | None:
    """The variable, if this declares one."""
    start = statement[0] in ("for", "catch")
    end = next((at for at, token in enumerate(statement) if token in ("=", ":")), len(statement))
    head = statement[start:end]
    if len(head) < 2 or not is_name(head[-1]) or not (is_type(head[0]) or head[0] == "var" or head[0].isupper()):
        return None
    return head[-1] if "(" not in head and (head[-2] in ">]" or head[-2][0].isalpha()) else None


def _is_signature(statement: Tokens) -> bool:
    head = statement[: statement.index("(")] if "(" in statement else ()
    return len(head) > 1 and is_type(head[0]) and is_name(head[-1]) and "." not in head


@lru_cache(maxsize=16384)
def kind_of(statement: Tokens) -> Kind:
    if statement[0] in _BY_KEYWORD:
        return _BY_KEYWORD[statement[0]]
    if declared_name(statement):
        return Kind.DECLARATION
    if statement[-1] in ("++", "--") or not ASSIGNMENTS.isdisjoint(statement):
        return Kind.ASSIGNMENT
    if _is_signature(statement):
        return Kind.MEMBER
    is_call = statement[-1] == ")" and statement[0][0].isalpha() and not {"&&", "||"}.intersection(statement)
    return Kind.CALL if is_call else Kind.FRAGMENT
