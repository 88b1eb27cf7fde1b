package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import org.apache.commons.math.stat.regression.SimpleRegression;

/** The twin of Math105.py. */
public final class Math105 implements Harness<double[][]> {
    public double[][] draw(FuzzedDataProvider data) {
        double[][] points = new double[data.consumeInt(2, 6)][];
        for (int i = 0; i < points.length; i++) {
            points[i] = new double[] {data.consumeRegularDouble(-200, 200), data.consumeRegularDouble(-200, 200)};
        }
        return points;
    }

    public Object output(double[][] points) {
        SimpleRegression regression = new SimpleRegression();
        for (double[] point : points) {
            regression.addData(point[0], point[1]);
        }
        return new double[] {regression.getSlope(), regression.getIntercept()};
    }

    public double absoluteTolerance() {
        return 1e-6;
    }
}
