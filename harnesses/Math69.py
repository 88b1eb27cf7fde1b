"""The p-value of a strong correlation cancels to zero, because it is computed as one less a probability.

Existing general assertion: the failing test wants a tiny p-value to stay positive, and a power series says how large it
is. Correlations and standard errors are right already, and so are p-values in absolute terms. Data are small whole
numbers, so that no column is constant but for rounding.
"""

from math import exp, isclose, lgamma, log
from statistics import correlation
from typing import Any

from poracle_py import Java, assume, attempt, doubles, expect, harness, ints, lists, one_of, preserve_if, threw

CORRELATION = "org.apache.commons.math.stat.correlation"
PEARSON = f"{CORRELATION}.PearsonsCorrelation"
MATRIX = "org.apache.commons.math.linear.BlockRealMatrix"


def two_sided_p_value(r: float, observations: int) -> float:
    """The regularized beta function I(1 - r^2; (n - 2) / 2, 1 / 2), for r^2 of a quarter or more."""
    x, a = 1 - r * r, (observations - 2) / 2
    term = total = 1.0
    for n in range(100):
        term *= x * (a + 0.5 + n) / (a + 1 + n)
        total += term
    return total * abs(r) * exp(a * log(x) + lgamma(a + 0.5) - lgamma(a + 1) - lgamma(0.5))


def check_tiny_p_value(pearson: Any, r: float, observations: int) -> None:
    assume(0.25 <= r * r <= 1 - 1e-8)
    expected = two_sided_p_value(r, observations)
    assume(expected > 1e-305)
    p_values = attempt(lambda: pearson.getCorrelationPValues())
    found = [] if p_values is None or threw(p_values) else [p_values.getEntry(0, 1), p_values.getEntry(1, 0)]
    preserve_if(True, found, abs_tol=1e-9)
    expect(bool(found) and all(isclose(p, expected, rel_tol=1e-3) for p in found), "a tiny p-value keeps its digits")


@harness(
    rows=lists(lists(ints(-20, 20), size=4), min_size=3, max_size=12),
    columns=ints(2, 4),
    source=one_of("data", "covariance", "ranks"),
)
def correlations_are_preserved(java: Java, rows: list[list[int]], columns: int, source: str) -> None:
    matrix = java[MATRIX](java.array("double", [[float(x) for x in row[:columns]] for row in rows]))
    if source == "ranks":
        pearson = java[f"{CORRELATION}.SpearmansCorrelation"](matrix).getRankCorrelation()
    else:
        pearson = java[PEARSON](matrix if source == "data" else java[f"{CORRELATION}.Covariance"](matrix))
    correlations = [list(row) for row in pearson.getCorrelationMatrix().getData()]
    preserve_if(True, correlations, abs_tol=1e-7)
    imperfect = all(abs(r) < 0.9999 for i, row in enumerate(correlations) for r in row[:i])
    preserve_if(imperfect, lambda: pearson.getCorrelationStandardErrors().getData(), abs_tol=1e-6)
    preserve_if(imperfect, lambda: pearson.getCorrelationPValues().getData(), abs_tol=1e-6)


@harness(size=ints(3, 130), noise=doubles(0.1, 50), slope=one_of(1, -1), examples=[(120, 1.0, 1)])
def nearly_straight_line_has_a_p_value(java: Java, size: int, noise: float, slope: int) -> None:
    points = [(float(i), slope * (i + noise / (i + 1))) for i in range(size)]
    pearson = java[PEARSON](java.array("double", [list(point) for point in points]))
    r = correlation(*zip(*points, strict=True))
    preserve_if(True, pearson.getCorrelationMatrix().getData(), abs_tol=1e-7)
    check_tiny_p_value(pearson, r, size)


@harness(r=one_of(doubles(0.5, 0.999), doubles(-0.999, -0.5)), observations=ints(3, 300))
def strong_covariance_has_a_p_value(java: Java, r: float, observations: int) -> None:
    covariance = java[MATRIX](java.array("double", [[1.0, r], [r, 1.0]]))
    check_tiny_p_value(java[PEARSON](covariance, observations), r, observations)
