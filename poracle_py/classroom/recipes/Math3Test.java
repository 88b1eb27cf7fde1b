import static org.junit.Assert.assertEquals;

import org.apache.commons.math3.util.MathArrays;
import org.junit.Test;

public class Math3Test {
    @Test
    public void oneElementIsEnough() {
        assertEquals(7.5, MathArrays.linearCombination(new double[] {2.5}, new double[] {3.0}), 0);
    }
}
