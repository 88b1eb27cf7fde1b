"""Gives local variables and parameters arbitrary names."""

from random import Random

from poracle_py.source.rewriting import LONE_MEMBER, Rewrite
from poracle_py.source.routines import Routine, field
from poracle_py.source.variables import Variable, variables_of

_STEMS = ("var", "tmp", "item", "value", "result", "count", "x", "data", "flag", "node")


def rename_variables(rewrite: Rewrite, routine: Routine, random: Random) -> int:
    renamed = [
        variable
        for variable in variables_of(routine).all
        if variable.certain and variable.name != "_" and not _may_name_a_component(routine, variable)
    ]
    for variable in renamed:
        name = rewrite.fresh_name(random.choice(_STEMS))
        for node in (variable.identifier, *variable.uses):
            rewrite.replace(node, name)
    return len(renamed)


def _may_name_a_component(routine: Routine, variable: Variable) -> bool:
    """A record's canonical constructor must name its parameters as the record does, and a lone one may be that."""
    if not variable.declaration.type.endswith("_parameter"):
        return False
    method = routine.parents[routine.parents[variable.declaration]]
    owner = method.parent.parent if method.type == "constructor_declaration" and method.parent else None
    return owner is not None and (
        owner.type == "record_declaration"
        or (owner.type == "class_declaration" and routine.text(field(owner, "name")) == LONE_MEMBER)
    )
