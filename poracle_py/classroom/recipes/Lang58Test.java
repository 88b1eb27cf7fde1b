import static org.junit.Assert.assertEquals;

import org.apache.commons.lang.math.NumberUtils;
import org.junit.Test;

public class Lang58Test {
    @Test
    public void aLongMayHaveOneDigit() {
        assertEquals(Long.valueOf(7), NumberUtils.createNumber("7L"));
    }
}
