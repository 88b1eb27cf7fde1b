import static org.junit.Assert.assertThrows;

import org.apache.commons.math.util.MathUtils;
import org.junit.Test;

public class Math99Test {
    @Test
    public void aResultThatIsNoIntIsRefused() {
        assertThrows(ArithmeticException.class, () -> MathUtils.gcd(0, -1 << 31));
        assertThrows(ArithmeticException.class, () -> MathUtils.lcm(8, -1 << 31));
    }
}
