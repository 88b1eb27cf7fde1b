package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import org.joda.time.Chronology;
import org.joda.time.DateTimeFieldType;
import org.joda.time.Partial;
import org.joda.time.chrono.BuddhistChronology;
import org.joda.time.chrono.CopticChronology;
import org.joda.time.chrono.ISOChronology;

/** The twin of Time4.py. An input is the calendar, and then a field and its value in turn. */
public final class Time4 implements Harness<int[]> {
    private static final DateTimeFieldType[] FIELDS = {
        DateTimeFieldType.monthOfYear(),
        DateTimeFieldType.dayOfMonth(),
        DateTimeFieldType.clockhourOfDay(),
        DateTimeFieldType.minuteOfHour(),
        DateTimeFieldType.secondOfMinute(),
    };

    public int[] draw(FuzzedDataProvider data) {
        int[] input = new int[1 + 2 * data.consumeInt(0, 4)];
        input[0] = data.consumeInt(0, 2);
        for (int i = 1; i < input.length; i += 2) {
            input[i] = data.consumeInt(0, FIELDS.length - 1);
            input[i + 1] = data.consumeInt(0, 31);
        }
        return input;
    }

    public Object output(int[] input) {
        Partial partial = new Partial(calendar(input[0]));
        try {
            for (int i = 1; i < input.length; i += 2) {
                partial = partial.with(FIELDS[input[i]], input[i + 1]);
            }
            return partial.toStringList() + " " + partial.getChronology();
        } catch (IllegalArgumentException refusal) {
            return "refused";
        }
    }

    private static Chronology calendar(int choice) {
        switch (choice) {
            case 0:
                return ISOChronology.getInstanceUTC();
            case 1:
                return CopticChronology.getInstanceUTC();
            default:
                return BuddhistChronology.getInstanceUTC();
        }
    }
}
