"""Integrates a linear differential equation with events, and checks the integrator against the exact solution."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from poracle_py import Java, attempt, java_helper, one_of, threw

FIXED_STEP = ("ClassicalRungeKutta", "Gill", "ThreeEighthes")
ADAPTIVE = ("DormandPrince853", "DormandPrince54", "HighamHall54")
METHODS = one_of(*ADAPTIVE, *FIXED_STEP)
ACTIONS = one_of("RESET_STATE", "CONTINUE", "RESET_DERIVATIVES", "STOP")
DIRECTIONS = one_of(1, -1)

# The interfaces changed between releases, so the class has every release's methods.
TRIP = """
import java.util.*;
import LIBRARY.ode.*;
import LIBRARY.ode.events.EventHandler;
import LIBRARY.ode.sampling.*;

/** y' = matrix * y, plus a speed in y[0]. A state reset adds 1 to y[0], and a derivatives reset adds 1 to the speed. */
public class Trip implements FirstOrderDifferentialEquations, StepHandler {
    private final FirstOrderIntegrator integrator;
    private final double[][] matrix;
    private final List<double[]> events = new ArrayList<double[]>();
    private double speed, direction, handled, fired, rounding;
    private boolean finished;
    /** The first broken promise about the order of calls. */
    public String disorder = "";
    /** How far before the latest event, and before the end of the latest step, a switching function was asked. */
    public double beforeEvent, beforeStep;
    public int evaluations;
    public double earliest = Double.POSITIVE_INFINITY, latest = Double.NEGATIVE_INFINITY;

    public Trip(FirstOrderIntegrator integrator, double[][] matrix, double speed) {
        this.integrator = integrator;
        this.matrix = matrix;
        this.speed = speed;
        integrator.addStepHandler(this);
    }

    /** The time at which the integration stopped, then the state. */
    public double[] run(double start, double[] state, double end) throws Exception {
        direction = Math.signum(end - start);
        handled = fired = start;
        rounding = 1e-9 + 4 * Math.ulp(Math.abs(start) + Math.abs(end));
        double[] y = new double[state.length], outcome = new double[state.length + 1];
        outcome[0] = integrator.integrate(this, start, state, end, y);
        System.arraycopy(y, 0, outcome, 1, y.length);
        require(finished && Math.abs(handled - outcome[0]) <= rounding, "the last step is announced as the last");
        return outcome;
    }

    /** For each event: its handler's number, its time, 1 if increasing or else -1, and y[0]. */
    public double[][] events() { return events.toArray(new double[0][]); }

    private void require(boolean kept, String promise) { if (!kept && disorder.isEmpty()) disorder = promise; }

    public int getDimension() { return matrix.length; }
    public boolean requiresDenseOutput() { return false; }
    public void reset() {}
    public void init(double start, double[] y, double end) {}

    public void computeDerivatives(double t, double[] y, double[] slope) {
        evaluations++;
        earliest = Math.min(earliest, t);
        latest = Math.max(latest, t);
        for (int i = 0; i < y.length; i++) {
            slope[i] = i == 0 ? speed : 0;
            for (int j = 0; j < y.length; j++) slope[i] += matrix[i][j] * y[j];
        }
    }

    public void handleStep(StepInterpolator step, boolean last) {
        require(!finished, "no step follows the last");
        require(Math.abs(step.getPreviousTime() - handled) <= rounding, "each step starts where the last one ended");
        handled = step.getCurrentTime();
        finished = last;
    }

    /** Watches sign * (t - time), or y[component] if the component is not negative. */
    public void watch(int number, int component, double time, double sign, String action, double interval,
                      double accuracy) {
        watch(number, component, time, sign, action, interval, accuracy, 0);
    }

    /** With a period, the alarm goes off again that often, with slopes of alternating sign. */
    public void watch(final int number, final int component, final double time, final double sign,
                      final String action, double interval, double accuracy, final double period) {
        integrator.addEventHandler(new EventHandler() {
            public void init(double start, double[] y, double end) {}

            public double g(double t, double[] y) {
                beforeEvent = Math.max(beforeEvent, direction * (fired - t));
                beforeStep = Math.max(beforeStep, direction * (handled - t));
                if (component >= 0) return y[component];
                return sign * (period > 0 ? StrictMath.sin(Math.PI * (t - time) / period) : t - time);
            }

            public ACTION_TYPE eventOccurred(double t, double[] y, boolean increasing) {
                events.add(new double[] {number, t, increasing ? 1 : -1, y[0]});
                fired = t;
                if (action.equals("STOP")) return ACTION_OWNER.STOP;
                if (action.equals("CONTINUE")) return ACTION_OWNER.CONTINUE;
                if (action.equals("RESET_STATE")) return ACTION_OWNER.RESET_STATE;
                speed += 1;
                return ACTION_OWNER.RESET_DERIVATIVES;
            }

            public void resetState(double t, double[] y) {
                require(Math.abs(t - handled) <= rounding, "the state is reset after the step up to it is handled");
                y[0] += 1;
            }
        }, interval, accuracy, 1000);
    }
}
"""


@dataclass(frozen=True)
class Event:
    """An event that is due: the number of its handler, and the sign of the switching function's slope."""

    handler: int
    time: float
    slope: int
    action: str


