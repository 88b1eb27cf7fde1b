package poracle.runtime;

import java.util.concurrent.atomic.AtomicLong;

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

    static final Stop STOP = new Stop();
    public static final long UNLIMITED = Long.MAX_VALUE / 2;
    private static final long INITIALISER_ALLOWANCE = 1_000_000_000L;
    private static final int ELEMENTS_PER_UNIT = 4;

    /** What is left. Once there are threads it stays negative, so that only then does a payment ask who is paying. */
    private static long counter = UNLIMITED;
    private static long leftWhenShared;
    private static volatile boolean shared;
    private static final AtomicLong PAID_BY_HELPERS = new AtomicLong();
    private static volatile long grantedToHelpers;
    private static long granted = UNLIMITED;
    private static long beforeInitialiser;
    private static int initialiserDepth;
    private static boolean exited;

    private Fuel() {}

    public static void grant(long allowance) {
        granted = allowance;
        leave(allowance);
        initialiserDepth = 0;
        exited = false;
        if (shared) {
            PAID_BY_HELPERS.set(0);
            grantedToHelpers = allowance;
        }
    }

    /** From now on, other threads may pay too. */
    public static void share() {
        if (!shared) {
            leftWhenShared = counter;
            grantedToHelpers = granted;
            shared = true;
            counter = -UNLIMITED;
        }
    }

    static boolean isShared() {
        return shared;
    }

    private static long left() {
        return shared ? leftWhenShared : counter;
    }

    private static void leave(long units) {
        leftWhenShared = units;
        counter = shared ? -UNLIMITED : units;
    }

    private static boolean isHelper() {
        return shared && Thread.currentThread() != Run.thread;
    }

    public static long used() {
        return granted - (initialiserDepth > 0 ? beforeInitialiser : left()) + PAID_BY_HELPERS.get();
    }

    public static boolean exhausted() {
        return left() < 0 || PAID_BY_HELPERS.get() > granted;
    }

    public static boolean exited() {
        return exited;
    }

    public static void tick() {
        if (--counter < 0) {
            pay(1);
        }
    }

    public static void allocate(int length) {
        if (length > 0 && (counter -= length / ELEMENTS_PER_UNIT) < 0) {
            pay(length / ELEMENTS_PER_UNIT);
        }
    }

    private static void pay(long units) {
        if (isHelper()) {
            Threads.pay(units);
        } else if (!shared || (leftWhenShared -= units) < 0) {
            throw STOP;
        }
    }

    static void chargeHelper(long units) {
        if (PAID_BY_HELPERS.addAndGet(units) > grantedToHelpers) {
            throw STOP;
        }
    }

    /** A static initialiser runs in whichever run first needs its class, so that run must not pay for it. */
    public static void enterInitialiser() {
        if (isHelper()) {
            Threads.helper().initialisers++;
        } else if (initialiserDepth++ == 0) {
            beforeInitialiser = left();
            leave(Math.max(beforeInitialiser, INITIALISER_ALLOWANCE));
            Trace.enterInitialiser();
        }
    }

    public static void leaveInitialiser() {
        if (isHelper()) {
            Threads.helper().initialisers--;
        } else if (initialiserDepth > 0 && --initialiserDepth == 0) {
            leave(exited ? -1 : beforeInitialiser);
            Trace.leaveInitialiser();
        }
    }

    /** Stands in for the end of the JVM, which only a realm's own run is blamed for. */
    public static void exit(Realm realm) {
        if (realm == Run.realm) {
            exited = true;
            drain();
        }
        throw STOP;
    }

    static void drain() {
        leave(-1);
        grantedToHelpers = -1;
    }
}
