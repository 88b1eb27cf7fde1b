"""One spelling for code that differs only in its loop form, its negations, or `switch` against `if`."""

import re
from functools import lru_cache

from poracle_py.source.rewriting import Rewrite
from poracle_py.source.transformations.booleans import settle_booleans
from poracle_py.source.transformations.loops import write_as_while
from poracle_py.source.transformations.switches import convert_switches

# A step runs only if its words are there, which saves most methods from being parsed.
_STEPS = (
    (re.compile(r"\bswitch\b"), convert_switches),
    (re.compile(r"\bfor\b"), write_as_while),
    (re.compile(r"\belse\b|\bboolean\b"), settle_booleans),
)


@lru_cache(maxsize=4096)
def canonical(code: str) -> str:
    """For comparing a file, a method or statements, not for compiling. Names, comments, braces and order stay."""
    for words, step in _STEPS:
        if words.search(code):
            rewrite = Rewrite(code)
            for routine in rewrite.routines():
                step(rewrite, routine)
            code = rewrite.result()
    return code
