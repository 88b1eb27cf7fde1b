"""When one event fires, the other handlers are left behind and are then asked about times that have passed.

Unexpected exception: the failing test's handlers refuse a time before the end of the latest step that was handled.
Besides that, a fix must fire each event once, in order and on time, apply its action, and hand over every step, as the
Javadoc of EventHandler says. The exact solutions are known. Events never coincide, as their order would then be open.
"""

import math
from typing import Any

from families.ode import (
    ACTIONS,
    ADAPTIVE,
    DIRECTIONS,
    METHODS,
    Event,
    avoids_step_ends,
    set_alarms,
    steady_integrator,
    travel_fault,
    trip_helper,
)
from poracle_py import Java, assume, doubles, expect, harness, lists, one_of, preserve_if, tuples

LIBRARY = "org.apache.commons.math3"
TRIP = trip_helper(LIBRARY)
INTERVALS = one_of(0.1, 0.5, doubles(0.05, 1))
QUARTER = math.pi / 2


def check(trip: Any, method: str, problem: str) -> None:
    preserve_if(not problem, problem)
    # Just after a reset, the fixed-step methods interpolate from the old state, which is not this bug.
    expect(not problem or method not in ADAPTIVE, problem)
    expect(trip.beforeStep < 1e-6, f"a switching function is asked about {trip.beforeStep} before a handled step's end")


@harness(
    method=METHODS,
    step=doubles(0.3, 4),
    start=one_of(0.0, doubles(-20, 20)),
    span=tuples(DIRECTIONS, doubles(2, 12)),
    interval=INTERVALS,
    shares=lists(tuples(doubles(0.01, 0.99), DIRECTIONS, ACTIONS), max_size=4),
)
def timed_events_are_scheduled_in_order(
    java: Java,
    method: str,
    step: float,
    start: float,
    span: tuple[int, float],
    interval: float,
    shares: list[tuple[float, int, str]],
) -> None:
    length = span[0] * span[1]
    assume(step < abs(length))  # A fixed first step that is too long overshoots the end, which is not this bug.
    alarms = [(start + length * share, slope, action) for share, slope, action in shares]
    assume(avoids_step_ends([start, start + length, *(time for time, _, _ in alarms)], step))
    trip = java[TRIP](steady_integrator(java, method, step, LIBRARY), java.array("double", [[0.0]]), 1.0)
    check(trip, method, travel_fault(java, trip, start, [0.0], start + length, set_alarms(trip, alarms, interval)))


@harness(
    method=one_of(*ADAPTIVE),
    start=doubles(-2, 10),
    end=doubles(-2, 10),
    interval=one_of(0.01, INTERVALS),
    actions=tuples(ACTIONS, ACTIONS),
    examples=[("DormandPrince853", 0.5, 10.0, 0.01, ("RESET_STATE", "RESET_STATE"))],
)
def zeros_of_sine_and_cosine_are_scheduled_in_order(
    java: Java, method: str, start: float, end: float, interval: float, actions: tuple[str, str]
) -> None:
    assume(abs(end - start) > 0.1 and all(abs(math.remainder(time, QUARTER)) > 1e-3 for time in (start, end)))
    integrator = java[f"{LIBRARY}.ode.nonstiff.{method}Integrator"](1e-6, 1.0, 1e-9, 0.0)
    trip = java[TRIP](integrator, java.array("double", [[0, 0, 0], [0, 0, 1], [0, -1, 0]]), 1.0)
    for handler, action in enumerate(actions):
        trip.watch(handler, handler + 1, 0.0, 1.0, action, interval, 1e-7)
    quarters = range(math.ceil(min(start, end) / QUARTER), math.ceil(max(start, end) / QUARTER))
    due = [Event(n % 2, n * QUARTER, 1 if n % 4 in (0, 3) else -1, actions[n % 2]) for n in quarters]
    check(trip, method, travel_fault(java, trip, start, [0.0, math.sin(start), math.cos(start)], end, due, slack=1e-4))
