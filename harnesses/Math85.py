"""The search for a bracket fails when an end of its interval lands exactly on a root.

Unexpected exception: the Javadoc says that the ends move out one unit at a time until f(a) * f(b) <= 0, which is a
success, or until the bounds or the iterations run out, which is a ConvergenceException. Only the case of an exact zero
may change. The normal distribution's quantiles, which use the search, must give back a value from its probability.
"""

from typing import Any

from families.roots import POINTS, SCALES, SHAPES, curve_helper, fault, is_refused, lacks_a_root
from poracle_py import Java, attempt, doubles, expect, harness, ints, one_of, preserve_if, threw

SOLVER_UTILS = "org.apache.commons.math.analysis.solvers.UnivariateRealSolverUtils"
NORMAL = "org.apache.commons.math.distribution.NormalDistributionImpl"
CURVE = curve_helper()
REACHES = one_of(ints(0, 8), doubles(0.01, 20))


def last_product(curve: Any, start: float, low: float, high: float, limit: int) -> float:
    """f(a) * f(b) where the documented search ends."""
    a = b = start
    for _ in range(limit):
        a, b = max(a - 1, low), min(b + 1, high)
        product: float = curve.at(a) * curve.at(b)
        if product <= 0 or (a, b) == (low, high):
            break
    return product


@harness(
    shape=SHAPES,
    origin=POINTS,
    scale=SCALES,
    start=POINTS,
    left=REACHES,
    right=REACHES,
    limit=one_of(None, ints(1, 8)),
    examples=[("line", 2, 1.0, 1, 1, 8, None)],
)
def search_ends_as_documented(
    java: Java, shape: str, origin: float, scale: float, start: float, left: float, right: float, limit: int | None
) -> None:
    curve = java[CURVE](shape, origin, scale)
    low, high = start - left, start + right
    ends = attempt(java[SOLVER_UTILS].bracket, curve, start, low, high, *([limit] if limit else []))
    product = last_product(curve, start, low, high, limit or 100)
    preserve_if(product != 0, ends)
    if product == 0 and low < high:
        found = not threw(ends) and ends is not None and len(ends) == 2
        expect(found, "an end that is exactly a root completes the bracket")
        if found:
            a, b = ends
            expect(
                low <= a <= start <= b <= high and a < b and curve.at(a) * curve.at(b) <= 0, "the ends are a bracket"
            )


@harness(origin=POINTS, start=POINTS, low=POINTS, high=POINTS, limit=ints(-1, 3))
def bad_arguments_are_refused(java: Java, origin: float, start: float, low: float, high: float, limit: int) -> None:
    for curve in (java[CURVE]("line", origin, 1.0), None):
        preserve_if(True, is_refused(java, attempt(java[SOLVER_UTILS].bracket, curve, start, low, high, limit)))


@harness(shape=SHAPES, origin=POINTS, scale=SCALES, low=POINTS, high=POINTS)
def default_solver_is_preserved(java: Java, shape: str, origin: float, scale: float, low: float, high: float) -> None:
    curve = java[CURVE](shape, origin, scale)
    root = attempt(java[SOLVER_UTILS].solve, curve, low, high)
    problem = fault(curve, root, low, high)
    preserve_if(not problem, problem)
    preserve_if(low > high or lacks_a_root(curve, low, high), is_refused(java, root))


@harness(
    mean=POINTS,
    deviation=one_of(1.0, 2.0, 0.5, doubles(0.1, 10)),
    score=one_of(ints(-4, 4), doubles(-4, 4)),
    examples=[(0, 1.0, 2)],
)
def normal_quantile_gives_the_value_back(java: Java, mean: float, deviation: float, score: float) -> None:
    normal, x = java[NORMAL](mean, deviation), mean + score * deviation
    p = normal.cumulativeProbability(x)
    preserve_if(True, p, [attempt(normal.inverseCumulativeProbability, edge) for edge in (-0.5, 0.0, 1.0, 1.5)])
    quantile = attempt(normal.inverseCumulativeProbability, p)
    right = not threw(quantile) and abs(quantile - x) < 1e-5
    preserve_if(right, right)
    expect(right, lambda: f"the quantile of {p} is {x}, not {quantile}")
