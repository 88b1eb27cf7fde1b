package lesson;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class DigitsTest {
    @Test
    public void theSmallestShortIsRead() {
        assertEquals(Short.parseShort("-32768", 10), Digits.parse("-32768", 10));
    }
}
