import static org.junit.Assert.assertEquals;

import org.apache.commons.math.special.Gamma;
import org.junit.Test;

public class Math104Test {
    @Test
    public void theSeriesIsAccurate() throws Exception {
        assertEquals(1 - Math.exp(-0.9), Gamma.regularizedGammaP(1.0, 0.9), 1e-13);
    }
}
