"""The simplex solver zeroes a basic variable whenever an earlier variable has a 1 in its row.

Reference implementation: an exact solver judges each answer, so any optimal point will do. Right answers must stay
right, and wrong ones become right, on programs that avoid this version's other faults: those that `is_regular` lists,
two parallel columns, and a pivot on zero. Elsewhere the original may be right by luck. The zeroing has a purpose that
must be kept: of two interchangeable variables, only one may take the value.
"""

from math import gcd

from families.linear_programs import Program, Row, Simplex, constraints, is_regular, objectives, program
from poracle_py import Java, assume, booleans, harness, ints, lists, tuples

SIMPLEX = Simplex("org.apache.commons.math", "RealPointValuePair", "throws OptimizationException")


def assume_no_other_fault(problem: Program) -> None:
    columns = problem.columns
    assume(all(map(any, columns)))
    directions = {tuple(sign * entry // gcd(*column) for entry in column) for column in columns for sign in (1, -1)}
    assume(len(directions) == 2 * len(columns) and is_regular(problem))


@harness(
    costs=lists(ints(1, 5), min_size=2, max_size=4),
    rows=lists(tuples(lists(ints(0, 2), size=4), ints(1, 4)), min_size=2, max_size=4),
    examples=[([2, 2], [([1, 1, 0, 0], 2), ([1, 2, 0, 0], 1), ([0, 1, 0, 0], 1)])],
)
def covering_program_is_solved(java: Java, costs: list[int], rows: list[tuple[list[int], int]]) -> None:
    problem = program(costs, [(row, "GEQ", bound) for row, bound in rows], maximize=False)
    assume_no_other_fault(problem)
    SIMPLEX.check(java, problem, promised=True)


@harness(
    costs=objectives(9, 3),
    rows=constraints(ints(-3, 3), ints(0, 9), 3, 4),
    maximize=booleans(),
    non_negative=booleans(),
    constant=ints(-5, 5),
)
def any_program_is_solved(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, non_negative: bool, constant: int
) -> None:
    problem = program(costs, rows, maximize, non_negative, constant)
    assume_no_other_fault(problem)
    SIMPLEX.check(java, problem, promised=True)


@harness(costs=objectives(5, 3), rows=constraints(ints(1, 4), ints(1, 9), 3, 4), maximize=booleans(), place=ints(0, 3))
def interchangeable_variables_share_one_value(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, place: int
) -> None:
    problem = program(costs, rows, maximize)
    assume_no_other_fault(problem)
    SIMPLEX.check(java, problem.with_variable(place, problem.costs[0], problem.columns[0]), promised=True)
