import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.apache.commons.math3.distribution.FDistribution;
import org.apache.commons.math3.distribution.UniformRealDistribution;
import org.junit.Test;

public class Math22Test {
    @Test
    public void eachSupportKnowsItsBounds() {
        assertFalse(new FDistribution(4, 9).isSupportLowerBoundInclusive());
        assertTrue(new UniformRealDistribution(0, 2).isSupportUpperBoundInclusive());
    }
}
