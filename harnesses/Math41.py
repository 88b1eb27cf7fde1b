"""The weighted variance of part of an array divides by the weights of the whole array.

Existing general assertion: the failing test wants a segment to have the variance of its own copy, which the Javadoc's
formula gives. Whole arrays, weighted means and unweighted variances are right already. Segments whose weights add up to
about one or less are left out, because the formula divides by that sum less one.
"""

from math import fsum, isclose
from typing import Any

from poracle_py import (
    Java,
    arrays,
    assume,
    attempt,
    booleans,
    doubles,
    expect,
    harness,
    ints,
    lists,
    one_of,
    preserve_if,
    threw,
    tuples,
)

MOMENT = "org.apache.commons.math.stat.descriptive.moment"
POINTS = lists(tuples(doubles(-100, 100), one_of(1.0, doubles(0, 10))), min_size=1, max_size=12)


@harness(
    points=POINTS,
    before=one_of(0, ints(0, 5)),
    after=one_of(0, ints(0, 5)),
    corrected=booleans(),
    examples=[([(12.5, 1.5), (12.0, 0.8), (11.8, 1.2), (14.2, 0.4), (14.9, 0.8), (14.5, 1.8)], 0, 1, True)],
)
def segment_has_its_own_variance(
    java: Java, points: list[tuple[float, float]], before: int, after: int, corrected: bool
) -> None:
    begin = before % len(points)
    segment = points[begin : max(begin + 1, len(points) - after)]
    total = fsum(weight for _, weight in segment)
    assume(total > 1.1)
    mean = fsum(value * weight for value, weight in segment) / total
    expected = fsum(weight * (value - mean) ** 2 for value, weight in segment) / (total - 1 if corrected else total)

    values, weights = (java.array("double", list(column)) for column in zip(*points, strict=True))
    span = java.cast("int", begin), java.cast("int", len(segment))
    variance = java[f"{MOMENT}.Variance"](corrected)
    preserve_if(True, java[f"{MOMENT}.Mean"]().evaluate(values, weights, *span), abs_tol=1e-9)
    preserve_if(True, variance.evaluate(values, *span), variance.evaluate(values, weights), abs_tol=1e-7)
    for result in variance.evaluate(values, weights, *span), variance.evaluate(values, weights, mean, *span):
        preserve_if(len(segment) == len(points), result, abs_tol=1e-7)
        expect(isclose(result, expected, rel_tol=1e-9, abs_tol=1e-7), "only the segment's weights count")
    preserve_if(True, values, weights)


@harness(
    values=arrays(doubles(-10, 10), min_size=2, max_size=3),
    weights=arrays(one_of(1.0, 0.0, doubles(-1, 5), doubles(nan=True, infinity=True)), min_size=2, max_size=3),
    begin=ints(-1, 3),
    length=ints(-1, 4),
)
def argument_checks_are_preserved(java: Java, values: Any, weights: Any, begin: int, length: int) -> None:
    for statistic in "Variance", "Mean":
        outcome = attempt(java[f"{MOMENT}.{statistic}"]().evaluate, values, weights, begin, length)
        # An empty segment is documented as NaN, but refused for having no positive weight.
        preserve_if(length != 0, threw(outcome))
