"""The F distribution's quantile search starts from a negative or infinite guess when d2 is 2 or less.

Unexpected exception: the failing test asks for the quantile of a value's own probability. Wherever the original gets
that value back, a fix must too, to within the solver's accuracy. The search for a bracket throws when it steps
exactly on the quantile, so a patch that moves the first guess where the mean exists loses values that worked.
"""

from poracle_py import Java, attempt, doubles, expect, harness, ints, one_of, preserve_if, threw

F_DISTRIBUTION = "org.apache.commons.math.distribution.FDistributionImpl"


def preserve_round_trip(java: Java, d1: float, d2: float, x: float) -> None:
    distribution = java[F_DISTRIBUTION](d1, d2)
    quantile = distribution.inverseCumulativeProbability(distribution.cumulativeProbability(x))
    preserve_if(d2 > 2 and abs(quantile - x) < 1e-5, quantile, abs_tol=1e-3)


@harness(d1=doubles(0.1, 1000), d2=doubles(2, 1000), x=doubles(0.01, 20), examples=[(5.0, 6.0, 1.0)])
def quantile_is_preserved(java: Java, d1: float, d2: float, x: float) -> None:
    preserve_round_trip(java, d1, d2, x)


@harness(d1=ints(1, 12), d2=ints(3, 12), tenths=ints(1, 40))
def tabulated_quantile_is_preserved(java: Java, d1: int, d2: int, tenths: int) -> None:
    preserve_round_trip(java, float(d1), float(d2), tenths / 10)


@harness(d1=doubles(0.5, 50), d2=one_of(1.0, 2.0, doubles(0.5, 2)), p=doubles(0.01, 0.8), examples=[(1.0, 1.0, 0.49)])
def quantile_exists_without_a_mean(java: Java, d1: float, d2: float, p: float) -> None:
    distribution = java[F_DISTRIBUTION](d1, d2)
    quantile = attempt(distribution.inverseCumulativeProbability, p)
    # The bracket's own exception, on the rare exact hit, is not this bug.
    excused = threw(quantile, java["org.apache.commons.math.MathException"])
    expect(excused or not threw(quantile), "there is a quantile for any degrees of freedom")
    if not threw(quantile):
        below, above = (distribution.cumulativeProbability(quantile + step) for step in (-1e-4, 1e-4))
        expect(below <= p <= above, "the quantile has the probability that was asked for")


@harness(d1=doubles(0.1, 1000), d2=doubles(0.1, 1000), x=doubles(-1, 100), p=one_of(0.0, 1.0, -0.5, 1.5))
def the_rest_is_preserved(java: Java, d1: float, d2: float, x: float, p: float) -> None:
    distribution = java[F_DISTRIBUTION](d1, d2)
    preserve_if(True, distribution.cumulativeProbability(x), attempt(distribution.inverseCumulativeProbability, p))
    preserve_if(
        True, attempt(distribution.setNumeratorDegreesOfFreedom, x), distribution.getNumeratorDegreesOfFreedom()
    )
    preserve_if(True, attempt(distribution.setDenominatorDegreesOfFreedom, x))
    preserve_if(True, distribution.getDenominatorDegreesOfFreedom())
