"""Given a first guess, the Brent solver does not check that its interval brackets a root.

Complementary cases: the Javadoc asks for an IllegalArgumentException when the function has one sign at all three
points, or when the guess is outside the interval. In the other cases a fix must find a root wherever the original
does. Any root will do, to twice the solver's accuracy, so the last digits of an answer never count.
"""

from families.roots import (
    LENGTHS,
    MONOTONE,
    POINTS,
    SCALES,
    SHAPES,
    curve_helper,
    fault,
    is_refused,
    is_remembered,
    lacks_a_root,
)
from poracle_py import Java, assume, attempt, doubles, expect, harness, one_of, preserve_if

BRENT = "org.apache.commons.math.analysis.solvers.BrentSolver"
CURVE = curve_helper()
SHARES = one_of(0.5, doubles(0.01, 0.99))


@harness(
    shape=SHAPES,
    origin=POINTS,
    scale=SCALES,
    low=POINTS,
    length=LENGTHS,
    share=SHARES,
    examples=[("sine", 0, 1.0, 1, 0.5, 0.4), ("sine", 0, 1.0, 1, 3, 0.4)],
)
def guess_needs_a_sign_change(
    java: Java, shape: str, origin: float, scale: float, low: float, length: float, share: float
) -> None:
    curve, solver = java[CURVE](shape, origin, scale), java[BRENT]()
    guess, high = low + share * length, low + length
    root = attempt(solver.solve, curve, low, high, guess)
    brackets = len({curve.at(point) > 0 for point in (low, guess, high)}) == 2
    problem = fault(curve, root, low, high)
    preserve_if(brackets and not problem, problem, is_remembered(solver, root))
    expect(is_refused(java, root) or not lacks_a_root(curve, low, guess, high), "three values of one sign are refused")


@harness(shape=SHAPES, origin=POINTS, low=POINTS, high=POINTS, guess=POINTS, examples=[("sine", 0, 1, -1, 0)])
def bad_arguments_are_refused(java: Java, shape: str, origin: float, low: float, high: float, guess: float) -> None:
    curve = java[CURVE](shape, origin, 1.0)
    preserve_if(not low <= guess <= high, is_refused(java, attempt(java[BRENT]().solve, curve, low, high, guess)))
    root = attempt(java[BRENT]().solve, curve, low, high)
    preserve_if(low >= high or lacks_a_root(curve, low, high), is_refused(java, root))


@harness(shape=SHAPES, origin=POINTS, scale=SCALES, low=POINTS, length=LENGTHS)
def root_without_a_guess_is_preserved(
    java: Java, shape: str, origin: float, scale: float, low: float, length: float
) -> None:
    curve = java[CURVE](shape, origin, scale)
    problem = fault(curve, attempt(java[BRENT]().solve, curve, low, low + length), low, low + length)
    preserve_if(not problem, problem)


@harness(shape=MONOTONE, origin=POINTS, scale=one_of(1e-200, -1e-200, 1e200), left=LENGTHS, right=LENGTHS, share=SHARES)
def root_is_preserved_at_any_scale(
    java: Java, shape: str, origin: float, scale: float, left: float, right: float, share: float
) -> None:
    """The signs differ, so there is a root to find, even where the product of two values is too small to show it."""
    curve, solver = java[CURVE](shape, origin, scale), java[BRENT]()
    solver.setFunctionValueAccuracy(0.0)
    low, high = origin - left, origin + right
    guess = low + share * (high - low)
    assume(abs(guess - origin) > 1e-3)
    problem = fault(curve, attempt(solver.solve, curve, low, high, guess), low, high, negligible=0)
    preserve_if(not problem, problem)
