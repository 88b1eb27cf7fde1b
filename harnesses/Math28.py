"""The simplex solver's rules for breaking ties can cycle until the iterations run out.

Unexpected exception: a program that the original solves in a few steps must still be solved. Answers are judged by an
exact solver, so any optimal point and any number of steps will do. The coefficients are small whole numbers, which
keeps rounding far below the tolerance. The rules only matter on ties, so the programs are degenerate: above all the
textbook cases of cycling, with their rows and variables in any order, in either phase.
"""

import random
from dataclasses import replace

from families.linear_programs import Program, Row, Simplex, constraints, objectives, program
from poracle_py import Java, booleans, harness, ints, lists, one_of

SIMPLEX = Simplex("org.apache.commons.math3", "PointValuePair")

# Costs to maximise, and rows in quarters. The last row is at most 1 and the others are at most 0.
TEXTBOOK = {
    "Chvatal": ([10, -57, -9, -24], [[2, -22, -10, 36], [2, -6, -2, 4], [4, 0, 0, 0]]),
    "Beale": ([3, -80, 2, -24], [[1, -32, -4, 36], [2, -48, -2, 12], [0, 0, 4, 0]]),
}


MORE_ROWS = lists(lists(ints(-8, 8), size=4), max_size=2)


def reordered(costs: list[int], rows: list[Row], order: int) -> Program:
    shuffler = random.Random(int(order))
    variables = shuffler.sample(range(4), 4)
    rows = [([row[j] for j in variables], relation, bound) for row, relation, bound in rows]
    return replace(program([costs[j] for j in variables], shuffler.sample(rows, len(rows))), unit=0.25)


def textbook_rows(name: str, more: list[list[int]]) -> list[Row]:
    *cone, cap = TEXTBOOK[name][1]
    return [(cap, "LEQ", 4), *((row, "LEQ", 0) for row in cone + more)]


@harness(name=one_of(*TEXTBOOK), order=ints(0, 999), more=MORE_ROWS)
def cycle_stays_avoided(java: Java, name: str, order: int, more: list[list[int]]) -> None:
    SIMPLEX.check(java, reordered(TEXTBOOK[name][0], textbook_rows(name, more), order))


@harness(name=one_of(*TEXTBOOK), order=ints(0, 999), more=MORE_ROWS, costs=lists(ints(-3, 3), size=4))
def cycle_in_phase_1_stays_avoided(java: Java, name: str, order: int, more: list[list[int]], costs: list[int]) -> None:
    # As a constraint, the textbook's objective becomes that of phase 1.
    SIMPLEX.check(java, reordered(costs, [*textbook_rows(name, more), (TEXTBOOK[name][0], "GEQ", 0)], order))


@harness(costs=objectives(3, 5), rows=constraints(ints(-2, 2), ints(-1, 1), 5, 5), maximize=booleans())
def degenerate_optimum_is_preserved(java: Java, costs: list[int], rows: list[Row], maximize: bool) -> None:
    SIMPLEX.check(java, program(costs, rows, maximize))
