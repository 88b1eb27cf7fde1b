"""When an event's time is found just short of its root, the search for the next event starts without a bracket.

Unexpected exception: a switching function with two roots, many tolerances apart, must give two events in two steps,
whichever side of the first root the solver lands on. The Brent solver that locates them must still find a root, inside
its interval, wherever it does now with iterations to spare, and whole integrations whose events are right must stay so.
"""

from families.integrators import recurring_harness, swinging_harness
from families.ode import DIRECTIONS, trip_helper
from families.roots import LENGTHS, POINTS, SCALES, SHAPES, curve_helper, fault
from poracle_py import Java, assume, attempt, doubles, expect, harness, java_helper, one_of, preserve_if, threw, tuples

CURVE = curve_helper()
TRIP = trip_helper(actions_are_ints=True)
CLOSE_EVENTS = java_helper("""
import org.apache.commons.math.ode.events.*;
import org.apache.commons.math.ode.sampling.*;

public class CloseEvents implements EventHandler {
    private final double first, second, sign;
    /** The least distance from the first root at which the switching function was asked. */
    public double nearest = Double.POSITIVE_INFINITY;

    public CloseEvents(double first, double second, double sign) {
        this.first = first;
        this.second = second;
        this.sign = sign;
    }

    public double g(double t, double[] y) {
        nearest = Math.min(nearest, Math.abs(t - first));
        return sign * (t - first) * (second - t);
    }

    public int eventOccurred(double t, double[] y, boolean increasing) { return CONTINUE; }
    public void resetState(double t, double[] y) {}

    /** The time of the event in each of two steps, or NaN where there is none. */
    public double[] locate(double start, double middle, double end, double tolerance) throws Exception {
        EventState state = new EventState(this, 3 * Math.abs(second - first), tolerance, 100);
        state.reinitializeBegin(start, new double[0]);
        AbstractStepInterpolator step = new DummyStepInterpolator(new double[0], end > start);
        step.storeTime(start);
        double[] times = {middle, end};
        for (int i = 0; i < 2; i++) {
            step.shift();
            step.storeTime(times[i]);
            times[i] = state.evaluateStep(step) ? state.getEventTime() : Double.NaN;
            state.stepAccepted(times[i], new double[0]);
        }
        return times;
    }
}
""")


recurring_events_are_preserved = recurring_harness(TRIP)
zeros_of_sine_and_cosine_are_scheduled_in_order = swinging_harness(TRIP)


@harness(
    first=doubles(-200, 200),
    gap=doubles(1, 100),
    signs=tuples(DIRECTIONS, DIRECTIONS),
    shares=tuples(doubles(0.1, 0.9), doubles(0.1, 0.9), doubles(0.1, 0.9)),
    precision=doubles(1e-4, 0.02),
    examples=[(90.0, 45.0, (1, 1), (0.5, 0.5, 0.4), 0.1 / 45)],
)
def close_events_are_both_found(
    java: Java, first: float, gap: float, signs: tuple[int, int], shares: tuple[float, float, float], precision: float
) -> None:
    tolerance, gap = precision * gap, signs[0] * gap
    second = first + gap
    events = java[CLOSE_EVENTS](first, second, signs[1])
    times = attempt(
        events.locate, first - shares[0] * gap, first + shares[1] * gap, second + shares[2] * gap, tolerance
    )
    # A step that starts exactly on a root finds that root again and stops looking, which is not this bug.
    assume(events.nearest > 1e-12)
    found = not threw(times) and abs(times[0] - first) <= 2 * tolerance and abs(times[1] - second) <= 2 * tolerance
    preserve_if(found, found)
    expect(found, lambda: f"the events are at {first} and {second}, not {times}")


@harness(shape=tuples(SHAPES, POINTS, SCALES), left=LENGTHS, right=LENGTHS, accuracy=one_of(1e-6, 1e-10, 0.1, 1e-3))
def solver_is_preserved(
    java: Java, shape: tuple[str, float, float], left: float, right: float, accuracy: float
) -> None:
    curve, solver = java[CURVE](*shape), java["org.apache.commons.math.analysis.solvers.BrentSolver"]()
    solver.setAbsoluteAccuracy(accuracy)
    low, high = shape[1] - left, shape[1] + right
    problem = fault(curve, attempt(solver.solve, curve, low, high), low, high, accuracy)
    preserve_if(not problem and curve.evaluations <= 50, problem)
