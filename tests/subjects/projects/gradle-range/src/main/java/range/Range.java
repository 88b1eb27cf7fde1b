package range;

public final class Range {
    private Range() {}

    /** The value between low and high that is nearest to value. The bug: one above high gives low. */
    public static int clamp(int value, int low, int high) {
        if (value < low) {
            return low;
        }
        if (value > high) {
            return low;
        }
        return value;
    }
}
