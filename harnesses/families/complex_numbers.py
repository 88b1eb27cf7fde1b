"""Complex numbers with every kind of part, and the arithmetic that no fix has a reason to change."""

from math import inf, nan
from typing import Any

from poracle_py import Java, doubles, ints, one_of, preserve_if, tuples

Parts = tuple[float, float]

PART = one_of(ints(-6, 6), doubles(-10, 10), doubles(), 0.0, -0.0, nan, inf, -inf)
PARTS = tuples(PART, PART)


def create(complex_class: Any, parts: Parts) -> Any:
    return complex_class(float(parts[0]), float(parts[1]))


def parts_of(z: Any) -> Parts | None:
    return None if z is None else (float(z.getReal()), float(z.getImaginary()))


def preserve_arithmetic(java: Java, class_name: str, left: Parts, right: Parts) -> None:
    complex_class = java[class_name]
    z, w = create(complex_class, left), create(complex_class, right)
    preserve_if(True, parts_of(z), z.isNaN(), z.isInfinite(), z.equals(w), z.equals(create(complex_class, left)))
    results = z.subtract(w), z.multiply(w), z.divide(w), z.negate(), z.conjugate()
    preserve_if(True, z.abs(), [parts_of(result) for result in results])
    preserve_if(True, [parts_of(java.get(complex_class, name)) for name in ("ZERO", "ONE", "I", "INF", "NaN")])
