import static org.junit.Assert.assertEquals;

import java.util.Calendar;
import java.util.GregorianCalendar;
import org.joda.time.LocalDate;
import org.junit.Test;

public class Time12Test {
    @Test
    public void aDateBeforeYearOneKeepsItsEra() {
        Calendar calendar = new GregorianCalendar(3, Calendar.FEBRUARY, 10);
        calendar.set(Calendar.ERA, GregorianCalendar.BC);
        assertEquals(new LocalDate(-2, 2, 10), LocalDate.fromCalendarFields(calendar));
    }
}
