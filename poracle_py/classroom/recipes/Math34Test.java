import static org.junit.Assert.assertThrows;

import java.util.Iterator;
import org.apache.commons.math3.genetics.Chromosome;
import org.apache.commons.math3.genetics.ElitisticListPopulation;
import org.junit.Test;

public class Math34Test {
    @Test
    public void theIteratorCannotRemove() {
        ElitisticListPopulation population = new ElitisticListPopulation(10, 0.5);
        population.addChromosome(new Chromosome() {
            public double fitness() {
                return 1;
            }
        });
        Iterator<Chromosome> iterator = population.iterator();
        iterator.next();
        assertThrows(UnsupportedOperationException.class, iterator::remove);
    }
}
