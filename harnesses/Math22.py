"""The F and uniform distributions are wrong about whether a bound belongs to their support.

Existing general assertion: the Javadoc and the failing tests call a bound inclusive exactly when it is finite and so is
the density there. Everything else is preserved, except the F density at zero, which a fix might define.
"""

from math import isfinite
from typing import Any

from poracle_py import Java, attempt, doubles, expect, harness, one_of, preserve_if, threw

F_DISTRIBUTION = "org.apache.commons.math3.distribution.FDistribution"
UNIFORM = "org.apache.commons.math3.distribution.UniformRealDistribution"
DEGREES = one_of(1.0, 2.0, doubles(0.1, 100))


def check_support(distribution: Any, x: float) -> None:
    lower, upper = distribution.getSupportLowerBound(), distribution.getSupportUpperBound()
    preserve_if(True, lower, upper, distribution.isSupportConnected())
    preserve_if(True, distribution.density(x), distribution.cumulativeProbability(x))
    preserve_if(True, distribution.getNumericalMean(), distribution.getNumericalVariance())
    claims = (lower, distribution.isSupportLowerBoundInclusive()), (upper, distribution.isSupportUpperBoundInclusive())
    for bound, inclusive in claims:
        has_density = isfinite(bound) and isfinite(distribution.density(bound))
        expect(inclusive == has_density, "a bound is inclusive exactly when it has a finite density")


@harness(d1=DEGREES, d2=DEGREES, x=doubles(0.001, 100), examples=[(5.0, 6.0, 1.0)])
def f_support_agrees_with_its_density(java: Java, d1: float, d2: float, x: float) -> None:
    check_support(java[F_DISTRIBUTION](d1, d2), x)


@harness(lower=doubles(-100, 100), width=doubles(0.001, 100), x=doubles(-200, 200), examples=[(-0.5, 1.75, 0.0)])
def uniform_support_agrees_with_its_density(java: Java, lower: float, width: float, x: float) -> None:
    distribution = java[UNIFORM](lower, lower + width)
    preserve_if(True, distribution.density(lower), distribution.density(lower + width))
    preserve_if(True, distribution.isSupportLowerBoundInclusive())
    check_support(distribution, x)


@harness(name=one_of(F_DISTRIBUTION, UNIFORM), first=doubles(-10, 10), second=doubles(-10, 10))
def parameter_checks_are_preserved(java: Java, name: str, first: float, second: float) -> None:
    preserve_if(True, threw(attempt(java[name], first, second)))
