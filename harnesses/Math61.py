"""A Poisson distribution refuses a mean that is not positive with the wrong exception.

Complementary cases: the failing test asks for NotStrictlyPositiveException, and all four constructors share the check.
A positive mean must give the same distribution as before.
"""

from typing import Any

from poracle_py import Java, attempt, doubles, expect, harness, ints, one_of, preserve_if, threw, tuples

POISSON = "org.apache.commons.math.distribution.PoissonDistributionImpl"
NOT_STRICTLY_POSITIVE = "org.apache.commons.math.exception.NotStrictlyPositiveException"
EPSILONS, ITERATIONS = doubles(1e-14, 1e-10), ints(1000, 100_000)
SETTINGS = one_of((), tuples(EPSILONS), tuples(ITERATIONS), tuples(EPSILONS, ITERATIONS))


@harness(mean=one_of(doubles(1e-9, 1), doubles(1, 200)), settings=SETTINGS, x=ints(-1, 250), examples=[(10.0, (), 10)])
def positive_mean_is_preserved(java: Java, mean: float, settings: tuple[Any, ...], x: int) -> None:
    distribution = java[POISSON](mean, *settings)
    preserve_if(True, distribution.getMean(), distribution.probability(x))
    preserve_if(True, attempt(distribution.cumulativeProbability, x), abs_tol=1e-9)
    preserve_if(True, attempt(distribution.normalApproximateProbability, x), abs_tol=1e-9)


@harness(mean=one_of(0.0, doubles(-2, 2), doubles(-1e300, 1e300)), settings=SETTINGS, examples=[(-1.0, ())])
def only_other_means_are_refused(java: Java, mean: float, settings: tuple[Any, ...]) -> None:
    outcome = attempt(java[POISSON], mean, *settings)
    preserve_if(True, threw(outcome), threw(outcome, java["java.lang.IllegalArgumentException"]))
    expect(mean > 0 or threw(outcome, java[NOT_STRICTLY_POSITIVE]), "a mean of zero or less is not strictly positive")
