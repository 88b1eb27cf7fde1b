"""A tridiagonal matrix's eigenvalues stay the same where the original's have the right sum and sum of squares.

Entries are powers of ten, because sizes that differ widely lead the iteration through its rarer branches.
"""

import math

from poracle_py import Java, doubles, harness, ints, lists, preserve_if

SAFE_MIN = 2.0**-1022


@harness(size=ints(4, 8), exponents=lists(doubles(0, 4), size=15))
def eigenvalues_are_preserved(java: Java, size: int, exponents: list[float]) -> None:
    main = [10**exponent for exponent in exponents[:size]]
    secondary = [10**exponent for exponent in exponents[size : 2 * size - 1]]
    decomposition = java["org.apache.commons.math.linear.EigenDecompositionImpl"](
        java.array("double", main), java.array("double", secondary), SAFE_MIN
    )
    values = list(decomposition.getRealEigenvalues())
    norm = math.hypot(*main, *secondary, *secondary)
    right = abs(sum(values) - sum(main)) < 1e-12 * norm and abs(math.hypot(*values) - norm) < 1e-12 * norm
    preserve_if(right, values, abs_tol=1e-3)
