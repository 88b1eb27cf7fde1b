"""What the integrators do rightly in every version, and any fix to their handling of events must leave alone."""

import math
from collections.abc import Callable
from typing import Any

from families.ode import (
    ACTIONS,
    ADAPTIVE,
    DIRECTIONS,
    METHODS,
    Event,
    avoids_step_ends,
    growth_trip,
    steady_integrator,
    travel_fault,
)
from poracle_py import Java, assume, attempt, doubles, harness, ints, one_of, preserve_if, threw, tuples

MATH = "org.apache.commons.math"
INTERVALS = one_of(0.1, 0.5, doubles(0.05, 1))
QUARTER = math.pi / 2


def preserve_success(_trip: Any, _method: str, problem: str) -> None:
    preserve_if(not problem, problem)


def limits_harness(helper: Any, library: str = MATH) -> Any:
    """The limit on evaluations, and the refusal of senseless arguments."""

    @harness(
        method=METHODS,
        limit=one_of(-1, ints(-3, 3), 10_000),
        sizes=one_of((2, 2), tuples(ints(1, 3), ints(1, 3))),
        length=one_of(2.0, -2.0, 0.0),
    )
    def limits_and_refusals_are_preserved(
        java: Java, method: str, limit: int, sizes: tuple[int, int], length: float
    ) -> None:
        integrator = steady_integrator(java, method, 0.5, library)
        preserve_if(True, integrator.getMaxEvaluations())
        trip = growth_trip(java, helper, integrator, (0.01, 0.02))
        integrator.setMaxEvaluations(limit)
        start, end = (java.array("double", [1.0] * size) for size in sizes)
        outcome = attempt(integrator.integrate, trip, 1.0, start, 1.0 + length, end)
        # No method gets by with 3 evaluations, and none needs 10,000, so how many a fix takes does not matter.
        preserve_if(True, outcome, integrator.getMaxEvaluations())
        counted = not threw(outcome) and integrator.getEvaluations() == trip.evaluations
        preserve_if(counted, counted)

    return limits_and_refusals_are_preserved


def recurring_harness(helper: Any, library: str = MATH) -> Any:
    """One handler fires again and again, often several times in a step."""

    @harness(
        method=METHODS,
        step=doubles(0.5, 3),
        direction=DIRECTIONS,
        period=doubles(0.4, 2),
        phase=doubles(0.1, 0.9),
        action=one_of("CONTINUE", ACTIONS),
        examples=[(method, 2.9, 1, 0.7, 0.5, "CONTINUE") for method in ("DormandPrince54", "Gill")],
    )
    def recurring_events_are_preserved(
        java: Java, method: str, step: float, direction: int, period: float, phase: float, action: str
    ) -> None:
        times = [direction * (phase + n) * period for n in range(math.ceil(5 / period - phase))]
        end = direction * 5.0
        assume(avoids_step_ends([0.0, end, *times], step) and abs(math.remainder(end - times[0], period)) > 1e-3)
        trip = java[helper](steady_integrator(java, method, step, library), java.array("double", [[0.0]]), 1.0)
        trip.watch(0, -1, times[0], 1.0, action, 0.1, 1e-9, period)
        due = [Event(0, time, (-1) ** n, action) for n, time in enumerate(times)]
        preserve_success(trip, method, travel_fault(java, trip, 0.0, end, due))

    return recurring_events_are_preserved


def swinging_harness(
    helper: Any, library: str = MATH, check: Callable[[Any, str, str], None] = preserve_success
) -> Any:
    """The events, and the derivatives after a reset, depend on the state. `check` takes the trip, method and fault."""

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
        integrator = java[f"{library}.ode.nonstiff.{method}Integrator"](1e-6, 1.0, 1e-9, 0.0)
        trip = java[helper](integrator, java.array("double", [[0, 0, 0], [0, 0, 1], [0, -1, 0]]), 1.0)
        for handler, action in enumerate(actions):
            trip.watch(handler, handler + 1, 0.0, 1.0, action, interval, 1e-7)
        quarters = range(math.ceil(min(start, end) / QUARTER), math.ceil(max(start, end) / QUARTER))
        due = [Event(n % 2, n * QUARTER, 1 if n % 4 in (0, 3) else -1, actions[n % 2]) for n in quarters]
        check(trip, method, travel_fault(java, trip, start, end, due, lambda t: (math.sin(t), math.cos(t)), 1e-4))

    return zeros_of_sine_and_cosine_are_scheduled_in_order
