"""After an event resets the state, other events of the same step are searched for at times that have passed.

Unexpected exception: the failing test's handler refuses a time before the latest event. That is expected of events
that are close together in one step. Wherever else events lie, a fix must still fire each once, in order and on time,
apply its action, and hand over every step. The equation is y' = 1, which every integrator solves exactly.
"""

from typing import Any

from families.integrators import limits_harness, recurring_harness, swinging_harness
from families.ode import (
    ACTIONS,
    DIRECTIONS,
    METHODS,
    avoids_step_ends,
    set_alarms,
    steady_integrator,
    travel_fault,
    trip_helper,
)
from poracle_py import Java, assume, doubles, expect, harness, ints, lists, one_of, preserve_if, tuples

TRIP = trip_helper()
STARTS = one_of(0.0, doubles(-20, 20))
STEPS = one_of(3.0, doubles(1, 8))
Alarms = list[tuple[float, int, str]]

limits_and_refusals_are_preserved = limits_harness(TRIP)
recurring_events_are_preserved = recurring_harness(TRIP)
zeros_of_sine_and_cosine_are_scheduled_in_order = swinging_harness(TRIP)


def travel(java: Java, method: str, step: float, start: float, end: float, alarms: Alarms) -> tuple[Any, str]:
    assume(avoids_step_ends([start, end, *(time for time, _, _ in alarms)], step))
    trip = java[TRIP](steady_integrator(java, method, step), java.array("double", [[0.0]]), 1.0)
    return trip, travel_fault(java, trip, start, end, set_alarms(trip, alarms, 0.1))


@harness(
    method=METHODS,
    step=STEPS,
    start=STARTS,
    direction=DIRECTIONS,
    place=tuples(ints(0, 3), doubles(0.05, 0.9)),
    offsets=lists(tuples(doubles(0, 0.04), DIRECTIONS, ACTIONS), min_size=2, max_size=3),
    examples=[("DormandPrince853", 3.0, 0.0, 1, (3, 0.66), [(0.01, 1, "RESET_STATE"), (0.03, 1, "RESET_STATE")])],
)
def close_events_never_go_back_in_time(
    java: Java, method: str, step: float, start: float, direction: int, place: tuple[int, float], offsets: Alarms
) -> None:
    alarms = [(start + direction * (sum(place) * step + offset), slope, action) for offset, slope, action in offsets]
    trip, problem = travel(java, method, step, start, start + direction * 4.97 * step, alarms)
    expect(not problem, problem)
    expect(trip.beforeEvent < 1e-6, f"a switching function is asked about {trip.beforeEvent} before the latest event")


@harness(
    method=METHODS,
    step=STEPS,
    start=STARTS,
    direction=DIRECTIONS,
    length=doubles(9, 31),
    shares=lists(tuples(doubles(0.01, 0.99), DIRECTIONS, ACTIONS), max_size=3),
)
def events_are_preserved(
    java: Java, method: str, step: float, start: float, direction: int, length: float, shares: Alarms
) -> None:
    alarms = [(start + direction * length * share, slope, action) for share, slope, action in shares]
    trip, problem = travel(java, method, step, start, start + direction * length, alarms)
    preserve_if(not problem, problem)
    preserve_if(len(alarms) == 1, trip.beforeEvent < 1e-6)
