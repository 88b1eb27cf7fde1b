package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import java.util.Arrays;
import java.util.List;
import org.jfree.data.xy.XYSeries;

/** The twin of Chart5.py. An input is the two flags and the points. */
public final class Chart5 implements Harness<List<Object>> {
    public List<Object> draw(FuzzedDataProvider data) {
        boolean sort = data.consumeBoolean();
        boolean duplicates = data.consumeBoolean();
        double[][] points = new double[data.consumeInt(0, 7)][];
        for (int i = 0; i < points.length; i++) {
            points[i] = new double[] {data.consumeInt(0, 9), data.consumeRegularDouble(-10, 10)};
        }
        return List.of(sort, duplicates, points);
    }

    public Object output(List<Object> input) {
        XYSeries series = new XYSeries("Series", (Boolean) input.get(0), (Boolean) input.get(1));
        for (double[] point : (double[][]) input.get(2)) {
            series.addOrUpdate(point[0], point[1]);
        }
        double[][] items = series.toArray();
        double[] both = Arrays.copyOf(items[0], 2 * items[0].length);
        System.arraycopy(items[1], 0, both, items[0].length, items[1].length);
        return both;
    }
}
