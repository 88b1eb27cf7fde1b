"""Gives a changed method's variables the names that they had, so that a renaming does not count as a change."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Indel
from tree_sitter import Node

from poracle_py.source.rewriting import Rewrite
from poracle_py.source.routines import Routine
from poracle_py.source.syntax import descendants, tokens
from poracle_py.source.variables import Variable, variables_of

_DECLARATION_VOTES = 2
_SAME_VALUE_VOTES = 3


@dataclass(frozen=True)
class _Outline:
    words: list[str]
    """The leaves of the tree, with an empty word for each mention of a variable."""
    mentions: dict[int, tuple[Variable, int]]
    """By position in `words`: the variable, and how much that mention says about which one it is."""
    variables: dict[Variable, tuple[str, ...]]
    """Each with its type and the words of its first value."""


def with_names_of(before: str, after: str) -> str:
    """`after`, in which a local with a new name takes that of the one it stands in for or copies, or else `local1`."""
    old_words = set(tokens(before))
    if not any(word.isidentifier() for word in set(tokens(after)) - old_words):
        return after
    rewrite = Rewrite(after)
    old, new = _outline_of(before), _outline(rewrite)
    known = {variable.name for variable in old.variables}
    if not (renamed := [variable for variable in new.variables if variable.name not in known]):
        return after
    partners = _partners(old, new)
    holders: dict[str, list[Variable]] = {name: [] for name in known}
    for variable in new.variables:
        holders.get(variable.name, []).append(variable)
    # Not in the order of the text, so that exchanging two declarations does not exchange their names.
    for variable in sorted(renamed, key=lambda one: (one not in partners, new.variables[one])):
        copied = (was for was, declared in old.variables.items() if declared == new.variables[variable])
        names = (was.name for was in ([partners[variable]] if variable in partners else copied))
        free = (name for name in names if not any(_overlap(variable, other) for other in holders[name]))
        name = next(free, None) or rewrite.fresh_name("local")
        holders.get(name, []).append(variable)
        for node in (variable.identifier, *variable.uses):
            rewrite.replace(node, name)
    return rewrite.result()


def _overlap(one: Variable, other: Variable) -> bool:
    return one.scope.start < other.scope.stop and other.scope.start < one.scope.stop


def _partners(old: _Outline, new: _Outline) -> dict[Variable, Variable]:
    """For each new variable, the old one that is mentioned in the same places, or failing that has the same type."""
    votes = Counter[tuple[Variable, Variable]]()
    for same in Indel.opcodes(old.words, new.words).as_matching_blocks():
        for offset in range(same.size):
            if same.a + offset in old.mentions:
                (was, weight), (now, other_weight) = old.mentions[same.a + offset], new.mentions[same.b + offset]
                votes[now, was] += min(weight, other_weight)
    for now, was in votes:
        votes[now, was] += _SAME_VALUE_VOTES * (new.variables[now] == old.variables[was])
    likeliest = sorted(
        votes, key=lambda pair: (pair[0].name != pair[1].name, pair[0].type != pair[1].type, -votes[pair])
    )
    partners: dict[Variable, Variable] = {}
    free = dict.fromkeys(old.variables)
    for now, was in likeliest:
        if now not in partners and was in free:
            partners[now] = was
            del free[was]
    for now in new.variables:
        if now not in partners and (alike := next((was for was in free if was.type == now.type), None)):
            partners[now] = alike
            del free[alike]
    return partners


@lru_cache(maxsize=256)
def _outline_of(code: str) -> _Outline:
    return _outline(Rewrite(code))


def _outline(rewrite: Rewrite) -> _Outline:
    outline = _Outline([], {}, {})
    for routine in rewrite.routines():
        variables = variables_of(routine)
        for variable in variables.all:
            if variable.certain:
                value = routine.parents[variable.identifier].child_by_field_name("value")
                words = (word for word, _, _ in _leaves(routine, value)) if value else ()
                outline.variables[variable] = (variable.type, *words)
        for word, node, meant in _leaves(routine, routine.top):
            if meant:
                outline.mentions[len(outline.words)] = meant, _DECLARATION_VOTES if node == meant.identifier else 1
            outline.words.append(word)
    return outline


def _leaves(routine: Routine, top: Node) -> Iterator[tuple[str, Node, Variable | None]]:
    variables = variables_of(routine)
    for node in descendants(top):
        if not (node.child_count or node.is_extra):
            variable = variables.meant_by(node)
            yield ("", node, variable) if variable and variable.certain else (routine.text(node), node, None)
