package poracle.runtime;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the probes that one run passes, and turns the counts into the fuzzer's features when the run ends. */
public final class Trace {
    private static final int FEATURE_COUNT = 1 << 15;
    private static final int SALT_STRIDE = 40_503;

    /** The fuzzer reads and clears this memory in place. */
    public static final ByteBuffer FEATURES = ByteBuffer.allocateDirect(FEATURE_COUNT);

    private static int size;
    private static int[] counts = new int[1 << 12];
    private static int[] touched = new int[counts.length];
    private static int touchedCount;
    private static int touchedBeforeInitialiser;

    private static final BitSet COVERED = new BitSet();
    private static final BitSet ENTERED = new BitSet();
    private static final BitSet WATCHED = new BitSet();
    /** What an initialiser ran shapes static state, so it counts as reached by every later run. */
    private static final BitSet ALWAYS_REACHED = new BitSet();

    private static final BitSet REACHED = new BitSet();
    private static final Map<BitSet, Integer> REACH_IDS = new HashMap<>();
    private static final List<BitSet> REACHES = new ArrayList<>();
    private static int[] watchIndex = new int[0];

    private Trace() {}

    /** Reserves consecutive probes and returns the first. */
    public static synchronized int reserve(int count) {
        int first = size;
        size += count;
        if (size > counts.length) {
            counts = Arrays.copyOf(counts, 2 * size);
            touched = Arrays.copyOf(touched, 2 * size);
        }
        return first;
    }

    public static void hit(int probe) {
        // The bound matters only when the subject's own threads race here.
        if (counts[probe]++ == 0 && touchedCount < touched.length) {
            touched[touchedCount++] = probe;
        }
    }

    /** Makes {@code probe} part of what {@link #publish} reports, under the number {@code index}. */
    public static void watch(int probe, int index) {
        if (probe >= watchIndex.length) {
            watchIndex = Arrays.copyOf(watchIndex, counts.length);
        }
        watchIndex[probe] = index;
        WATCHED.set(probe);
    }

    /** For a place that cannot be watched. */
    public static void reachAlways(int index) {
        ALWAYS_REACHED.set(index);
    }

    /** Whether the probe was passed in a run that was compared. */
    public static boolean covered(int probe) {
        return COVERED.get(probe);
    }

    /** Whether the probe was passed in any published run. */
    public static boolean entered(int probe) {
        return ENTERED.get(probe);
    }

    /** The indexes of the watched probes behind an id that {@link #publish} returned. */
    public static int[] reached(int reachId) {
        return REACHES.get(reachId).stream().toArray();
    }

    static void enterInitialiser() {
        touchedBeforeInitialiser = touchedCount;
    }

    static void leaveInitialiser() {
        for (int i = touchedBeforeInitialiser; i < touchedCount; i++) {
            int probe = touched[i];
            COVERED.set(probe);
            if (WATCHED.get(probe)) {
                ALWAYS_REACHED.set(watchIndex[probe]);
            }
        }
    }

    /**
     * Ends a run of the search.
     *
     * @param salt keeps apart the features of runs that should each be explored, such as two harnesses'
     * @return an id for the set of watched probes that the run reached
     */
    public static int publish(int salt, boolean compared) {
        REACHED.clear();
        REACHED.or(ALWAYS_REACHED);
        for (int i = 0; i < touchedCount; i++) {
            int probe = touched[i];
            int count = counts[probe];
            FEATURES.put((probe + salt * SALT_STRIDE) & (FEATURE_COUNT - 1), (byte) (count >>> 8 == 0 ? count : 255));
            ENTERED.set(probe);
            if (compared) {
                COVERED.set(probe);
            }
            if (WATCHED.get(probe)) {
                REACHED.set(watchIndex[probe]);
            }
            Comparisons.publish(probe);
            counts[probe] = 0;
        }
        touchedCount = 0;
        Integer id = REACH_IDS.get(REACHED);
        if (id == null) {
            id = REACHES.size();
            BitSet copy = (BitSet) REACHED.clone();
            REACHES.add(copy);
            REACH_IDS.put(copy, id);
        }
        return id;
    }

    /** Forgets what ran since the last {@link #publish}. */
    public static void discard() {
        for (int i = 0; i < touchedCount; i++) {
            counts[touched[i]] = 0;
            Comparisons.discard(touched[i]);
        }
        touchedCount = 0;
    }
}
