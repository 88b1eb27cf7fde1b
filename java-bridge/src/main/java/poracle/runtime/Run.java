package poracle.runtime;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** Brackets one run of a harness or of a test. */
public final class Run {
    public static final long OUT_OF_FUEL = -1;
    public static final long EXITED = -2;
    /** The guard stopped something, and {@link Realm#takeAttempts} says what. */
    public static final long BLOCKED = -3;

    private static final Locale LOCALE = Locale.getDefault();
    private static final TimeZone ZONE = TimeZone.getDefault();
    private static final Properties PROPERTIES = System.getProperties();

    /** Which variant runs in classes that hold several. */
    public static int slot;
    static volatile Realm realm;
    /** The thread of this run or of the last one. */
    static Thread thread;
    private static long number;

    private Run() {}

    /** Starts from the same JVM-wide defaults, whatever the run before did to them. */
    public static void begin(Realm realm, int slot, long allowance) {
        Run.slot = slot;
        number++;
        if (Locale.getDefault() != LOCALE
                || Locale.getDefault(Locale.Category.FORMAT) != LOCALE
                || Locale.getDefault(Locale.Category.DISPLAY) != LOCALE) {
            Locale.setDefault(LOCALE);
        }
        TimeZone.setDefault(ZONE);
        Streams.silence();
        // A realm keeps its own, since a static initialiser may have set one for good.
        if (realm.properties == null) {
            realm.properties = (Properties) PROPERTIES.clone();
        }
        System.setProperties(realm.properties);
        if (realm.belongings != null) {
            realm.belongings.takeOut();
        }
        Thread.interrupted();
        thread = Thread.currentThread();
        thread.setContextClassLoader(realm);
        Trace.discard();
        Fuel.grant(allowance);
        Run.realm = realm;
        if (Fuel.isShared()) {
            Threads.begin(realm);
        }
    }

    /** @return the fuel used, or {@link #BLOCKED}, {@link #EXITED} or {@link #OUT_OF_FUEL} */
    public static long end() {
        Realm ended = realm;
        long result = ended.stopped ? BLOCKED : Fuel.exited() ? EXITED : Fuel.exhausted() ? OUT_OF_FUEL : Fuel.used();
        realm = null;
        if (Fuel.isShared()) {
            Threads.end(ended);
        }
        Fuel.grant(Fuel.UNLIMITED);
        ended.properties = System.getProperties();
        System.setProperties(PROPERTIES);
        if (ended.belongings != null) {
            ended.belongings.putAway();
        }
        return result;
    }

    /** Null between runs. */
    public static Realm running() {
        return realm;
    }

    /** Counts runs. Another thread calls {@link #running} first, to see the latest. */
    public static long number() {
        return number;
    }

    /** Ends the realm's threads and its run at their next payments. From another thread, that may take several calls. */
    public static void abort(Realm aborted) {
        aborted.closed = true;
        if (realm == aborted) {
            Fuel.drain();
        }
    }

    /** Whether static fields hold so much that running out of memory says nothing about the code that is running. */
    public static boolean heapIsHeld() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2) {
            System.gc();
        }
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2;
    }
}
