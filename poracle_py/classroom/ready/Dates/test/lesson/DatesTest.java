package lesson;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class DatesTest {
    @Test
    public void theYear2000HasALeapDay() {
        assertEquals(61, Dates.dayOfYear(2000, 3, 1));
    }
}
