package poracle.loading;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

import poracle.runtime.Fuel;
import poracle.runtime.Trace;

import java.io.File;
import java.util.function.DoubleFunction;

public class InstrumenterTest {
    /** Has each kind of instruction that gets a hook. */
    public static final class Sample implements DoubleFunction<String> {
        @Override
        public String apply(double x) {
            while (x == 13) {
                Thread.onSpinWait();
            }
            StringBuilder out =
                    new StringBuilder(x < 0 ? "negative" : x >= 0 ? "positive" : "unordered");
            out.append((float) x > 1f).append((long) x <= 1L << 40).append(out.toString().startsWith("neg"));
            switch ((int) x) {
                case 1:
                case 2:
                    return out + "small";
                case 1000:
                    return null;
                default:
                    return out.toString();
            }
        }
    }

    private static final String APPLY = "poracle/loading/InstrumenterTest$Sample.apply(D)Ljava/lang/String;";

    @SuppressWarnings("unchecked")
    private static DoubleFunction<String> load(Instrumenter instrumenter) throws Exception {
        String folder = new File(Sample.class.getProtectionDomain().getCodeSource().getLocation().toURI()).getPath();
        Program program = new Program(new String[] {folder}, new String[0], true);
        ClassLoader loader = new Version(program, null, new String[0], instrumenter).newLoader();
        return (DoubleFunction<String>) loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
    }

    @Test
    public void probesDoNotChangeResults() throws Exception {
        DoubleFunction<String> traced = load(new Instrumenter(true, APPLY));
        for (double x : new double[] {-1, -0.0, 1, 2, 1000, 1e300, Double.NaN, Double.NEGATIVE_INFINITY}) {
            assertEquals(new Sample().apply(x), traced.apply(x));
        }
    }

    @Test
    public void anEndlessLoopRunsOutOfFuel() throws Exception {
        DoubleFunction<String> limited = load(new Instrumenter(false));
        Fuel.grant(1000);
        assertThrows(Fuel.Stop.class, () -> limited.apply(13));
        assertTrue(Fuel.exhausted());
        Fuel.grant(Fuel.UNLIMITED);
    }

    @Test
    public void onlyComparedRunsCountAsCoverageAndAWatchedPlaceIsReported() throws Exception {
        Instrumenter instrumenter = new Instrumenter(true, APPLY);
        instrumenter.watch(APPLY, 0, 7);
        DoubleFunction<String> traced = load(instrumenter);
        traced.apply(1);
        assertArrayEquals(new int[] {7}, Trace.reached(Trace.publish(0, false)));
        assertTrue(instrumenter.coverage().contains("\"entered\":false"));
        traced.apply(1);
        Trace.publish(0, true);
        assertTrue(instrumenter.coverage().contains("\"entered\":true"));
        assertArrayEquals(new int[0], Trace.reached(Trace.publish(0, true)));
    }
}
