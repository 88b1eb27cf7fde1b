package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import org.apache.commons.math.distribution.FDistributionImpl;

/** The twin of Math95.py. */
public final class Math95 implements Harness<double[]> {
    public double[] draw(FuzzedDataProvider data) {
        return new double[] {
            data.consumeRegularDouble(0.1, 1000), data.consumeRegularDouble(0.1, 1000), data.consumeRegularDouble(0, 5)
        };
    }

    public Object output(double[] input) throws Exception {
        FDistributionImpl distribution = new FDistributionImpl(input[0], input[1]);
        return distribution.inverseCumulativeProbability(distribution.cumulativeProbability(input[2]));
    }

    public double absoluteTolerance() {
        return 1e-5;
    }
}
