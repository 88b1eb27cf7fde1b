"""When one event fires, the other handlers are left behind and are then asked about times that have passed.

Unexpected exception: the failing test's handlers refuse a time before the end of the latest step that was handled.
Besides that, a fix must fire each event once, in order and on time, apply its action, and hand over every step, as the
Javadoc of EventHandler says. The exact solutions are known. Events never coincide, as their order would then be open.
"""

from typing import Any

from families.integrators import INTERVALS, limits_harness, recurring_harness, swinging_harness
from families.ode import (
    ACTIONS,
    ADAPTIVE,
    DIRECTIONS,
    METHODS,
    avoids_step_ends,
    set_alarms,
    steady_integrator,
    travel_fault,
    trip_helper,
)
from poracle_py import Java, assume, doubles, expect, harness, lists, one_of, preserve_if, tuples

LIBRARY = "org.apache.commons.math3"
TRIP = trip_helper(LIBRARY)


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
    check(trip, method, travel_fault(java, trip, start, start + length, set_alarms(trip, alarms, interval)))


limits_and_refusals_are_preserved = limits_harness(TRIP, LIBRARY)
recurring_events_are_preserved = recurring_harness(TRIP, LIBRARY)
zeros_of_sine_and_cosine_are_scheduled_in_order = swinging_harness(TRIP, LIBRARY, check)
