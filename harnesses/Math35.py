"""The constructors of an elitistic population accept an elitism rate outside [0, 1].

Complementary cases: the Javadoc promises OutOfRangeException for such a rate, and a rate inside the range must build
the same population as before. When the limit is wrong as well, either complaint may come first, so that is left out.
"""

from typing import Any

from families.populations import ELITISTIC, FITNESSES, chromosomes_of, state_of
from poracle_py import Java, attempt, doubles, expect, harness, ints, nullable, one_of, preserve_if, threw

OUT_OF_RANGE = "org.apache.commons.math3.exception.OutOfRangeException"
VALID_RATES = one_of(0.0, 1.0, doubles(0, 1))
RATES = one_of(doubles(-2, 2), doubles(-1e-6, 1e-6), doubles(1 - 1e-6, 1 + 1e-6), doubles(infinity=True))


def construct(java: Java, fitnesses: list[int] | None, limit: int, rate: float) -> Any:
    members = [] if fitnesses is None else [chromosomes_of(java, fitnesses)]
    return attempt(java[ELITISTIC], *members, limit, rate)


@harness(fitnesses=nullable(FITNESSES), limit=ints(-1, 120), rate=VALID_RATES, examples=[(None, 100, 0.25)])
def valid_rate_is_preserved(java: Java, fitnesses: list[int] | None, limit: int, rate: float) -> None:
    population = construct(java, fitnesses, limit, rate)
    preserve_if(True, population if threw(population) else (population.getElitismRate(), state_of(java, population)))
    if not threw(population):
        preserve_if(True, state_of(java, population.nextGeneration()))


@harness(
    fitnesses=one_of(None, FITNESSES),
    limit=ints(12, 120),
    rate=RATES,
    examples=[(None, 100, -0.25), (None, 100, 1.25), ([], 100, -0.25), ([], 100, 1.25)],
)
def only_invalid_rate_is_refused(java: Java, fitnesses: list[int] | None, limit: int, rate: float) -> None:
    population = construct(java, fitnesses, limit, rate)
    valid = 0 <= rate <= 1
    preserve_if(valid, threw(population))
    expect(valid or threw(population, java[OUT_OF_RANGE]), "a rate outside [0, 1] is out of range")


@harness(first=VALID_RATES, second=RATES)
def setter_is_preserved(java: Java, first: float, second: float) -> None:
    population = java[ELITISTIC](100, first)
    preserve_if(True, attempt(population.setElitismRate, second), population.getElitismRate())
