package driver;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the original once for each input and, if there is an obligation, each patch that is still standing. */
final class Campaign {
    private static final int FAR_LONGER = 100;

    private final Harness<Object> original;
    private final List<Variant> variants;
    private final List<Variant> standing = new ArrayList<>();
    private final Watchdog watchdog = new Watchdog();
    private final long deadline;
    private long inputs;

    Campaign(Compilation compilation) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path entry : Settings.classpath()) {
            urls.add(entry.toUri().toURL());
        }
        URLClassLoader subject = new URLClassLoader(urls.toArray(new URL[0]), null);
        original = new VersionLoader(subject, Map.of(), true).harness();
        variants = compilation.await();
        for (Variant variant : variants) {
            if (variant.classes == null) {
                variant.decide("invalid", 0);
            } else {
                variant.harness = new VersionLoader(subject, variant.classes, Settings.INSTRUMENT_PATCHES).harness();
                standing.add(variant);
            }
        }
        watchdog.start();
        deadline = System.nanoTime() + (long) (Settings.BUDGET_SECONDS * 1e9);
    }

    /** Returns whether there is more to do. */
    boolean tryInput(FuzzedDataProvider data) {
        Object input = original.draw(data);
        inputs++;
        long started = System.nanoTime();
        watchdog.allow(Watchdog.LEAST_NANOS);
        Object obligation = obligation(input);
        if (obligation != null) {
            watchdog.allow(Math.max(Watchdog.LEAST_NANOS, FAR_LONGER * (System.nanoTime() - started)));
            for (int i = standing.size() - 1; i >= 0; i--) {
                if (!meets(standing.get(i), input, obligation)) {
                    standing.remove(i).decide("rejected", inputs);
                }
            }
        }
        return !standing.isEmpty() && inputs < Settings.RUNS && started - deadline < 0;
    }

    private Object obligation(Object input) {
        try {
            Object output = watchdog.output(original, input);
            return original.holds(input, output) ? output : null;
        } catch (Exception | ThreadDeath | VirtualMachineError unfinished) {
            return null;
        }
    }

    /** A linkage error is a fault of this driver and no witness, so it ends the process. */
    private boolean meets(Variant variant, Object input, Object obligation) {
        try {
            return Outputs.agree(obligation, watchdog.output(variant.harness, input), original.absoluteTolerance());
        } catch (Exception | ThreadDeath | VirtualMachineError unfinished) {
            return false;
        }
    }

    void writeResults() throws IOException {
        List<String> rows = new ArrayList<>();
        for (Variant variant : standing) {
            variant.decide("survived", inputs);
        }
        for (Variant variant : variants) {
            rows.add(variant.row());
        }
        Files.write(Settings.RESULTS, rows);
    }
}
