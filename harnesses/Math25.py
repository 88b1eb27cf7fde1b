"""The harmonic fitter's first guess is infinite or NaN for ill-conditioned samples, instead of an exception.

Complementary cases: a triangular or flat wave gives either finite parameters or the MathIllegalStateException that
the Javadoc promises. Samples of a real oscillation, clean or noisy, are not ill-conditioned and keep their guess.
"""

import math
import random
from typing import Any

from poracle_py import Java, attempt, booleans, doubles, expect, harness, ints, one_of, preserve_if, threw

FITTING = "org.apache.commons.math3.optimization.fitting."


def guess(java: Java, samples: list[tuple[float, float]]) -> Any:
    point = java[FITTING + "WeightedObservedPoint"]
    points = java.array(FITTING + "WeightedObservedPoint", [point(1.0, x, y) for x, y in samples])
    return attempt(lambda: java[FITTING + "HarmonicFitter.ParameterGuesser"](points).guess())


def is_finite(parameters: Any) -> bool:
    return parameters is not None and not threw(parameters) and all(map(math.isfinite, parameters))


@harness(
    amplitude=one_of(3.0, doubles(0.01, 100)),
    step=doubles(0.1, 1.2),
    spacing=one_of(1.0, doubles(0.05, 20)),
    count=one_of(31, ints(4, 40)),
    noise=one_of(0.0, 0.1, 2.0),
    seed=ints(0, 10**6),
    shuffled=booleans(),
)
def the_guess_for_an_oscillation_is_preserved(
    java: Java, amplitude: float, step: float, spacing: float, count: int, noise: float, seed: int, shuffled: bool
) -> None:
    rng = random.Random(int(seed))
    phase = rng.uniform(-3, 3)
    samples = [(i * spacing, amplitude * (math.cos(step * i + phase) + rng.gauss(0, noise))) for i in range(count)]
    if shuffled:
        rng.shuffle(samples)
    parameters = guess(java, samples)
    preserve_if(is_finite(parameters), parameters, rel_tol=1e-6, abs_tol=1e-9)


@harness(
    quarter=ints(2, 5),
    slope=one_of(1.0, -1.0, 0.0, 2.0, 0.5, 3.0),
    count=ints(8, 43),
    start=ints(-5, 5),
    spacing=one_of(1.0, 2.0, 0.5),
    examples=[(3, 1.0, 31, 0, 1.0), (3, 2.0, 31, 1, 0.5), (3, 0.0, 8, 0, 1.0)],
)
def a_guess_is_finite_or_refused(
    java: Java, quarter: int, slope: float, count: int, start: int, spacing: float
) -> None:
    wave = [abs((i - quarter) % (4 * quarter) - 2 * quarter) - quarter for i in range(count)]
    parameters = guess(java, [((start + i) * spacing, slope * y) for i, y in enumerate(wave)])
    refused = threw(parameters, java["org.apache.commons.math3.exception.MathIllegalStateException"])
    expect(refused or is_finite(parameters), "a guess that makes no sense is refused")


@harness(count=ints(0, 3))
def a_short_sample_is_still_refused(java: Java, count: int) -> None:
    preserve_if(True, guess(java, [(float(i), math.cos(i)) for i in range(count)]))
