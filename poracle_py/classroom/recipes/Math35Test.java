import static org.junit.Assert.assertThrows;

import org.apache.commons.math3.exception.OutOfRangeException;
import org.apache.commons.math3.genetics.ElitisticListPopulation;
import org.junit.Test;

public class Math35Test {
    @Test
    public void aRateAboveOneIsRefused() {
        assertThrows(OutOfRangeException.class, () -> new ElitisticListPopulation(20, 3.0));
    }
}
