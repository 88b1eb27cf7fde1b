"""An adaptive integrator's first step can be longer than the whole interval, so it runs past the end.

Unexpected exception: the failing test's equation refuses times outside the interval. A fix must stay inside it, stop
at its end and agree with the exact solution, forwards and backwards. Choosing a first step takes a trial step, a
hundredth of the equation's time scale, so the intervals here are longer than that.
"""

from families.ode import ADAPTIVE, DIRECTIONS, growth_fault, growth_trip, trip_helper
from poracle_py import Java, doubles, expect, harness, lists, one_of, preserve_if, tuples

TRIP = trip_helper()


@harness(
    method=one_of(*ADAPTIVE),
    rates=lists(one_of(doubles(-2, -0.5), doubles(0.5, 2)), min_size=1, max_size=3),
    unit=one_of(0.01, 1.0, doubles(0.001, 10)),
    interval=tuples(one_of(0.0, doubles(-10, 10)), one_of(doubles(0.025, 0.2), doubles(0.2, 2)), DIRECTIONS),
    steps=tuples(one_of(None, doubles(0.01, 5)), one_of(1.0, 2.0, 3.0, doubles(1, 100))),
    tolerance=tuples(one_of(1e-6, 1e-8, 1e-10), one_of(False, True)),
    examples=[("DormandPrince853", [-1.0], 0.01, (0.0, 0.1, 1), (None, 1.0), (1e-6, False))],
)
def integration_stays_inside_the_interval(
    java: Java,
    method: str,
    rates: list[float],
    unit: float,
    interval: tuple[float, float, int],
    steps: tuple[float | None, float],
    tolerance: tuple[float, bool],
) -> None:
    (start, length, direction), (first_step, longest_step), (absolute, per_component) = interval, steps, tolerance
    end, rates = start + direction * length * unit, [rate / unit for rate in rates]
    bounds = [java.array("double", [t] * len(rates)) if per_component else t for t in (absolute, absolute / 100)]
    integrator = java[f"org.apache.commons.math.ode.nonstiff.{method}Integrator"](0.0, longest_step, *bounds)
    integrator.setMaxEvaluations(5000)  # Once past the end, the original may never stop.
    if first_step:
        integrator.setInitialStepSize(first_step * unit)
    trip = growth_trip(java, TRIP, integrator, rates)
    problem = growth_fault(java, trip, rates, start, end, 1e-12, 1000 * absolute)
    if not problem and not min(start, end) - 1e-12 <= trip.earliest <= trip.latest <= max(start, end) + 1e-12:
        problem = f"asks for derivatives from {trip.earliest} to {trip.latest}, to go from {start} to {end}"
    preserve_if(not problem, problem)
    expect(not problem, problem)
