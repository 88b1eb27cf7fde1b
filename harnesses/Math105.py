"""Rounding can make a regression's sum of squared errors negative.

Existing general assertion: the sum is never negative, and for points on a line it is next to nothing. The bug is only
rounding, so every statistic keeps its value to a millionth of its natural scale. Data whose spread is lost in its
magnitude is left out, as are the square roots of quantities that cancel to nearly zero.
"""

import math
from collections.abc import Sequence
from typing import Any

from poracle_py import Java, assume, attempt, doubles, expect, harness, ints, lists, one_of, preserve_if, threw, tuples

Points = Sequence[tuple[float, float]]

TOLERANCE = 1e-6
FAILING_TEST = [(110.7178495, 8915.102), (110.7264895, 8919.302), (110.7351295, 8923.502)]
VALUES = one_of(doubles(-3, 3), doubles(-200, 200), doubles(-10_000, 10_000))
STEPS = one_of(doubles(0.001, 10), doubles(-10, -0.001))


def fit(java: Java, points: Points) -> Any:
    regression = java["org.apache.commons.math.stat.regression.SimpleRegression"]()
    for x, y in points:
        regression.addData(float(x), float(y))
    return regression


def spread(values: Sequence[float]) -> float:
    """The root of the summed squared deviations. Discards values that are too close for their magnitude."""
    mean = math.fsum(values) / len(values)
    result = math.hypot(*(value - mean for value in values))
    assume(result > 1e-5 * max(1, *map(abs, values)))
    return result


def check_fit(java: Java, points: Points) -> None:
    xs, ys = zip(*points, strict=True)
    x_spread, y_spread = spread(xs), spread(ys)
    slope_scale, total = y_spread / x_spread, y_spread**2
    height_scale = max(map(abs, ys)) + slope_scale * max(map(abs, xs))
    line = fit(java, points)
    errors, r_square = line.getSumSquaredErrors(), line.getRSquare()
    preserve_if(True, line.getN(), r_square, abs_tol=TOLERANCE)
    preserve_if(True, line.getSlope(), abs_tol=TOLERANCE * slope_scale)
    preserve_if(True, line.getIntercept(), line.predict(float(xs[0])), abs_tol=TOLERANCE * height_scale)
    sums = errors, line.getMeanSquareError(), line.getTotalSumSquares(), line.getRegressionSumSquares()
    preserve_if(True, *sums, abs_tol=TOLERANCE * total)
    roots = line.getR(), line.getSlopeStdErr(), line.getInterceptStdErr()
    preserve_if(0.01 < r_square < 0.99, *roots, rel_tol=100 * TOLERANCE)
    expect(errors >= 0, "the sum of squared errors is not negative")


@harness(
    points=one_of(
        lists(tuples(VALUES, VALUES), min_size=2, max_size=6),
        lists(tuples(ints(-5, 9), ints(-5, 9)), min_size=2, max_size=6),
    ),
    examples=[(FAILING_TEST,)],
)
def scattered_fit_is_preserved(java: Java, points: Points) -> None:
    check_fit(java, points)


@harness(x=VALUES, y=VALUES, dx=STEPS, dy=STEPS, count=ints(2, 6), examples=[(110.7178495, 8915.102, 0.00864, 4.2, 3)])
def perfect_fit_has_no_negative_error(java: Java, x: float, y: float, dx: float, dy: float, count: int) -> None:
    check_fit(java, [(x + i * dx, y + i * dy) for i in range(count)])


@harness(level=ints(-9, 9), others=lists(ints(-9, 9), max_size=4), vertical=one_of(True, False))
def degenerate_fit_is_preserved(java: Java, level: int, others: list[int], vertical: bool) -> None:
    """Without two different x values the Javadoc asks for NaN, and a horizontal line has no error."""
    line = fit(java, [(level, other) if vertical else (other, level) for other in others])
    errors = attempt(line.getSumSquaredErrors)
    preserve_if(not threw(errors), errors, line.getSlope(), line.getMeanSquareError(), abs_tol=TOLERANCE)
