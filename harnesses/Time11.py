"""ZoneInfoCompiler.verbose() throws on every thread but the first, so building a zone there can fail.

Existing general assertion: a builder gives the same zone on any thread, and on the first thread that zone is right
already. Logging is off by default on every thread, and the compiler's -verbose option still turns it on. Whether one
thread sees another's option is left open.
"""

from typing import Any

from poracle_py import Java, attempt, booleans, expect, harness, ints, java_helper, lists, one_of, preserve_if, tuples

ZONES = java_helper("""
import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import org.joda.time.DateTimeZone;
import org.joda.time.tz.*;

public class Zones {
    public static String build(final DateTimeZoneBuilder builder, final String id, final boolean outputId,
                               final long start, boolean newThread) throws Throwable {
        return run(newThread, new Callable<Object>() {
            public Object call() {
                DateTimeZone zone = builder.toDateTimeZone(id, outputId);
                List<Object> facts = new ArrayList<Object>(Arrays.<Object>asList(zone.getID(), zone.isFixed()));
                for (long instant : new long[] {-15000000000000L, start, 9000000000000L}) {
                    for (int i = 0; i < 5; i++, instant = zone.nextTransition(instant)) {
                        facts.add(instant + " " + zone.getNameKey(instant) + " " + zone.getOffset(instant) + " "
                            + zone.getStandardOffset(instant) + " " + zone.previousTransition(instant));
                    }
                }
                return facts;
            }
        });
    }

    public static String verbose(boolean newThread) throws Throwable {
        return run(newThread, new Callable<Object>() {
            public Object call() { return ZoneInfoCompiler.verbose(); }
        });
    }

    public static String compile(String source, final boolean verbose) throws Throwable {
        final File file = File.createTempFile("zones", null);
        try {
            try (Writer out = new FileWriter(file)) { out.write(source); }
            return run(true, new Callable<Object>() {
                public Object call() throws Exception {
                    String path = file.getPath();
                    ZoneInfoCompiler.main(verbose ? new String[] {"-verbose", path} : new String[] {path});
                    return "compiled";
                }
            });
        } finally {
            file.delete();
        }
    }

    /** The task's result, followed by what it printed. */
    private static String run(boolean newThread, Callable<Object> work) throws Throwable {
        ZoneInfoCompiler.verbose();  // Makes this thread the first one.
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        FutureTask<Object> task = new FutureTask<Object>(work);
        System.setOut(new PrintStream(printed));
        try {
            if (newThread) new Thread(task).start(); else task.run();
            return task.get() + printed.toString();
        } catch (ExecutionException failure) {
            throw failure.getCause();
        } finally {
            System.setOut(console);
        }
    }
}""")

HOUR, YEAR, FOREVER = 3_600_000, 31_556_952_000, 2**31 - 1
NAME = one_of("", "S", "D")
# The mode, month, day, weekday, whether to advance to that weekday, and hour of a change.
WHEN = tuples(one_of("w", "s", "u"), ints(1, 12), one_of(-1, ints(1, 28)), ints(0, 7), booleans(), ints(0, 3))
# The name, half hours saved, years after the era's start, years in force (None is for ever), and time of year.
RULE = tuples(NAME, one_of(0, 2, 1), ints(0, 2), one_of(None, None, ints(0, 3)), WHEN)
# The standard offset in hours, the cutover's time of year, and the rules. Without rules the savings are fixed.
ERA = tuples(ints(-12, 12), WHEN, one_of(lists(RULE, size=2), lists(RULE, max_size=3)))
TEST_RULES = [("", 2, 0, None, ("w", 3, -1, 1, False, 2)), ("", 0, 0, None, ("w", 10, -1, 1, False, 3))]
TEST_ERAS = [(1, ("w", 1, 1, 1, False, 2), TEST_RULES)]
ZONE_ID = one_of("TestDTZ1", "TestDTZ2", "UTC", "Australia/Sydney")
FIRST_YEAR = one_of(1601, ints(1590, 2020))


def build(java: Java, zone_id: str, output_id: bool, year: int, eras: list[Any], new_thread: bool) -> Any:
    def time_of_year(when: Any) -> tuple[Any, ...]:
        return java.cast("char", when[0]), *when[1:5], when[5] * HOUR

    builder = java["org.joda.time.tz.DateTimeZoneBuilder"]()
    for index, (hours, cutover, rules) in enumerate(eras):
        start = year + 4 * index
        builder.addCutover(start, *time_of_year(cutover)).setStandardOffset(hours * HOUR)
        if not rules:
            builder.setFixedSavings("UTC", index * HOUR)
        # More than two endless rules would be worked out year by year, far into the future.
        for number, (name, saved, delay, years, when) in enumerate(rules):
            last = FOREVER if years is None and number < 2 else start + delay + (years or 0)
            builder.addRecurringSavings(name, saved * HOUR // 2, start + delay, last, *time_of_year(when))
    return java[ZONES].build(builder, zone_id, output_id, (year - 1970) * YEAR, new_thread)


@harness(
    zone_id=ZONE_ID,
    output_id=booleans(),
    year=FIRST_YEAR,
    eras=lists(ERA, max_size=2),
    examples=[("TestDTZ1", True, 1601, TEST_ERAS), ("TestDTZ2", True, 1601, TEST_ERAS)],
)
def zone_is_the_same_on_any_thread(java: Java, zone_id: str, output_id: bool, year: int, eras: list[Any]) -> None:
    zone = build(java, zone_id, output_id, year, eras, new_thread=False)
    preserve_if(True, zone)
    elsewhere = attempt(build, java, zone_id, output_id, year, eras, True)
    expect(isinstance(elsewhere, str) and elsewhere == zone, "another thread builds the same zone, silently")


@harness(verbose=booleans(), same_names=booleans(), examples=[(True, True), (False, True)])
def logging_is_off_unless_asked_for(java: Java, verbose: bool, same_names: bool) -> None:
    preserve_if(True, java[ZONES].verbose(False))
    default = attempt(java[ZONES].verbose, True)
    expect(isinstance(default, str) and default == "false", "verbose() is false on a new thread")
    source = (
        "Rule R 2040 max - Mar lastSun 2:00 1:00 D\nRule R 2040 max - Oct lastSun 3:00 0 S\n"
        f"Zone Test/Zone 1:00 R {'T' if same_names else 'T%sT'}\n"
    )
    preserve_if(True, java[ZONES].compile(source, verbose))
    # A fix may share the option between threads, so it is turned off again.
    java[ZONES].compile("", False)
