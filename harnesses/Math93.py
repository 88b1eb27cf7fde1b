"""factorialDouble is inexact from 17! on, although the value still fits a long.

Existing general assertion: up to 20 the failing test wants the exact factorial, which Python supplies. Beyond that the
original sums logarithms, so only its first ten digits are kept. The Javadoc fixes the limits and the exceptions.
"""

import math

from poracle_py import Java, attempt, expect, harness, ints, one_of, preserve_if, threw

MATH_UTILS = "org.apache.commons.math.util.MathUtils"


@harness(n=one_of(ints(-3, 25), ints(-200, 400)), examples=[(-1,), (0,), (20,), (21,), (170,), (171,)])
def factorials_are_preserved(java: Java, n: int) -> None:
    utils = java[MATH_UTILS]
    whole = attempt(utils.factorial, n)
    preserve_if(not 0 <= n <= 20 or whole == math.factorial(n), whole)
    preserve_if(True, attempt(utils.factorialDouble, n), attempt(utils.factorialLog, n), rel_tol=1e-10)


@harness(n=ints(0, 20), examples=[(17,)])
def small_factorials_are_exact(java: Java, n: int) -> None:
    for function in (java[MATH_UTILS].factorial, java[MATH_UTILS].factorialDouble):
        result = attempt(function, n)
        expect(not threw(result) and result == math.factorial(n), f"{n}! is {math.factorial(n)}")
