package lesson;

public final class Shares {
    private Shares() {}

    /**
     * Splits an amount in proportion to weights, so that the shares add up to the amount. Each share is its exact part
     * rounded down or up. The cents that rounding down leaves over go, one each, to the first shares that were rounded.
     *
     * @param cents from 0 to 1,000,000
     * @param weights each from 0 to 1,000
     * @throws IllegalArgumentException if no weight is above zero
     */
    public static int[] split(int cents, int[] weights) {
        int total = 0;
        for (int weight : weights) {
            total += weight;
        }
        if (total == 0) {
            throw new IllegalArgumentException("no weight");
        }
        int[] shares = new int[weights.length];
        int left = cents;
        for (int i = 0; i < weights.length; i++) {
            shares[i] = cents * weights[i] / total;
            left -= shares[i];
        }
        for (int i = 0; i < weights.length; i++) {
            if (left > 0 && cents * weights[i] % total != 0) {
                shares[i] += 1;
            }
        }
        return shares;
    }
}
