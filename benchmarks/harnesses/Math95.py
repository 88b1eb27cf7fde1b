"""The F distribution's quantile of a value's own probability stays the same wherever the original finds one."""

from poracle_py import Java, doubles, harness, preserve_if


@harness(d1=doubles(0.1, 1000), d2=doubles(0.1, 1000), x=doubles(0, 5))
def quantile_is_preserved(java: Java, d1: float, d2: float, x: float) -> None:
    distribution = java["org.apache.commons.math.distribution.FDistributionImpl"](d1, d2)
    quantile = distribution.inverseCumulativeProbability(distribution.cumulativeProbability(x))
    preserve_if(True, quantile, abs_tol=1e-5)
