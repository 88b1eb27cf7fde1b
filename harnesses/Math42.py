"""The simplex solver reads a variable that no constraint mentions from the objective row, and can make it negative.

Existing general assertion: the answer is feasible and optimal, as an exact solver judges, so any optimal point will do.
Right answers must stay right. A variable that no constraint mentions, and that gains nothing, takes no part in the
search: whenever a fix solves a program, it must solve it with such variables added. Runs that pivot on a rounding
error, another fault, are left out.
"""

from families.linear_programs import RIGHT, Row, Simplex, constraints, objectives, program
from poracle_py import Java, booleans, harness, ints, lists, one_of, tuples

SIMPLEX = Simplex("org.apache.commons.math", "RealPointValuePair")


@harness(
    costs=objectives(3, 3),
    rows=constraints(ints(-2, 3), ints(-3, 5), 3, 3),
    maximize=booleans(),
    constant=one_of(0, ints(-5, 5)),
    unused=lists(tuples(ints(0, 3), one_of(1, ints(0, 3))), min_size=1, max_size=2),
    examples=[([1], [([1, 0, 0], "EQ", 1)], False, 0, [(1, 1)])],
)
def unconstrained_variables_change_nothing(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, constant: int, unused: list[tuple[int, int]]
) -> None:
    problem = program(costs, rows, maximize, constant=constant)
    solved = SIMPLEX.check(java, problem).verdict == RIGHT
    for place, loss in unused:
        problem = problem.with_variable(place, -loss if maximize else int(loss), [0] * len(rows))
    SIMPLEX.check(java, problem, promised=solved)


@harness(
    costs=objectives(9, 4),
    rows=constraints(ints(-5, 5), ints(-9, 9), 4, 5),
    maximize=booleans(),
    non_negative=booleans(),
    constant=ints(-5, 5),
)
def optimum_is_preserved(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, non_negative: bool, constant: int
) -> None:
    SIMPLEX.check(java, program(costs, rows, maximize, non_negative, constant))


@harness(
    costs=objectives(2, 3),
    rows=constraints(ints(-1, 1), ints(-1, 2), 3, 3),
    maximize=booleans(),
    non_negative=booleans(),
)
def degenerate_optimum_is_preserved(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, non_negative: bool
) -> None:
    SIMPLEX.check(java, program(costs, rows, maximize, non_negative))


@harness(
    costs=objectives(3, 2),
    rows=constraints(ints(-3, 3), ints(-5, 5), 2, 3),
    maximize=booleans(),
    non_negative=booleans(),
    place=ints(0, 2),
    examples=[([1], [([1, 0], "GEQ", -3)], False, False, 0)],
)
def interchangeable_variables_are_preserved(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, non_negative: bool, place: int
) -> None:
    problem = program(costs, rows, maximize, non_negative)
    SIMPLEX.check(java, problem.with_variable(place, problem.costs[0], problem.columns[0]))
