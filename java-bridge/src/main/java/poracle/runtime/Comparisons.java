package poracle.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Records the operands of comparisons, so that the search can steer them towards equality.
 *
 * <p>A comparison owns three consecutive probes: less, equal and greater. Its id is the first of them.
 */
public final class Comparisons {
    public static final int LESS = 0;
    public static final int EQUAL = 1;
    public static final int GREATER = 2;
    private static final int LONGEST_TEXT = 256;

    /** The nearest that the operands came to each other. */
    private static final class Site {
        final int id;
        final boolean focused;
        double gapInRun = Double.POSITIVE_INFINITY;
        double gapEver = Double.POSITIVE_INFINITY;
        long input = -1;
        boolean real;
        long left;
        long right;
        String leftText;
        String rightText;

        Site(int id, boolean focused) {
            this.id = id;
            this.focused = focused;
        }
    }

    private static Site[] sites = new Site[1 << 12];
    private static int[][] switchKeys = new int[sites.length][];
    private static final List<Site> CLOSER = new ArrayList<>();
    private static long input;

    private Comparisons() {}

    /** @param focused whether the comparison is in a method that a patch changes */
    public static synchronized int reserve(boolean focused) {
        int id = reserveProbes(3);
        Arrays.fill(sites, id, id + 3, new Site(id, focused));
        return id;
    }

    /** Reserves a probe for each of a switch's sorted keys, and a last one for its default. */
    public static synchronized int reserveSwitch(int[] keys) {
        int id = reserveProbes(keys.length + 1);
        switchKeys[id] = keys;
        return id;
    }

    private static int reserveProbes(int count) {
        int id = Trace.reserve(count);
        if (id + count > sites.length) {
            sites = Arrays.copyOf(sites, 2 * (id + count));
            switchKeys = Arrays.copyOf(switchKeys, sites.length);
        }
        return id;
    }

    public static void ints(int left, int right, int id) {
        Trace.hit(id + (left < right ? LESS : left == right ? EQUAL : GREATER));
        note(sites[id], Math.abs((double) left - right), left, right);
    }

    public static void againstZero(int value, int id) {
        ints(value, 0, id);
    }

    /** Stands in for {@code lcmp}. */
    public static int longs(long left, long right, int id) {
        int order = Long.compare(left, right);
        Trace.hit(id + EQUAL + order);
        long distance = order < 0 ? right - left : left - right;
        note(sites[id], distance < 0 ? Math.abs((double) left - right) : distance, left, right);
        return order;
    }

    /** Stands in for {@code dcmpl} and {@code dcmpg}, which differ in their result for NaN. */
    public static int doubles(double left, double right, int unordered, int id) {
        int order = left < right ? -1 : left == right ? 0 : left > right ? 1 : unordered;
        Trace.hit(id + EQUAL + order);
        Site site = sites[id];
        site.real = true;
        note(site, Math.abs(left - right), Double.doubleToRawLongBits(left), Double.doubleToRawLongBits(right));
        return order;
    }

    public static int floats(float left, float right, int unordered, int id) {
        return doubles(left, right, unordered, id);
    }

    public static void references(Object left, Object right, int id) {
        Trace.hit(id + (left == right ? EQUAL : GREATER));
    }

    public static void againstNull(Object value, int id) {
        references(value, null, id);
    }

    public static void select(int value, int id) {
        int[] keys = switchKeys[id];
        int index = Arrays.binarySearch(keys, value);
        Trace.hit(id + (index < 0 ? keys.length : index));
    }

    /** Called before {@code equals}, {@code startsWith} and their like. */
    public static void texts(Object left, Object right, int id) {
        if (!(left instanceof String && right instanceof String)) {
            return;
        }
        String a = (String) left;
        String b = (String) right;
        if (a.length() > LONGEST_TEXT || b.length() > LONGEST_TEXT) {
            return;
        }
        int gap = Math.abs(a.length() - b.length());
        for (int i = Math.min(a.length(), b.length()) - 1; i >= 0; i--) {
            gap += a.charAt(i) == b.charAt(i) ? 0 : 1;
        }
        Trace.hit(id + (gap == 0 ? EQUAL : GREATER));
        Site site = sites[id];
        if (gap < site.gapInRun) {
            site.gapInRun = gap;
            site.leftText = a;
            site.rightText = b;
        }
    }

    private static void note(Site site, double gap, long left, long right) {
        if (gap < site.gapInRun) {
            site.gapInRun = gap;
            site.left = left;
            site.right = right;
        }
    }

    static void publish(int probe) {
        Site site = probe < sites.length ? sites[probe] : null;
        if (site == null || site.gapInRun == Double.POSITIVE_INFINITY) {
            return;
        }
        site.input = input;
        if (site.gapInRun < site.gapEver) {
            site.gapEver = site.gapInRun;
            CLOSER.add(site);
        }
        site.gapInRun = Double.POSITIVE_INFINITY;
    }

    static void discard(int probe) {
        if (probe < sites.length && sites[probe] != null) {
            sites[probe].gapInRun = Double.POSITIVE_INFINITY;
            sites[probe].input = -1;
        }
    }

    /**
     * Ends an input.
     *
     * @return null, or for each comparison that came closer than ever: its id, whether it is focused, and whether the
     *     operands have now been equal
     */
    public static int[] endInput() {
        input++;
        if (CLOSER.isEmpty()) {
            return null;
        }
        int[] rows = new int[3 * CLOSER.size()];
        int next = 0;
        for (Site site : CLOSER) {
            rows[next++] = site.id;
            rows[next++] = site.focused ? 1 : 0;
            rows[next++] = site.gapEver == 0 ? 1 : 0;
        }
        CLOSER.clear();
        return rows;
    }

    /** The nearest operands in the input that ended last, as a primitive or string array; null if it passed by. */
    public static Object operands(int id) {
        Site site = sites[id];
        if (site.input != input - 1) {
            return null;
        }
        if (site.leftText != null) {
            return new String[] {site.leftText, site.rightText};
        }
        if (site.real) {
            return new double[] {Double.longBitsToDouble(site.left), Double.longBitsToDouble(site.right)};
        }
        return new long[] {site.left, site.right};
    }
}
