package poracle.runtime;

/**
 * Stops runaway code at a repeatable point. Instrumented code pays one unit at each method entry and back edge, and
 * for each array by its length.
 *
 * <p>Once the fuel is gone every further payment throws, so catching {@link Stop} does not keep a loop alive.
 */
public final class Fuel {
    /** Thrown to end a run. What happened is read from {@link Fuel}, because the subject may swallow it. */
    public static final class Stop extends Error {
        private static final long serialVersionUID = 1L;

        private Stop() {
            super("stopped by Poracle", null, false, false);
        }
    }

    private static final Stop STOP = new Stop();
    public static final long UNLIMITED = Long.MAX_VALUE / 2;
    private static final long INITIALISER_ALLOWANCE = 1_000_000_000L;
    private static final int ELEMENTS_PER_UNIT = 4;

    private static long remaining = UNLIMITED;
    private static long granted = UNLIMITED;
    private static long beforeInitialiser;
    private static int initialiserDepth;
    private static boolean exited;

    private Fuel() {}

    public static void grant(long allowance) {
        remaining = granted = allowance;
        initialiserDepth = 0;
        exited = false;
    }

    public static long used() {
        return granted - (initialiserDepth > 0 ? beforeInitialiser : remaining);
    }

    public static boolean exhausted() {
        return remaining < 0;
    }

    public static boolean exited() {
        return exited;
    }

    public static void tick() {
        if (--remaining < 0) {
            throw STOP;
        }
    }

    public static void allocate(int length) {
        if (length > 0 && (remaining -= length / ELEMENTS_PER_UNIT) < 0) {
            throw STOP;
        }
    }

    /** A static initialiser runs in whichever run first needs its class, so that run must not pay for it. */
    public static void enterInitialiser() {
        if (initialiserDepth++ == 0) {
            beforeInitialiser = remaining;
            remaining = Math.max(remaining, INITIALISER_ALLOWANCE);
            Trace.enterInitialiser();
        }
    }

    public static void leaveInitialiser() {
        if (initialiserDepth > 0 && --initialiserDepth == 0) {
            remaining = exited ? -1 : beforeInitialiser;
            Trace.leaveInitialiser();
        }
    }

    /** Stands in for {@code System.exit}. */
    public static void exit(int status) {
        exited = true;
        remaining = -1;
        throw STOP;
    }

    /** Stands in for {@code Runtime.exit} and {@code Runtime.halt}. */
    public static void exit(Runtime runtime, int status) {
        exit(status);
    }
}
