"""Complex.add keeps one ordinary part when an operand is NaN, although it should return Complex.NaN.

Complementary cases: the Javadoc says that a NaN in any of the four parts makes the whole sum NaN, and that all other
sums follow double arithmetic part by part, so opposite infinities spoil only their own part. It also names the
exception for a null operand.
"""

from math import isnan, nan

from families.complex_numbers import PARTS, Parts, create, parts_of, preserve_arithmetic
from poracle_py import Java, attempt, expect, harness, preserve_if

COMPLEX = "org.apache.commons.math.complex.Complex"


@harness(left=PARTS, right=PARTS, examples=[((3, 4), (1, nan)), ((1, nan), (3, 4)), ((3, 4), (5, 6))])
def sum_is_nan_or_taken_part_by_part(java: Java, left: Parts, right: Parts) -> None:
    z, w = create(java[COMPLEX], left), create(java[COMPLEX], right)
    total = attempt(lambda: parts_of(z.add(w)))
    has_nan = any(isnan(part) for part in left + right)
    preserve_if(not has_nan, total, rel_tol=1e-15, abs_tol=0)
    preserve_if(True, parts_of(z), parts_of(w))
    if has_nan:
        expect(isinstance(total, tuple) and all(map(isnan, total)), "both parts of a sum with NaN are NaN")


@harness(parts=PARTS)
def special_operands_are_preserved(java: Java, parts: Parts) -> None:
    complex_class = java[COMPLEX]
    z = create(complex_class, parts)
    preserve_if(True, parts_of(z.add(complex_class.NaN)), parts_of(complex_class.NaN.add(z)))
    doubled, same = parts_of(z.add(z)), parts_of(z.add(complex_class.ZERO))
    preserve_if(not z.isNaN(), doubled, same)


@harness(parts=PARTS)
def null_is_refused(java: Java, parts: Parts) -> None:
    preserve_if(True, attempt(create(java[COMPLEX], parts).add, java.cast(COMPLEX, None)))


@harness(left=PARTS, right=PARTS)
def other_arithmetic_is_preserved(java: Java, left: Parts, right: Parts) -> None:
    preserve_arithmetic(java, COMPLEX, left, right)
