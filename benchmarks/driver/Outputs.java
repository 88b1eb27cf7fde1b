package driver;

import java.util.Objects;

/** Compares outputs as preserve_if does. */
final class Outputs {
    private static final double RELATIVE_TOLERANCE = 1e-9;

    static boolean agree(Object original, Object patched, double tolerance) {
        if (original instanceof Double && patched instanceof Double) {
            return close((Double) original, (Double) patched, tolerance);
        }
        if (original instanceof double[] && patched instanceof double[]) {
            double[] left = (double[]) original;
            double[] right = (double[]) patched;
            boolean same = left.length == right.length;
            for (int i = 0; same && i < left.length; i++) {
                same = close(left[i], right[i], tolerance);
            }
            return same;
        }
        return Objects.equals(original, patched);
    }

    private static boolean close(double a, double b, double tolerance) {
        if (!Double.isFinite(a) || !Double.isFinite(b)) {
            return Double.compare(a, b) == 0;
        }
        return Math.abs(a - b) <= Math.max(tolerance, RELATIVE_TOLERANCE * Math.max(Math.abs(a), Math.abs(b)));
    }
}
