import static org.junit.Assert.assertEquals;

import org.joda.time.DateTimeZone;
import org.joda.time.MutableDateTime;
import org.joda.time.format.DateTimeFormat;
import org.junit.Test;

public class Time7Test {
    @Test
    public void aLeapDayIsParsedIntoTheStartOfALeapYear() {
        MutableDateTime time = new MutableDateTime(2008, 1, 1, 0, 0, 0, 0, DateTimeZone.forOffsetHours(-5));
        DateTimeFormat.forPattern("dd/MM").parseInto(time, "29/02", 0);
        assertEquals("2008-02-29", time.toString("yyyy-MM-dd"));
    }
}
