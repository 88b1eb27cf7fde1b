import static org.junit.Assert.assertThrows;

import org.apache.commons.math.analysis.solvers.BrentSolver;
import org.junit.Test;

public class Math73Test {
    @Test
    public void anIntervalWithoutARootIsRefused() throws Exception {
        assertThrows(IllegalArgumentException.class, () -> new BrentSolver().solve(x -> x + 5, 0.0, 2.0, 0.5));
    }
}
