"""The bracketing Brent solver runs out of evaluations on a sharp turn, as one end of its interval never moves.

Unexpected exception: bisection needs about 40 evaluations for any of these intervals, and the failing test allows 100.
A fix gets twice that for other sharp turns, and must stay within 100 wherever the original needs no more than 25. The
answer may be any root, to twice the accuracy, on the side that was asked for.
"""

from typing import Any

from families.roots import LENGTHS, POINTS, SCALES, SHAPES, SIDES, curve_helper, fault, is_refused
from poracle_py import Java, attempt, doubles, expect, harness, ints, one_of, preserve_if, threw, tuples

SOLVERS = "org.apache.commons.math.analysis.solvers."
BRENT = SOLVERS + "BracketingNthOrderBrentSolver"
CURVE = curve_helper("UnivariateFunction")
ORDERS = one_of(5, ints(2, 8))
SHARES = one_of(0.5, doubles(0.01, 0.99))
# Absolute accuracy, and the accuracy of the function's value.
ACCURACIES = one_of((1e-10, 1e-22), (1e-6, 1e-15), (1e-3, 1e-15), (1e-10, 1e-3))


def solve(java: Java, solver: Any, limit: int, curve: Any, low: float, high: float, share: float, side: str) -> str:
    allowed = java[SOLVERS + "AllowedSolution"].valueOf(side)
    root = attempt(solver.solve, limit, curve, low, high, low + share * (high - low), allowed)
    return fault(curve, root, low, high, solver.getAbsoluteAccuracy(), solver.getFunctionValueAccuracy(), side)


@harness(
    shape=tuples(SHAPES, POINTS, SCALES),
    reach=tuples(LENGTHS, LENGTHS),
    share=SHARES,
    side=SIDES,
    order=ORDERS,
    accuracies=ACCURACIES,
)
def root_is_preserved(
    java: Java,
    shape: tuple[str, float, float],
    reach: tuple[float, float],
    share: float,
    side: str,
    order: int,
    accuracies: tuple[float, float],
) -> None:
    curve, solver = java[CURVE](*shape), java[BRENT](1e-12, *accuracies, order)
    low, high = shape[1] - reach[0], shape[1] + reach[1]
    problem = solve(java, solver, 100, curve, low, high, share, side)
    preserve_if(not problem and curve.evaluations <= 25, problem, solver.getEvaluations() == curve.evaluations)


@harness(
    origin=POINTS,
    scale=one_of(2e-9, -2e-9, SCALES),
    digits=doubles(1, 8),
    reach=doubles(1, 100),
    share=SHARES,
    side=SIDES,
    mirrored=one_of(False, True),
    examples=[(-0.5, 2e-9, 7.0, 30.5, 16 / 31, "RIGHT_SIDE", False)],
)
def sharp_turn_is_solved(
    java: Java, origin: float, scale: float, digits: float, reach: float, share: float, side: str, mirrored: bool
) -> None:
    """One end of the interval agrees with the pole of a hyperbola to so many digits."""
    curve = java[CURVE]("mirrored hyperbola" if mirrored else "hyperbola", origin, scale)
    direction = -1 if mirrored else 1
    low, high = sorted((origin - direction * (0.5 - 10**-digits), origin + direction * reach))
    problem = solve(java, java[BRENT](1e-12, 1e-10, 1e-22, 5), 200, curve, low, high, share, side)
    preserve_if(not problem and curve.evaluations <= 50, problem)
    expect(not problem, problem)


@harness(
    shape=SHAPES,
    origin=POINTS,
    low=POINTS,
    guess=POINTS,
    high=POINTS,
    order=ints(0, 6),
    limit=ints(0, 12),
    examples=[("line", 0, -1, 1, 2, order, 12) for order in (1, 2)],
)
def arguments_and_limits_are_preserved(
    java: Java, shape: str, origin: float, low: float, guess: float, high: float, order: int, limit: int
) -> None:
    solver = attempt(java[BRENT], 1e-8, order)
    preserve_if(True, solver if threw(solver) else (solver.getMaximalOrder(), solver.getAbsoluteAccuracy()))
    curve = java[CURVE](shape, origin, 1.0)
    root = attempt(java[BRENT]().solve, limit, curve, low, high, guess)
    preserve_if(limit >= 3, is_refused(java, root), curve.evaluations <= limit)
