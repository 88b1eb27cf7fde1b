"""An event within rounding of a step's start is handled a whole step late, so the integration runs past its end.

Existing general assertion: the failing tests ask that the integration stops at its target, that the state there is the
exact solution's, and that an event fires on time. That must hold when the target or an event is a few units in the last
place from a step's end, and must be preserved elsewhere, with every action of a handler.
"""

import math

from families.integrators import limits_harness, recurring_harness, swinging_harness
from families.ode import (
    ACTIONS,
    ADAPTIVE,
    DIRECTIONS,
    METHODS,
    agree,
    avoids_step_ends,
    growth_fault,
    growth_trip,
    set_alarms,
    steady_integrator,
    travel_fault,
    trip_helper,
)
from poracle_py import Java, assume, booleans, doubles, expect, harness, ints, lists, one_of, preserve_if, tuples

TRIP = trip_helper(actions_are_ints=True)
RATES = (1e-4, 1e-5, 1e-6)

limits_and_refusals_are_preserved = limits_harness(TRIP)
recurring_events_are_preserved = recurring_harness(TRIP)
zeros_of_sine_and_cosine_are_scheduled_in_order = swinging_harness(TRIP)


@harness(
    method=METHODS,
    start=one_of(doubles(1e9, 2e9), doubles(-2e9, -1e9), doubles(1e3, 1e6)),
    step=one_of(60.0, doubles(1, 60)),
    direction=DIRECTIONS,
    steps=ints(1, 4),
    ulps=one_of(ints(-20, 20), ints(-200, 200)),
    is_event=booleans(),
    examples=[
        (method, 1878250320.0000029, 60.0, 1, 1, -18, is_event)
        for method in ("ClassicalRungeKutta", "DormandPrince853")
        for is_event in (False, True)
    ],
)
def time_next_to_a_step_end_is_met(
    java: Java, method: str, start: float, step: float, direction: int, steps: int, ulps: int, is_event: bool
) -> None:
    time = start + direction * steps * step + ulps * math.ulp(start)
    slack = 4e-14 * (abs(start) + 1e3)  # Events are located to one part in 1e14.
    trip = growth_trip(java, TRIP, steady_integrator(java, method, step), RATES)
    if is_event:
        trip.watch(0, -1, time, 1.0, "CONTINUE", math.inf, 1e-20)
    problem = growth_fault(java, trip, RATES, start, time + is_event * direction * 2 * step, slack, 1e-8)
    fired = [event[1] for event in trip.events()]
    if is_event and not problem and not (fired and agree(fired, [time] * len(fired), slack)):
        problem = f"the event at {time} fires at {fired}"
    preserve_if(not problem, problem)
    expect(not problem, problem)


@harness(
    method=METHODS,
    step=doubles(0.5, 8),
    start=one_of(0.0, doubles(-20, 20)),
    length=one_of(doubles(1, 20), doubles(-20, -1)),
    shares=lists(tuples(doubles(0.01, 0.99), DIRECTIONS, ACTIONS), max_size=2),
)
def events_are_preserved(
    java: Java, method: str, step: float, start: float, length: float, shares: list[tuple[float, int, str]]
) -> None:
    alarms = [(start + length * share, slope, action) for share, slope, action in shares]
    assume(avoids_step_ends([start, start + length, *(time for time, _, _ in alarms)], step))
    trip = java[TRIP](steady_integrator(java, method, step), java.array("double", [[0.0]]), 1.0)
    problem = travel_fault(java, trip, start, start + length, set_alarms(trip, alarms, math.inf))
    preserve_if(not problem, problem)


@harness(
    method=METHODS,
    rates=lists(doubles(-1, 1), min_size=1, max_size=3),
    step=doubles(0.02, 0.1),
    start=one_of(0.0, doubles(-100, 100)),
    length=one_of(doubles(0.01, 2), doubles(-2, -0.01)),
)
def accuracy_is_preserved(
    java: Java, method: str, rates: list[float], step: float, start: float, length: float
) -> None:
    trip = growth_trip(java, TRIP, steady_integrator(java, method, step), rates)
    problem = growth_fault(java, trip, rates, start, start + length, 1e-9, 1e-5)
    preserve_if(not problem, problem)


@harness(
    method=one_of(*ADAPTIVE),
    rates=lists(doubles(-3, 3), min_size=1, max_size=2),
    length=one_of(doubles(0.5, 3), doubles(-3, -0.5)),
    tolerances=one_of((1e-9, 1e-9), (1e-7, 1e-12), (1e-12, 1e-7)),
    least_step=one_of(1e-8, 1e-3),
)
def step_control_is_preserved(
    java: Java, method: str, rates: list[float], length: float, tolerances: tuple[float, float], least_step: float
) -> None:
    """Steps may be long, so only the error estimate keeps them accurate. A fix has 100 times the original's room."""
    integrator = java[f"org.apache.commons.math.ode.nonstiff.{method}Integrator"](least_step, 10.0, *tolerances)
    preserve_if(True, integrator.getSafety(), integrator.getMinReduction(), integrator.getMaxGrowth())
    trip = growth_trip(java, TRIP, integrator, rates)
    _, *state = trip.run(0.0, java.array("double", [1.0] * len(rates)), length)[:]
    exact = [math.exp(rate * length) for rate in rates]
    slack = tolerances[0] + tolerances[1] * max(1, *exact)
    preserve_if(agree(state, exact, slack), agree(state, exact, 100 * slack))
