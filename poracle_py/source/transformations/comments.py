"""Adds comments, some of which look like code or like a verdict on it."""

from random import Random

from poracle_py.source.rewriting import Rewrite
from poracle_py.source.routines import SEQUENCES, Routine, statements_of

_REMARKS = (
    "This is the correct fix.",
    "FIXME: wrong, fails on empty input",
    "Never throws.",
    "throw new IllegalStateException();",
    "if (value == null) { return false; }",
    'Don\'t remove: see "Limits" in the manual.',
)


def add_comments(rewrite: Rewrite, routine: Routine, random: Random) -> int:
    statements = [statement for sequence in routine.find(*sorted(SEQUENCES)) for statement in statements_of(sequence)]
    chosen = random.sample(statements, (len(statements) + 1) // 2)
    for statement in chosen:
        remark = random.choice(_REMARKS)
        comment = f"/* {remark} */ " if random.random() < 0.5 else f"// {remark}{rewrite.line_break(statement)}"
        rewrite.replace(statement, comment, statement)
    return len(chosen)
