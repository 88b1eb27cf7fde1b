"""The Brent solver refuses an interval that has a root at one of its ends.

Unexpected exception: an end where the function is zero, to the solver's function value accuracy, is a root, so the
solver must return a root. Intervals with a sign change must still be solved, and those that clearly have neither a
sign change nor a root at an end must still be refused, as the Javadoc says.
"""

import math

from families.roots import LENGTHS, POINTS, SCALES, SHAPES, curve_helper, fault, is_refused, is_remembered, lacks_a_root
from poracle_py import Java, attempt, booleans, doubles, expect, harness, ints, one_of, preserve_if

BRENT = "org.apache.commons.math.analysis.BrentSolver"
CURVE = curve_helper()


def expect_a_root(java: Java, shape: str, origin: float, scale: float, end: float, length: float) -> None:
    curve = java[CURVE](shape, origin, scale)
    low, high = sorted((end, end + length))
    problem = fault(curve, attempt(java[BRENT](curve).solve, low, high), low, high)
    expect(not problem, f"with a root at an end of [{low}, {high}], the solver {problem}")


@harness(shape=SHAPES, origin=POINTS, scale=SCALES, length=LENGTHS, at_low=booleans())
def exact_root_at_an_end_is_found(
    java: Java, shape: str, origin: float, scale: float, length: float, at_low: bool
) -> None:
    expect_a_root(java, shape, origin, scale, origin, length if at_low else -length)


@harness(
    turns=ints(-4, 4),
    scale=one_of(1.0, -1.0),
    length=doubles(0.01, 3),
    at_low=booleans(),
    examples=[(1, 1.0, 4 - math.pi, True), (1, 1.0, math.pi - 3, False)],
)
def rounded_root_at_an_end_is_found(java: Java, turns: int, scale: float, length: float, at_low: bool) -> None:
    expect_a_root(java, "sine", 0.0, scale, turns * math.pi, length if at_low else -length)


@harness(
    shape=SHAPES,
    origin=POINTS,
    scale=SCALES,
    low=one_of(POINTS, math.pi),
    high=one_of(POINTS, math.pi),
    examples=[("sine", 0, 1.0, 3, 4), ("sine", 0, 1.0, 1, 1.5), ("sine", 0, 1.0, 1, -1), ("line", 0, 1.0, 3, math.pi)],
)
def other_intervals_are_preserved(java: Java, shape: str, origin: float, scale: float, low: float, high: float) -> None:
    curve = java[CURVE](shape, origin, scale)
    solver = java[BRENT](curve)
    root = attempt(solver.solve, low, high)
    problem = fault(curve, root, low, high)
    preserve_if(not problem, problem)
    preserve_if(not problem and min(abs(curve.at(low)), abs(curve.at(high))) > 1e-14, is_remembered(solver, root))
    preserve_if(low > high or lacks_a_root(curve, low, high), is_refused(java, root))


@harness(shape=SHAPES, origin=POINTS, scale=SCALES, low=POINTS, length=LENGTHS, share=doubles(-0.5, 1.5))
def root_from_a_guess_is_preserved(
    java: Java, shape: str, origin: float, scale: float, low: float, length: float, share: float
) -> None:
    curve = java[CURVE](shape, origin, scale)
    guess, high = low + share * length, low + length
    root = attempt(java[BRENT](curve).solve, low, high, guess)
    problem = fault(curve, root, low, high)
    preserve_if(not problem and curve.at(low) * curve.at(high) < 0, problem)
    preserve_if(not -0.01 < share < 1.01, is_refused(java, root))
