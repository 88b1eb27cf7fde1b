"""The regularized gamma functions stop their series too early, so only about nine digits are right.

Complementary cases: whatever the default accuracy, a fix must stay near the old values, and must not change those that
were asked for with a strict epsilon. The failing test wants 1e-14 at one point. Elsewhere a power series summed to the
last digit is the reference, with a thousand times that allowance for rounding and for other ways to stop.
"""

from math import exp, lgamma, log

from poracle_py import Java, attempt, doubles, expect, harness, one_of, preserve_if, threw

GAMMA = "org.apache.commons.math.special.Gamma"
ARGUMENTS = one_of(1.0, doubles(0.1, 2), doubles(0.1, 20))
EDGES = one_of(0.0, 1.0, doubles(-5, 0, nan=True), doubles(0.001, 50))


def lower_gamma_ratio(a: float, x: float) -> float:
    term = total = 1.0
    n = 0
    while term > 1e-18 * total:
        n += 1
        term *= x / (a + n)
        total += term
    return total * exp(a * log(x) - x - lgamma(a + 1))


@harness(a=ARGUMENTS, x=ARGUMENTS, examples=[(1.0, 1.0)])
def values_are_preserved(java: Java, a: float, x: float) -> None:
    for function in java[GAMMA].regularizedGammaP, java[GAMMA].regularizedGammaQ:
        preserve_if(True, function(a, x), abs_tol=1e-6)
        preserve_if(True, function(a, x, 1e-14, 10_000), abs_tol=1e-11)


@harness(a=ARGUMENTS, x=ARGUMENTS, examples=[(1.0, 1.0)])
def default_accuracy_is_high(java: Java, a: float, x: float) -> None:
    p, q = attempt(java[GAMMA].regularizedGammaP, a, x), attempt(java[GAMMA].regularizedGammaQ, a, x)
    expected = lower_gamma_ratio(a, x)
    expect(not threw(p) and abs(p - expected) < 1e-11, "P(a, x) is right to eleven places")
    expect(not threw(q) and abs(1 - q - expected) < 1e-11, "Q(a, x) is right to eleven places")


@harness(a=EDGES, x=EDGES)
def edges_and_log_gamma_are_preserved(java: Java, a: float, x: float) -> None:
    preserve_if(True, java[GAMMA].logGamma(a))
    preserve_if(True, java[GAMMA].regularizedGammaP(a, x), java[GAMMA].regularizedGammaQ(a, x), abs_tol=1e-6)
