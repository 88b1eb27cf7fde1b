package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import org.apache.commons.math.linear.EigenDecompositionImpl;

/** The twin of Math80.py. An input is the main and the secondary diagonal. */
public final class Math80 implements Harness<double[][]> {
    public double[][] draw(FuzzedDataProvider data) {
        int size = data.consumeInt(4, 8);
        return new double[][] {entries(data, size), entries(data, size - 1)};
    }

    private static double[] entries(FuzzedDataProvider data, int count) {
        double[] entries = new double[count];
        for (int i = 0; i < count; i++) {
            entries[i] = Math.pow(10, data.consumeRegularDouble(0, 4));
        }
        return entries;
    }

    public Object output(double[][] matrix) {
        // A patch may write to its arguments, and the next one must not see that.
        return new EigenDecompositionImpl(matrix[0].clone(), matrix[1].clone(), Double.MIN_NORMAL).getRealEigenvalues();
    }

    public boolean holds(double[][] matrix, Object output) {
        double[] values = (double[]) output;
        double norm = Math.sqrt(squares(matrix[0]) + 2 * squares(matrix[1]));
        return Math.abs(sum(values) - sum(matrix[0])) < 1e-12 * norm
                && Math.abs(Math.sqrt(squares(values)) - norm) < 1e-12 * norm;
    }

    private static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    private static double squares(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value * value;
        }
        return sum;
    }

    public double absoluteTolerance() {
        return 1e-3;
    }
}
