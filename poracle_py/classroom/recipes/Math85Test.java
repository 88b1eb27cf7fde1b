import static org.junit.Assert.assertTrue;

import org.apache.commons.math.analysis.solvers.UnivariateRealSolverUtils;
import org.junit.Test;

public class Math85Test {
    @Test
    public void aRootAtAnEndIsBracketed() throws Exception {
        double[] ends = UnivariateRealSolverUtils.bracket(x -> x - 2, 1.0, 0.0, 10.0);
        assertTrue(ends[0] <= 2 && 2 <= ends[1]);
    }
}
