import static org.junit.Assert.assertThrows;

import org.joda.time.DateTimeFieldType;
import org.joda.time.Partial;
import org.junit.Test;

public class Time4Test {
    @Test
    public void aPartialHasOneFieldForTheHour() {
        Partial partial = new Partial(DateTimeFieldType.hourOfDay(), 17);
        assertThrows(IllegalArgumentException.class, () -> partial.with(DateTimeFieldType.clockhourOfDay(), 3));
    }
}
