"""A population's iterator lets callers remove chromosomes.

Complementary cases: the Javadoc promises UnsupportedOperationException from any call of the iterator's remove. Every
other way to build, fill, read and breed a population must work as before, and so must its chromosomes. An iterator is
never used after its population changes, because a fix may iterate over either a view or a copy.
"""

from typing import Any

from families.populations import ELITISTIC, FITNESSES, GENETICS, NUMERAL, chromosomes_of, state_of
from poracle_py import Java, attempt, booleans, expect, harness, ints, lists, one_of, preserve_if, threw, tuples

UNSUPPORTED = "java.lang.UnsupportedOperationException"
CHANGES = one_of("addChromosomes", "addChromosome", "setChromosomes", "setPopulationLimit")


def population_of(java: Java, fitnesses: list[int], limit: int, added_later: bool) -> Any:
    chromosomes = chromosomes_of(java, fitnesses)
    if added_later:
        population = java[ELITISTIC](limit, 0.5)
        population.addChromosomes(chromosomes)
    else:
        population = java[ELITISTIC](chromosomes, limit, 0.5)
    # The population has its own list, so this must not reach it.
    chromosomes.clear()
    return population


@harness(fitnesses=FITNESSES, room=ints(0, 20), added_later=booleans(), examples=[([5, 6, 7], 7, True)])
def iterator_never_removes(java: Java, fitnesses: list[int], room: int, added_later: bool) -> None:
    population = population_of(java, fitnesses, max(1, len(fitnesses) + room), added_later)
    before = state_of(java, population)
    preserve_if(True, before)
    iterator = population.iterator()
    refusals = [attempt(iterator.remove)]
    for _ in fitnesses:
        attempt(iterator.next)
        refusals.append(attempt(iterator.remove))
    expect(all(threw(refusal, java[UNSUPPORTED]) for refusal in refusals), "remove is never supported")
    expect(state_of(java, population) == before, "the population keeps its chromosomes")


@harness(
    fitnesses=FITNESSES,
    limit=ints(-1, 24),
    added_later=booleans(),
    changes=lists(tuples(CHANGES, FITNESSES, ints(-1, 24)), max_size=4),
    examples=[([5, 6, 7], 10, True, [])],
)
def population_is_preserved(
    java: Java, fitnesses: list[int], limit: int, added_later: bool, changes: list[tuple[str, list[int], int]]
) -> None:
    population = attempt(population_of, java, fitnesses, limit, added_later)
    preserve_if(True, population if threw(population) else state_of(java, population))
    if threw(population):
        return
    for method, others, number in changes:
        arguments = {"setPopulationLimit": number, "addChromosome": chromosomes_of(java, [abs(number)])[0]}
        outcome = attempt(getattr(population, method), arguments.get(method, chromosomes_of(java, others)))
        preserve_if(True, outcome, state_of(java, population))
    view = population.getChromosomes()
    preserve_if(True, str(view), str(population), threw(attempt(lambda: view.clear()), java[UNSUPPORTED]))
    preserve_if(population.getPopulationSize() > 0, lambda: str(population.getFittestChromosome()))
    preserve_if(True, state_of(java, population.nextGeneration()))


@harness(limit=ints(1, 20))
def missing_list_is_still_refused(java: Java, limit: int) -> None:
    missing = java.cast("java.util.List", None)
    preserve_if(True, attempt(java[ELITISTIC], missing, limit, 0.5))
    preserve_if(True, attempt(java[ELITISTIC](limit, 0.5).setChromosomes, missing))


@harness(digits=lists(one_of(0, 1, ints(-1, 2)), max_size=8), length=ints(0, 12), examples=[([1, 0, 1], 3)])
def chromosomes_are_preserved(java: Java, digits: list[int], length: int) -> None:
    boxed = java.list([java["java.lang.Integer"](digit) for digit in digits])
    chromosome = attempt(java[NUMERAL], boxed)
    boxed.clear()
    preserve_if(True, chromosome if threw(chromosome) else (chromosome.getLength(), chromosome.getFitness()))
    java[f"{GENETICS}.GeneticAlgorithm"].getRandomGenerator().setSeed(length)
    preserve_if(True, java[f"{GENETICS}.BinaryChromosome"].randomBinaryRepresentation(length))
