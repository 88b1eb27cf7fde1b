import static org.junit.Assert.assertThrows;

import org.apache.commons.lang.NumberUtils;
import org.junit.Test;

public class Lang44Test {
    @Test
    public void aLoneTypeLetterIsNotANumber() {
        assertThrows(NumberFormatException.class, () -> NumberUtils.createNumber("l"));
    }
}
