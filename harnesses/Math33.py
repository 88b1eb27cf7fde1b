"""After phase 1 the simplex tableau takes rounding errors for positive costs, and drops columns that it needs.

Reference implementation: an exact solver judges each answer, so any optimal point will do. Right answers must stay
right, above all on degenerate programs, where columns do have to go. A program that stays feasible when its bounds move
a little needs every column, so a fix must solve it. Runs that pivot on a rounding error, another fault, are left out.
"""

from dataclasses import replace

from families.linear_programs import Row, Simplex, constraints, has_room, objectives, program
from poracle_py import Java, assume, booleans, harness, ints, one_of

SIMPLEX = Simplex("org.apache.commons.math3", "PointValuePair")
REPORTED = [([1, 2, 1], "LEQ", 2), ([-1, 1, 1], "LEQ", -1), ([2, -3, 1], "LEQ", -1)]


@harness(
    costs=objectives(9, 3),
    rows=constraints(ints(-9, 9), ints(-9, 9), 3, 4),
    maximize=booleans(),
    non_negative=booleans(),
    unit=one_of(1.0, 0.1),
    examples=[([2, 6, 7], REPORTED, True, False, 1.0)],
)
def rounding_drops_no_column(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, non_negative: bool, unit: float
) -> None:
    problem = replace(program(costs, rows, maximize, non_negative), unit=unit)
    # Comparing by ulps overflows for -4 and 1, so this version takes a column that is -4 times a basic one for basic.
    columns = problem.columns
    assume(not any(tuple(-4 * entry for entry in column) in columns for column in columns))
    SIMPLEX.check(java, problem, promised=has_room(problem))


@harness(
    costs=objectives(3, 4), rows=constraints(ints(-2, 2), ints(-1, 1), 4, 4), maximize=booleans(), constant=ints(-5, 5)
)
def degenerate_optimum_is_preserved(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, constant: int
) -> None:
    SIMPLEX.check(java, program(costs, rows, maximize, constant=constant))


@harness(costs=objectives(3, 3), rows=constraints(ints(-3, 3), ints(0, 3), 3, 2, "GEQ"), maximize=booleans())
def equality_as_two_inequalities_is_preserved(java: Java, costs: list[int], rows: list[Row], maximize: bool) -> None:
    row, _, bound = rows[0]
    SIMPLEX.check(java, program(costs, [*rows, (row, "LEQ", bound)], maximize))