def trip_helper(library: str = "org.apache.commons.math", *, actions_are_ints: bool = False) -> Any:
    kind, owner = ("int", "EventHandler") if actions_are_ints else ("EventHandler.Action",) * 2
    return java_helper(TRIP.replace("LIBRARY", library).replace("ACTION_TYPE", kind).replace("ACTION_OWNER", owner))


def steady_integrator(java: Java, method: str, step: float, library: str = "org.apache.commons.math") -> Any:
    """An integrator that takes steps of this size for as long as they are accurate enough."""
    kind = java[f"{library}.ode.nonstiff.{method}Integrator"]
    if method in FIXED_STEP:
        return kind(step)
    integrator = kind(step * 1e-4, step, 1e-10, 1e-10)
    integrator.setInitialStepSize(step)
    return integrator


def avoids_step_ends(times: Sequence[float], step: float) -> bool:
    """Whether no two times are a whole number of steps apart. Events that coincide with a step's end are delicate."""
    return all(abs(math.remainder(a - b, step)) > 1e-4 for a, b in combinations(times, 2))


def set_alarms(trip: Any, alarms: Sequence[tuple[float, int, str]], interval: float) -> list[Event]:
    """Adds a handler for each time, slope and action."""
    for number, (time, slope, action) in enumerate(alarms):
        trip.watch(number, -1, time, slope, action, interval, 1e-9)
    return [Event(number, *alarm) for number, alarm in enumerate(alarms)]


def travel_fault(
    java: Java,
    trip: Any,
    start: float,
    end: float,
    due: Sequence[Event],
    others: Callable[[float], Sequence[float]] = lambda _: (),
    slack: float = 1e-6,
) -> str:
    """Runs a trip whose y[0] starts at 0 with a speed of 1, and says what went wrong, if anything.

    `others` gives the exact values of the other components at a time.
    """
    outcome = attempt(trip.run, start, java.array("double", [0.0, *others(start)]), end)
    if threw(outcome):
        return f"throws {outcome.getClass().getName()}"
    now, position, speed, expected = start, 0.0, 1, []
    for event in sorted(due, key=lambda event: abs(event.time - start)):
        now, position = event.time, position + speed * (event.time - now)
        expected.append([event.handler, event.time, event.slope, position])
        position += event.action == "RESET_STATE"
        speed += event.action == "RESET_DERIVATIVES"
        if event.action == "STOP":
            end = now
            break
    seen = [list(event[:]) for event in trip.events()]
    if len(seen) != len(expected) or not all(agree(a, b, slack) for a, b in zip(seen, expected, strict=True)):
        return f"the events (handler, time, slope, y[0]) are {seen}, not {expected}"
    arrival = [end, position + speed * (end - now), *others(end)]
    if not agree(outcome[:], arrival, slack):
        return f"the final time and state are {list(outcome[:])}, not {arrival}"
    return str(trip.disorder)


def growth_trip(java: Java, helper: Any, integrator: Any, rates: Sequence[float]) -> Any:
    """Each component grows exponentially, at its own rate."""
    size = range(len(rates))
    return java[helper](integrator, java.array("double", [[rates[i] * (i == j) for j in size] for i in size]), 0.0)


def growth_fault(
    java: Java, trip: Any, rates: Sequence[float], start: float, end: float, time_slack: float, slack: float
) -> str:
    """Runs a growth trip from a state of ones, and says what went wrong, if anything."""
    outcome = attempt(trip.run, start, java.array("double", [1.0] * len(rates)), end)
    if threw(outcome):
        return f"throws {outcome.getClass().getName()}"
    time, *state = outcome[:]
    if not abs(time - end) <= time_slack:
        return f"stops at {time}, not {end}"
    exact = [math.exp(rate * (time - start)) for rate in rates]
    if not agree(state, exact, slack * max(1, *exact)):
        return f"the final state is {state}, not {exact}"
    return str(trip.disorder)


def agree(values: Sequence[float], exact: Sequence[float], slack: float) -> bool:
    return all(abs(a - b) <= slack for a, b in zip(values, exact, strict=True))
