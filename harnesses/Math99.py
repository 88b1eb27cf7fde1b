"""gcd and lcm return a negative number when the result is 2^31, which no int can hold.

Complementary cases: by the Javadoc, each returns the true value if it fits an int and throws an ArithmeticException if
not. Python's whole numbers give the true value. The original is right wherever its result is not negative.
"""

import math
from typing import Any

from poracle_py import Java, attempt, expect, harness, ints, one_of, preserve_if, threw

MATH_UTILS = "org.apache.commons.math.util.MathUtils"
MIN, MAX = -(2**31), 2**31 - 1
POWERS_OF_TWO = one_of(*(sign * 2**exponent for exponent in range(31) for sign in (1, -1)))
OPERANDS = one_of(ints(-100, 100), ints(-70_000, 70_000), ints(), POWERS_OF_TWO, one_of(0, MIN, MIN + 1, MAX))


def check(java: Java, function: Any, a: int, b: int, true_value: int) -> None:
    result = attempt(function, java.cast("int", a), java.cast("int", b))
    overflowed = threw(result, java["java.lang.ArithmeticException"])
    preserve_if(overflowed or (not threw(result) and result >= 0), "overflow" if overflowed else result)
    if true_value > MAX:
        expect(overflowed, f"{true_value} is too large for an int, which is an ArithmeticException")
    else:
        expect(not threw(result) and result == true_value, f"the result is {true_value}")


@harness(a=OPERANDS, b=OPERANDS, examples=[(MIN, 0), (0, MIN), (MIN, MIN), (2**30, MIN), (MIN, 6), (30, 50)])
def gcd_is_exact_or_overflows(java: Java, a: int, b: int) -> None:
    check(java, java[MATH_UTILS].gcd, a, b, math.gcd(a, b))


@harness(a=OPERANDS, b=OPERANDS, examples=[(MIN, 1), (1, MIN), (MIN, 2**20), (MIN, 0), (MAX, MAX - 1), (30, 50)])
def lcm_is_exact_or_overflows(java: Java, a: int, b: int) -> None:
    check(java, java[MATH_UTILS].lcm, a, b, math.lcm(a, b))


@harness(a=OPERANDS, b=OPERANDS, examples=[(MIN, 1), (-2, 2**30)])
def checked_product_is_preserved(java: Java, a: int, b: int) -> None:
    preserve_if(True, attempt(java[MATH_UTILS].mulAndCheck, java.cast("int", a), java.cast("int", b)))
