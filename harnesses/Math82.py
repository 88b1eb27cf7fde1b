"""The simplex solver's ratio test accepts an entry of zero as the pivot.

Reference implementation: an exact solver judges each answer, so any optimal point will do. Right answers must stay
right, and a fix must solve every program that avoids this version's other faults: those that `is_regular` lists, and a
variable that no constraint mentions. Zeros in the tableau are what matters, and they come from sparse rows, bounds of
zero, negated rows and cancellation.
"""

from dataclasses import replace

from families.linear_programs import Program, Row, Simplex, constraints, is_regular, objectives, program
from poracle_py import Java, booleans, harness, ints, lists, one_of

SIMPLEX = Simplex("org.apache.commons.math", "RealPointValuePair", "throws OptimizationException")
REPORTED = [
    ([3, 0, -5, 0], "LEQ", 0),
    ([2, 0, 0, -5], "LEQ", 0),
    ([0, 3, 0, -5], "LEQ", 0),
    ([1, 0, 0, 0], "LEQ", 1),
    ([0, 1, 0, 0], "LEQ", 1),
]
SPARSE = one_of(0, ints(-7, 7))


def check(java: Java, problem: Program) -> None:
    promised = all(map(any, problem.columns)) and is_regular(problem)
    SIMPLEX.check(java, problem, promised, excuse_zero_pivots=False)


@harness(
    costs=lists(ints(0, 9), size=4),
    rows=constraints(SPARSE, ints(0, 1), 4, 6, "LEQ"),
    examples=[([7, 3, 0, 0], REPORTED)],
)
def sparse_program_is_solved(java: Java, costs: list[int], rows: list[Row]) -> None:
    check(java, program(costs, rows))


@harness(
    costs=objectives(9, 4),
    rows=constraints(SPARSE, one_of(ints(0, 9), ints(-9, 9)), 4, 4),
    maximize=booleans(),
    non_negative=booleans(),
    constant=ints(-5, 5),
)
def any_program_is_solved(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, non_negative: bool, constant: int
) -> None:
    check(java, program(costs, rows, maximize, non_negative, constant))


@harness(costs=objectives(9, 3), rows=constraints(ints(1, 9), ints(1, 9), 3, 3, "LEQ"), unit=one_of(0.1, 0.01, 10.0))
def small_pivots_are_still_taken(java: Java, costs: list[int], rows: list[Row], unit: float) -> None:
    check(java, replace(program(costs, rows), unit=unit))
