"""When regula falsi stalls, it moves the far end of its interval without checking that a root stays inside.

Complementary cases: where the search never stalls, a fix must find a root as the original does, given twice as many
evaluations. Where it stalls, a fix may give up with an exception, as the failing test expects. What a bracketing
solver may never do is leave its interval, or return a point that is not a root on the side that was asked for.
"""

from typing import Any

from families.roots import LENGTHS, MONOTONE, POINTS, SCALES, SHAPES, SIDES, curve_helper, fault, is_refused
from poracle_py import Java, attempt, doubles, expect, harness, ints, lists, one_of, preserve_if, threw, tuples

SOLVERS = "org.apache.commons.math.analysis.solvers."
CURVE = curve_helper()
LIMIT = 400


def solve(java: Java, method: str, accuracy: float, curve: Any, low: float, high: float, side: str) -> Any:
    allowed = java[SOLVERS + "AllowedSolution"].valueOf(side)
    return attempt(java[f"{SOLVERS}{method}Solver"](accuracy).solve, LIMIT, curve, low, high, allowed)


def preserve_root(java: Java, method: str, accuracy: float, curve: Any, low: float, high: float, side: str) -> None:
    root = solve(java, method, accuracy, curve, low, high, side)
    problem = fault(curve, root, low, high, accuracy, side=side)
    preserve_if(not problem and not curve.stalled and curve.evaluations <= LIMIT / 2, problem)
    preserve_if(True, is_refused(java, root))


@harness(
    method=one_of("RegulaFalsi", "Illinois", "Pegasus"),
    accuracy=one_of(1e-6, 1e-9, 1e-3),
    curve=tuples(SHAPES, POINTS, SCALES),
    left=LENGTHS,
    right=LENGTHS,
    side=SIDES,
)
def root_is_preserved(
    java: Java, method: str, accuracy: float, curve: tuple[str, float, float], left: float, right: float, side: str
) -> None:
    origin = curve[1]
    preserve_root(java, method, accuracy, java[CURVE](*curve), origin - left, origin + right, side)


@harness(first=ints(-6, -1), heights=lists(ints(-4, 6), min_size=1, max_size=5), low=ints(-5, 3), side=SIDES)
def root_of_a_polyline_is_preserved(java: Java, first: int, heights: list[int], low: int, side: str) -> None:
    """Corners and level stretches defeat a secant step, so only a method that keeps its bracket gets through."""
    curve = java[CURVE](java.array("double", [first, *heights]), low)
    preserve_root(java, "RegulaFalsi", 1e-6, curve, low, low + len(heights), side)


@harness(
    shape=one_of("exponential", MONOTONE),
    origin=POINTS,
    scale=SCALES,
    left=LENGTHS,
    right=one_of(LENGTHS, doubles(30, 60)),
    side=SIDES,
    examples=[("exponential", 3.4341896575482003, 31.00627668029982, 2.4341896575482003, 6.5658103424518, "ANY_SIDE")],
)
def stalled_search_keeps_its_bracket(
    java: Java, shape: str, origin: float, scale: float, left: float, right: float, side: str
) -> None:
    curve, low, high = java[CURVE](shape, origin, scale), origin - left, origin + right
    root = solve(java, "RegulaFalsi", 1e-6, curve, low, high, side)
    if threw(root, java["java.lang.IllegalStateException"]):
        expect(low - 1e-5 <= curve.lowest and curve.highest <= high + 1e-5, "the search stays inside the interval")
    else:
        problem = fault(curve, root, low, high, side=side)
        expect(not problem, problem)
