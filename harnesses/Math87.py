"""The simplex tableau takes any column with one entry for a basic one, even if that entry is not 1.

Reference implementation: an exact solver judges each answer, so any optimal point will do. Right answers must stay
right, and wrong ones become right, on programs that avoid this version's other faults: those that `is_regular` lists,
two equal columns, and a pivot on zero. Elsewhere the original may be right by luck.
"""

from families.linear_programs import Program, Row, Simplex, constraints, is_regular, objectives, program
from poracle_py import Java, assume, booleans, harness, ints, one_of

SIMPLEX = Simplex("org.apache.commons.math", "RealPointValuePair", "throws OptimizationException")


def check(java: Java, problem: Program) -> None:
    columns = problem.columns
    assume(len(set(columns)) == len(columns) and is_regular(problem))
    SIMPLEX.check(java, problem, promised=True)


@harness(
    cost=ints(-9, 9),
    coefficient=ints(-9, 9),
    relation=one_of("LEQ", "GEQ", "EQ"),
    bound=ints(0, 20),
    maximize=booleans(),
    non_negative=booleans(),
    examples=[(3, 2, "LEQ", 20, True, False)],
)
def single_variable_is_solved(
    java: Java, cost: int, coefficient: int, relation: str, bound: int, maximize: bool, non_negative: bool
) -> None:
    check(java, program([cost], [([coefficient], relation, bound)], maximize, non_negative))


@harness(
    costs=objectives(9, 3),
    rows=constraints(ints(-5, 5), ints(0, 9), 3, 4),
    maximize=booleans(),
    non_negative=booleans(),
    constant=ints(-5, 5),
)
def any_program_is_solved(
    java: Java, costs: list[int], rows: list[Row], maximize: bool, non_negative: bool, constant: int
) -> None:
    check(java, program(costs, rows, maximize, non_negative, constant))
