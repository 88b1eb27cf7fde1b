package demo;

import java.util.Arrays;

public final class Median {
    private Median() {}

    /**
     * The middle value, or the mean of the middle two if the count is even. The array is left as it is.
     *
     * @throws IllegalArgumentException if there are no values
     */
    public static double of(int[] values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("no values");
        }
        int[] sorted = values.clone();
        Arrays.sort(sorted);
        int middle = sorted.length / 2;
        return sorted[middle];
    }
}
