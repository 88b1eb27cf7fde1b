"""FieldUtils.safeMultiply(long, int) misses the overflow of Long.MIN_VALUE times -1.

Complementary cases: each safe operation returns the exact result if it fits its type, and throws ArithmeticException
if it does not. Python's unbounded integers tell which.
"""

from typing import Any

from poracle_py import Java, attempt, expect, harness, ints, longs, one_of, preserve_if, threw

FIELD_UTILS = "org.joda.time.field.FieldUtils"
MIN_LONG, MAX_LONG, MIN_INT, MAX_INT = -(2**63), 2**63 - 1, -(2**31), 2**31 - 1
INT = one_of(ints(-3, 3), ints(-200, 200), ints(), ints(MIN_INT, MIN_INT + 1), ints(MAX_INT - 1, MAX_INT))
LONG = one_of(
    longs(-3, 3),
    longs(-(2**33), 2**33),
    longs(),
    longs(MIN_LONG, MIN_LONG + 2),
    longs(MAX_LONG - 2, MAX_LONG),
)


def check(java: Java, result: Any, exact: int, bits: int) -> None:
    outcome = "overflow" if threw(result, java["java.lang.ArithmeticException"]) else result
    wanted = exact if -(2 ** (bits - 1)) <= exact < 2 ** (bits - 1) else "overflow"
    right = not threw(outcome) and outcome == wanted
    preserve_if(right, outcome)
    expect(right, f"the outcome is {wanted}")


@harness(a=LONG, b=INT, examples=[(MIN_LONG, b) for b in (-1, 0, 1, 100)] + [(MAX_LONG, -1), (-1, MIN_INT)])
def product_is_exact_or_overflows(java: Java, a: int, b: int) -> None:
    check(java, attempt(java[FIELD_UTILS].safeMultiply, a, b), a * b, 64)


@harness(limit=one_of(MIN_LONG, MAX_LONG), b=INT, step=ints(-2, 2))
def overflow_starts_at_the_limit(java: Java, limit: int, b: int, step: int) -> None:
    a = max(MIN_LONG, min(MAX_LONG, limit // (b or 1) + step))
    check(java, attempt(java[FIELD_UTILS].safeMultiply, java.cast("long", a), b), a * b, 64)


@harness(a=LONG, b=LONG, i=INT, j=INT)
def other_operations_are_exact_or_overflow(java: Java, a: int, b: int, i: int, j: int) -> None:
    utils = java[FIELD_UTILS]
    check(java, attempt(utils.safeMultiply, a, b), a * b, 64)
    check(java, attempt(utils.safeMultiply, i, j), i * j, 32)
    check(java, attempt(utils.safeAdd, a, b), a + b, 64)
    check(java, attempt(utils.safeNegate, i), -i, 32)
    check(java, attempt(utils.safeToInt, a), a, 32)
