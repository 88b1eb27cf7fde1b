"""Keeps what a patch calls its variables from counting as part of the change."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count, pairwise

from rapidfuzz.distance import Indel

from poracle_py.learning.ranker.spelling import Tokens, is_name, shapes
from poracle_py.learning.ranker.statements import Kind, declared_name, kind_of

type Sides = tuple[Sequence[Tokens], Sequence[Tokens]]
"""The statements of a piece of code, before and after."""


def with_plain_names(pieces: Iterable[Sides]) -> list[Sides]:
    """A renamed variable whose declaration is in sight gets its old name, and a new one `local1`, `local2`, ..."""
    pieces = [(before, _with_old_names(before, after)) for before, after in pieces]
    fresh = [{name for name, _ in _declarations(after, before)} for before, after in pieces]
    if not any(fresh):
        return pieces
    taken = _variables(chain.from_iterable(before for before, _ in pieces))
    unused = (name for number in count(1) if (name := f"local{number}") not in taken)
    # The names carry over, since one hunk may use what another declares.
    names: dict[str, str] = {}
    renamed: list[Sides] = []
    for (before, after), own in zip(pieces, fresh, strict=True):
        statements = []
        for statement in after:
            names |= {name: next(unused) for name in _declared(statement) if name in own}
            statements.append(_renamed(statement, names))
        renamed.append((before, statements))
    return renamed


def _with_old_names(before: Sequence[Tokens], after: Sequence[Tokens]) -> Sequence[Tokens]:
    gone, fresh = list(_declarations(before, after)), list(_declarations(after, before))
    alike = Indel.opcodes([form for _, form in gone], [form for _, form in fresh]).as_matching_blocks()
    names = {fresh[same.b + offset][0]: gone[same.a + offset][0] for same in alike for offset in range(same.size)}
    return [_renamed(statement, names) for statement in after] if names else after


def _declarations(side: Sequence[Tokens], other: Sequence[Tokens]) -> Iterator[tuple[str, Tokens]]:
    """The name and shape of each that declares a variable which the other side does not mention."""
    shared = set(other)
    own = [(name, statement) for statement in side if statement not in shared for name in _declared(statement)]
    mentioned = _variables(other) if own else ()
    return ((name, shapes(statement)) for name, statement in own if name not in mentioned)


def _variables(statements: Iterable[Tokens]) -> set[str]:
    return {statement[at] for statement in statements for at in _places(statement)}


def _renamed(statement: Tokens, names: Mapping[str, str]) -> Tokens:
    if names.keys().isdisjoint(statement):
        return statement
    places = _places(statement)
    return tuple(names.get(token, token) if at in places else token for at, token in enumerate(statement))


@lru_cache(maxsize=16384)
def _declared(statement: Tokens) -> Tokens:
    """A variable, or a method's parameters."""
    if kind_of(statement) is not Kind.MEMBER or "=" in statement:
        return tuple(filter(None, [declared_name(statement)]))
    return tuple(name for name, end in pairwise(statement) if end in ",)" and is_name(name) and name[0].islower())


@lru_cache(maxsize=16384)
def _places(statement: Tokens) -> frozenset[int]:
    """Of the names that are neither called nor selected from something."""
    around = zip(("", *statement), statement, (*statement[1:], ""), strict=False)
    return frozenset(
        at for at, (left, token, right) in enumerate(around) if is_name(token) and left != "." and right != "("
    )
