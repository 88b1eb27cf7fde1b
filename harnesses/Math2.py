"""The hypergeometric mean overflows an int in large populations, so quantiles and samples leave the support.

Complementary cases: while successes times draws fits an int, the mean is right and nothing may change. Beyond that, the
Javadoc's n * m / N and exact counting say what to expect. A probability that lies on a step of the distribution is left
out, because rounding may then choose either neighbour.
"""

from itertools import accumulate
from math import comb, isclose
from typing import Any

from poracle_py import Java, assume, attempt, doubles, expect, harness, ints, one_of, preserve_if, threw

HYPERGEOMETRIC = "org.apache.commons.math3.distribution.HypergeometricDistribution"
MAX_INT = 2**31 - 1
SIZES = one_of(ints(1, 100), ints(1, 100_000), ints(1, MAX_INT))


def hypergeometric(java: Java, size: int, successes: int, draws: int) -> Any:
    return java[HYPERGEOMETRIC](*(java.cast("int", count) for count in (size, successes, draws)))


@harness(size=SIZES, successes=ints(0, MAX_INT), draws=ints(0, MAX_INT), examples=[(43130568, 42976365, 50)])
def moments_follow_the_formulas(java: Java, size: int, successes: int, draws: int) -> None:
    successes, draws = successes % (size + 1), draws % (size + 1)
    distribution = hypergeometric(java, size, successes, draws)
    preserve_if(size > 1, distribution.getNumericalVariance())
    preserve_if(True, distribution.getSupportLowerBound(), distribution.getSupportUpperBound())
    mean = distribution.getNumericalMean()
    preserve_if(successes * draws <= MAX_INT, mean)
    expect(isclose(mean, draws * successes / size, rel_tol=1e-9), "the mean is n * m / N")


@harness(
    size=SIZES,
    successes=ints(0, MAX_INT),
    draws=ints(0, 60),
    p=doubles(0.0001, 0.9999),
    examples=[(43130568, 42976365, 50, 0.5)],
)
def quantile_matches_exact_counting(java: Java, size: int, successes: int, draws: int, p: float) -> None:
    successes, draws = successes % (size + 1), draws % (size + 1)
    ways = (comb(successes, k) * comb(size - successes, draws - k) for k in range(draws + 1))
    all_ways = comb(size, draws)
    steps = [total / all_ways for total in accumulate(ways)]
    assume(all(abs(step - p) > 1e-5 for step in steps))
    quantile = attempt(hypergeometric(java, size, successes, draws).inverseCumulativeProbability, p)
    preserve_if(successes * draws <= MAX_INT and not threw(quantile), quantile)
    expect(quantile == sum(step < p for step in steps), "the quantile is the first value that reaches the probability")


@harness(size=ints(1, 100), successes=ints(0, 100), draws=ints(0, 100), seed=ints(0, 1000), count=ints(-1, 4))
def samples_are_preserved(java: Java, size: int, successes: int, draws: int, seed: int, count: int) -> None:
    distribution = hypergeometric(java, size, successes % (size + 1), draws % (size + 1))
    distribution.reseedRandomGenerator(seed)
    preserve_if(True, distribution.sample(), attempt(distribution.sample, count))


@harness(size=ints(-1, 40), successes=ints(-1, 20), draws=ints(-1, 20), x=ints(-1, 21), p=one_of(0.0, 1.0, -0.5, 1.5))
def the_rest_is_preserved(java: Java, size: int, successes: int, draws: int, x: int, p: float) -> None:
    distribution = attempt(java[HYPERGEOMETRIC], size, successes, draws)
    preserve_if(True, threw(distribution))
    if not threw(distribution):
        preserve_if(True, distribution.probability(x), distribution.cumulativeProbability(x))
        preserve_if(True, distribution.upperCumulativeProbability(x))
        preserve_if(True, attempt(distribution.inverseCumulativeProbability, p))
