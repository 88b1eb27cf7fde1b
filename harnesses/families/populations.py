"""Chromosomes for the bugs in genetic populations. Each is a number written in binary, and that is its fitness."""

from typing import Any

from poracle_py import Java, ints, java_helper, lists

GENETICS = "org.apache.commons.math3.genetics"
ELITISTIC = f"{GENETICS}.ElitisticListPopulation"
FITNESSES = lists(ints(0, 15), max_size=12)

NUMERAL = java_helper("""
import java.util.*;
import org.apache.commons.math3.genetics.*;

public class Numeral extends BinaryChromosome {
    public Numeral(List<Integer> digits) { super(digits); }

    public static List<Chromosome> all(int[] numbers) {
        List<Chromosome> chromosomes = new ArrayList<Chromosome>();
        for (int number : numbers) {
            List<Integer> digits = new ArrayList<Integer>();
            for (char digit : Integer.toBinaryString(number).toCharArray()) digits.add(digit - '0');
            chromosomes.add(new Numeral(digits));
        }
        return chromosomes;
    }

    public static String describe(Iterator<Chromosome> chromosomes) {
        List<Double> fitnesses = new ArrayList<Double>();
        while (chromosomes.hasNext()) fitnesses.add(chromosomes.next().getFitness());
        return fitnesses.toString();
    }

    public double fitness() {
        double number = 0;
        for (int digit : getRepresentation()) number = 2 * number + digit;
        return number;
    }

    public AbstractListChromosome<Integer> newFixedLengthChromosome(List<Integer> digits) {
        return new Numeral(digits);
    }
}
""")


def chromosomes_of(java: Java, fitnesses: list[int]) -> Any:
    return java[NUMERAL].all(java.array("int", fitnesses))


def state_of(java: Java, population: Any) -> Any:
    """The size, the limit, and the fitnesses in the order of iteration."""
    if population is None:
        return None
    members = java[NUMERAL].describe(population.iterator())
    return population.getPopulationSize(), population.getPopulationLimit(), members
