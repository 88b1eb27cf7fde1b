import static org.junit.Assert.assertEquals;

import org.apache.commons.math.distribution.FDistributionImpl;
import org.junit.Test;

public class Math95Test {
    @Test
    public void aQuantileExistsForSmallDegreesOfFreedom() throws Exception {
        FDistributionImpl distribution = new FDistributionImpl(3.0, 1.5);
        double p = distribution.cumulativeProbability(0.85);
        assertEquals(0.85, distribution.inverseCumulativeProbability(p), 1e-5);
    }
}
