import static org.junit.Assert.assertEquals;

import org.joda.time.DateTime;
import org.joda.time.chrono.GJChronology;
import org.junit.Test;

public class Time18Test {
    @Test
    public void theJulianYear1300HasALeapDay() {
        assertEquals(29, new DateTime(1300, 2, 29, 12, 0, GJChronology.getInstanceUTC()).getDayOfMonth());
    }
}
