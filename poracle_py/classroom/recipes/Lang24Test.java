import static org.junit.Assert.assertFalse;

import org.apache.commons.lang3.math.NumberUtils;
import org.junit.Test;

public class Lang24Test {
    @Test
    public void aLongHasNoDecimalPoint() {
        assertFalse(NumberUtils.isNumber("42.75L"));
    }
}
