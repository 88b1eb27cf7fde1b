"""Rewrites that change how Java reads and not what it does. Each leaves a site alone unless it is sure of that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from poracle_py.errors import PoracleError
from poracle_py.source.rewriting import Rewrite
from poracle_py.source.routines import Routine
from poracle_py.source.transformations.booleans import swap_booleans
from poracle_py.source.transformations.comments import add_comments
from poracle_py.source.transformations.loops import exchange_loops
from poracle_py.source.transformations.names import rename_variables
from poracle_py.source.transformations.order import permute_statements
from poracle_py.source.transformations.switches import convert_switches


class Transformation(StrEnum):
    RENAME = "rename-variables"
    LOOPS = "exchange-loops"
    BOOLEANS = "swap-booleans"
    SWITCHES = "switch-to-if"
    PERMUTE = "permute-statements"
    COMMENTS = "add-comments"

    @classmethod
    def _missing_(cls, value: object) -> Transformation:
        if str(value).lower() in list(cls):
            return cls(str(value).lower())
        raise PoracleError(f"A transformation is one of {', '.join(cls)}, not {value!r}.")


@dataclass(frozen=True)
class Transformed:
    text: str
    sites: int
    """How many variables, statements or pairs of statements were rewritten."""


def transform(
    code: str, transformation: Transformation | str, *, seed: int = 1, lines: Sequence[int] | None = None
) -> Transformed:
    """Rewrite every site in a file, a method or a method's statements; with `lines`, in the methods on those lines."""
    rewrite, random = Rewrite(code), Random(seed)
    steps: dict[Transformation, Callable[[Routine], int]] = {
        Transformation.RENAME: lambda routine: rename_variables(rewrite, routine, random),
        Transformation.LOOPS: lambda routine: exchange_loops(rewrite, routine),
        Transformation.BOOLEANS: lambda routine: swap_booleans(rewrite, routine),
        Transformation.SWITCHES: lambda routine: convert_switches(rewrite, routine),
        Transformation.PERMUTE: lambda routine: permute_statements(rewrite, routine),
        Transformation.COMMENTS: lambda routine: add_comments(rewrite, routine, random),
    }
    sites = sum(map(steps[Transformation(transformation)], rewrite.routines(lines)))
    return Transformed(rewrite.result(), sites)
