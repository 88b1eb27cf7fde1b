"""Gives a changed method's variables the names that they had, so that a renaming does not count as a change."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Indel

from poracle_py.source.rewriting import Rewrite
from poracle_py.source.syntax import descendants, tokens
from poracle_py.source.variables import Variable, variables_of

_DECLARATION_VOTES = 2


@dataclass(frozen=True)
class _Outline:
    words: list[str]
    """The leaves of the tree, with an empty word for each mention of a variable."""
    mentions: dict[int, tuple[Variable, int]]
    """By position in `words`: the variable, and how much that mention says about which one it is."""
    variables: list[Variable]


def with_names_of(before: str, after: str) -> str:
    """`after`, in which a local with a new name takes that of the one it stands in for, or else `local1`, `local2`."""
    old_words = set(tokens(before))
    if not any(word.isidentifier() for word in set(tokens(after)) - old_words):
        return after
    rewrite = Rewrite(after)
    old, new = _outline_of(before), _outline(rewrite)
    known = {variable.name for variable in old.variables}
    if not (renamed := [variable for variable in new.variables if variable.name not in known]):
        return after
    partners = _partners(old, new)
    for variable in renamed:
        name = partners[variable].name if variable in partners else rewrite.fresh_name("local")
        for node in (variable.identifier, *variable.uses):
            rewrite.replace(node, name)
    return rewrite.result()


def _partners(old: _Outline, new: _Outline) -> dict[Variable, Variable]:
    """For each new variable, the old one that is mentioned in the same places, or failing that has the same type."""
    votes = Counter[tuple[Variable, Variable]]()
    for same in Indel.opcodes(old.words, new.words).as_matching_blocks():
        for offset in range(same.size):
            if same.a + offset in old.mentions:
                (was, weight), (now, other_weight) = old.mentions[same.a + offset], new.mentions[same.b + offset]
                votes[now, was] += min(weight, other_weight)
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
    outline = _Outline([], {}, [])
    for routine in rewrite.routines():
        variables = variables_of(routine)
        outline.variables.extend(variable for variable in variables.all if variable.certain)
        for node in descendants(routine.top):
            if node.child_count or node.is_extra:
                continue
            variable = variables.meant_by(node)
            if variable and variable.certain:
                weight = _DECLARATION_VOTES if node == variable.identifier else 1
                outline.mentions[len(outline.words)] = variable, weight
            outline.words.append("" if variable and variable.certain else routine.text(node))
    return outline
