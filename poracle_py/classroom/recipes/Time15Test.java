import static org.junit.Assert.assertThrows;

import org.joda.time.field.FieldUtils;
import org.junit.Test;

public class Time15Test {
    @Test
    public void negatingTheSmallestLongOverflows() {
        assertThrows(ArithmeticException.class, () -> FieldUtils.safeMultiply(1L << 63, -1));
    }
}
