package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import org.apache.commons.math.analysis.polynomials.PolynomialFunction;
import org.apache.commons.math.analysis.solvers.BrentSolver;

/** The twin of Math73.py. An input is the root, the ends of the interval and the guess. */
public final class Math73 implements Harness<double[]> {
    public double[] draw(FuzzedDataProvider data) {
        return new double[] {data.consumeRegularDouble(-10, 10), tenths(data), tenths(data), tenths(data)};
    }

    private static double tenths(FuzzedDataProvider data) {
        return data.consumeInt(-100, 100) / 10.0;
    }

    public Object output(double[] input) throws Exception {
        double root = input[0];
        PolynomialFunction cubic = new PolynomialFunction(new double[] {-root * root * root - root, 1, 0, 1});
        try {
            return new BrentSolver().solve(cubic, input[1], input[2], input[3]);
        } catch (IllegalArgumentException refusal) {
            return "refused";
        }
    }

    public boolean holds(double[] input, Object output) {
        return input[1] < input[0] && input[0] < input[2];
    }

    public double absoluteTolerance() {
        return 1e-5;
    }
}
