"""Sampling many values throws ArrayStoreException when they are not all of the first value's class.

Unexpected exception: wherever the original returns a sample, a fix must draw the same values from the same seed. The
array's own class is not compared, because that is what a fix has to change. For any mixture of classes, a sample has
the length that was asked for and holds only values that have some probability.
"""

from typing import Any

from poracle_py import Java, assume, attempt, doubles, expect, harness, ints, lists, one_of, preserve_if, threw, tuples

DISTRIBUTION = "org.apache.commons.math3.distribution.DiscreteDistribution"
WEIGHTS = one_of(1.0, 0.0, doubles(0.01, 10))


def distribution_of(java: Java, masses: list[tuple[Any, float]], seed: int) -> Any:
    pair, boxed = java["org.apache.commons.math3.util.Pair"], java["java.lang.Double"]
    distribution = java[DISTRIBUTION](java.list([pair(value, boxed(weight)) for value, weight in masses]))
    distribution.reseedRandomGenerator(seed)
    return distribution


@harness(weights=lists(one_of(WEIGHTS, -1.0), max_size=5), seed=ints(0, 1000), count=ints(-1, 12))
def sample_of_one_class_is_preserved(java: Java, weights: list[float], seed: int, count: int) -> None:
    distribution = attempt(distribution_of, java, [(f"v{i}", weight) for i, weight in enumerate(weights)], seed)
    preserve_if(True, threw(distribution))
    if not threw(distribution):
        preserve_if(True, distribution.getSamples(), distribution.sample(), attempt(distribution.sample, count))


@harness(
    masses=lists(tuples(one_of("Long", "String", "StringBuilder", "Short"), WEIGHTS), min_size=1, max_size=5),
    seed=ints(0, 1000),
    count=ints(1, 12),
    examples=[([("Long", 0.0), ("String", 1.0)], 0, 1)],
)
def classes_can_be_mixed(java: Java, masses: list[tuple[str, float]], seed: int, count: int) -> None:
    possible = {str(i) for i, (_, weight) in enumerate(masses) if weight > 0}
    assume(bool(possible))
    values = [(java[f"java.lang.{kind}"](str(i)), weight) for i, (kind, weight) in enumerate(masses)]
    sample = attempt(distribution_of(java, values, seed).sample, count)
    drawn = [] if sample is None or threw(sample) else [str(value) for value in sample]
    preserve_if(not threw(sample), drawn)
    expect(len(drawn) == count and possible.issuperset(drawn), "the sample is filled with possible values")
