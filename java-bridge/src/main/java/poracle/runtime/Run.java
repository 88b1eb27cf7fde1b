package poracle.runtime;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.TimeZone;

/** Brackets one run of a harness or of a test. */
public final class Run {
    public static final long OUT_OF_FUEL = -1;
    public static final long EXITED = -2;

    private static final Locale LOCALE = Locale.getDefault();
    private static final TimeZone ZONE = TimeZone.getDefault();
    private static final PrintStream SILENCE = new PrintStream(OutputStream.nullOutputStream());
    private static final InputStream NO_INPUT = InputStream.nullInputStream();

    /** Which variant runs in classes that hold several. */
    public static int slot;

    private Run() {}

    /** Starts from the same JVM-wide defaults, whatever the run before did to them. */
    public static void begin(ClassLoader variant, int slot, long allowance) {
        Run.slot = slot;
        if (Locale.getDefault() != LOCALE) {
            Locale.setDefault(LOCALE);
        }
        TimeZone.setDefault(ZONE);
        if (System.out != SILENCE || System.err != SILENCE || System.in != NO_INPUT) {
            System.setOut(SILENCE);
            System.setErr(SILENCE);
            System.setIn(NO_INPUT);
        }
        Thread.interrupted();
        Thread.currentThread().setContextClassLoader(variant);
        Trace.discard();
        Fuel.grant(allowance);
    }

    /** @return the fuel used, or {@link #OUT_OF_FUEL} or {@link #EXITED} */
    public static long end() {
        long result = Fuel.exited() ? EXITED : Fuel.exhausted() ? OUT_OF_FUEL : Fuel.used();
        Fuel.grant(Fuel.UNLIMITED);
        return result;
    }
}
