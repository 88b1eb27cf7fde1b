import static org.junit.Assert.assertEquals;

import org.joda.time.MonthDay;
import org.junit.Test;

public class Time14Test {
    @Test
    public void monthsCanBeAddedToALeapDay() {
        assertEquals(new MonthDay(7, 29), new MonthDay(2, 29).plusMonths(5));
    }
}
