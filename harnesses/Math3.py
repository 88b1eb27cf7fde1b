"""MathArrays.linearCombination indexes past the end of arrays that have one element.

Unexpected exception: the result is the sum of the products at any length. The cited algorithm is as accurate as
working in twice the precision and rounding once, which exact fractions can check. Empty arrays are left open.
"""

from fractions import Fraction
from math import inf, isnan, nan
from typing import Any

from poracle_py import Java, arrays, attempt, doubles, expect, harness, lists, one_of, preserve_if, threw, tuples

MATH_ARRAYS = "org.apache.commons.math3.util.MathArrays"
FACTOR = one_of(doubles(-100, 100), doubles(-1e100, 1e100))
SPECIAL = one_of(0.0, 1.0, -2.5, inf, -inf, nan)
Terms = list[tuple[float, float]]


def combine(java: Java, terms: Terms) -> Any:
    a, b = (java.array("double", factors) for factors in zip(*terms, strict=True))
    result = attempt(java[MATH_ARRAYS].linearCombination, a, b)
    preserve_if(True, a, b)
    return result


@harness(
    terms=lists(tuples(FACTOR, FACTOR), min_size=1, max_size=5),
    cancel=one_of(False, True),
    examples=[([(1.23456789, 98765432.1)], False)],
)
def sum_of_products_is_accurate(java: Java, terms: Terms, cancel: bool) -> None:
    if cancel:
        terms = [*terms, (-1.0, sum(a * b for a, b in terms))]
    result = combine(java, terms)
    exact = float(sum(Fraction(float(a)) * Fraction(float(b)) for a, b in terms))
    error = 1e-15 * abs(exact) + 1e-28 * sum(abs(a * b) for a, b in terms) + 1e-290
    accurate = not threw(result) and abs(result - exact) <= error
    preserve_if(accurate, result, abs_tol=2 * error)
    expect(accurate, "the result is the sum of the products")


@harness(terms=lists(tuples(SPECIAL, SPECIAL), min_size=1, max_size=4))
def infinities_follow_double_arithmetic(java: Java, terms: Terms) -> None:
    result, plain = combine(java, terms), sum(a * b for a, b in terms)
    preserve_if(not threw(result), result)
    expect(not threw(result) and (result == plain or (isnan(result) and isnan(plain))), "the plain sum is returned")


@harness(a=arrays(FACTOR, max_size=3), b=arrays(FACTOR, max_size=3))
def different_lengths_are_refused(java: Java, a: Any, b: Any) -> None:
    preserve_if(len(a) != len(b), attempt(java[MATH_ARRAYS].linearCombination, a, b))
