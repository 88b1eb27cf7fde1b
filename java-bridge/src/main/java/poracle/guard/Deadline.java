package poracle.guard;

import poracle.runtime.Realm;
import poracle.runtime.Run;
import poracle.runtime.Streams;
import poracle.runtime.Threads;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Ends a worker's run that goes on after a refusal, perhaps waiting for what was refused. The supervisor's watchdog
 * knows nothing of the refusal, and would take that for a patch that does not finish.
 */
final class Deadline {
    private static final int MOST_REFUSALS = 100;
    /** Twice this is well within the watchdog's patience. */
    private static final long POLL_MILLIS = 1500;

    private static long run = -1;
    private static int refusals;
    private static String latest;

    private Deadline() {}

    static synchronized void start(Realm realm, String attempt) {
        if (Run.running() != realm) {
            return;
        }
        if (latest == null) {
            Threads.startService(Deadline::watch);
        }
        refusals = run == Run.number() ? refusals + 1 : 1;
        run = Run.number();
        latest = attempt;
        if (refusals > MOST_REFUSALS) {
            Run.abort(realm);
        }
    }

    /** The run that is going on, if it has met a refusal, or -1. */
    private static synchronized long refusedRun() {
        return Run.running() != null && Run.number() == run ? run : -1;
    }

    private static void watch() {
        while (true) {
            long seen = refusedRun();
            Threads.pause(POLL_MILLIS);
            if (seen >= 0 && refusedRun() == seen) {
                try {
                    String words = "error: it hung after the guard stopped an attempt to " + latest + "\n";
                    Streams.realError().write(words.getBytes(StandardCharsets.UTF_8));
                } catch (IOException e) {
                    // The worker's end is what matters.
                }
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
