"""The reciprocal of the complex number zero is NaN instead of infinity.

Complementary cases: only zero is affected, so every other number keeps its reciprocal. A zero with a negative sign
must give an infinity too, but the signs of that infinity are left open.
"""

from families.complex_numbers import PARTS, Parts, create, parts_of, preserve_arithmetic
from poracle_py import Java, attempt, expect, harness, one_of, preserve_if, threw

COMPLEX = "org.apache.commons.math3.complex.Complex"


@harness(parts=PARTS, examples=[((5, 6),), ((0, 1),), ((1, 0),)])
def other_reciprocals_are_preserved(java: Java, parts: Parts) -> None:
    reciprocal = parts_of(create(java[COMPLEX], parts).reciprocal())
    # Near the ends of the double range, the result depends on which intermediate value overflows.
    extreme = any(0 < abs(part) < 1e-150 or 1e150 < abs(part) < float("inf") for part in parts)
    preserve_if(parts != (0, 0) and not extreme, reciprocal, abs_tol=1e-300)


@harness(real=one_of(0.0, -0.0), imaginary=one_of(0.0, -0.0))
def reciprocal_of_zero_is_infinite(java: Java, real: float, imaginary: float) -> None:
    reciprocal = attempt(java[COMPLEX](real, imaginary).reciprocal)
    expect(reciprocal is not None and not threw(reciprocal) and reciprocal.isInfinite(), "1/0 is infinite")


@harness(left=PARTS, right=PARTS)
def other_arithmetic_is_preserved(java: Java, left: Parts, right: Parts) -> None:
    preserve_arithmetic(java, COMPLEX, left, right)
