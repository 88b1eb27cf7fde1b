import static org.junit.Assert.assertEquals;

import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.junit.Test;

public class Math2Test {
    @Test
    public void theMeanOfALargePopulationIsRight() {
        assertEquals(90.0, new HypergeometricDistribution(50_000_000, 45_000_000, 100).getNumericalMean(), 1e-6);
    }
}
