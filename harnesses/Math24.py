"""Brent's optimizer reports the last point that it tried, even when the one before was better.

Existing general assertion: the failing test compares function values, and so does this file. The result must be a
point of the function, and no worse than the last two that were tried. Which point that is stays open; only a smooth
function's single optimum is preserved, to the accuracy asked for. The test's building blocks must not change either.
"""

import math
from typing import Any

from poracle_py import (
    Java,
    attempt,
    booleans,
    doubles,
    expect,
    harness,
    ints,
    lists,
    one_of,
    preserve_if,
    threw,
    tuples,
)

MATH = "org.apache.commons.math3."
BRENT = MATH + "optimization.univariate.BrentOptimizer"
FUNCTION = MATH + "analysis.UnivariateFunction"
TROUGH = 3 * math.pi / 2


def goal(java: Java, sign: int) -> Any:
    return java[MATH + "optimization.GoalType"].valueOf("MINIMIZE" if sign > 0 else "MAXIMIZE")


@harness(
    reach=tuples(doubles(1, 10), doubles(1, 10)),
    scale=one_of(1e-7, 1e-4, 0.1),
    dip=tuples(doubles(-1, 1), doubles(0, 2)),
    sign=one_of(1, -1),
    stop_after=one_of(None, ints(0, 8)),
    examples=[((6.789, 9.876), 1e-7, (0.1, 0.4), 1, None)],
)
def the_better_point_is_reported(
    java: Java, reach: tuple[float, float], scale: float, dip: tuple[float, float], sign: int, stop_after: int | None
) -> None:
    tried: list[float] = []

    def height(x: float) -> float:
        return math.sin(x) - (0 <= (x - TROUGH) / scale - dip[0] < dip[1])

    def value(x: float) -> float:
        tried.append(height(x))
        return sign * tried[-1]

    checker = None
    if stop_after is not None:
        checker = java.implement(MATH + "optimization.ConvergenceChecker", lambda step, *_: step >= stop_after)
    low, high = TROUGH - reach[0] * scale, TROUGH + reach[1] * scale
    optimize = java[BRENT](1e-8, 1e-100, checker).optimize
    best = attempt(optimize, 500, java.implement(FUNCTION, value), goal(java, sign), low, high)
    found = best is not None and not threw(best) and low <= best.getPoint() <= high
    preserve_if(found, found)
    if found:
        expect(sign * best.getValue() == height(best.getPoint()), "the value is the function's value at the point")
        expect(all(sign * best.getValue() <= y for y in tried[-2:]), "the best point is reported, not the last")


@harness(
    centre=doubles(-100, 100), reach=tuples(doubles(0.01, 3), doubles(0.01, 3)), sign=one_of(1, -1), swap=booleans()
)
def a_smooth_optimum_is_preserved(java: Java, centre: float, reach: tuple[float, float], sign: int, swap: bool) -> None:
    function = java.implement(FUNCTION, lambda x: sign * math.sin((x - centre) / 2) ** 2)
    ends = [centre - reach[0], centre + reach[1]][:: -1 if swap else 1]
    best = java[BRENT](1e-10, 1e-8).optimize(500, function, goal(java, sign), *ends)
    preserve_if(True, best and best.getPoint(), abs_tol=1e-6)


@harness(heights=lists(one_of(0.0, -1.0, doubles(-3, 3)), min_size=1, max_size=4), x=one_of(0.0, 1.0, doubles(-2, 7)))
def sums_of_functions_are_preserved(java: Java, heights: list[float], x: float) -> None:
    edges = java.array("double", [float(i) for i in range(len(heights))])
    steps = java[MATH + "analysis.function.StepFunction"](edges, java.array("double", heights))
    sine = java[MATH + "analysis.function.Sin"]()
    sums = [java.array(FUNCTION, terms) for terms in ([steps], [sine, steps], [steps, sine, steps])]
    preserve_if(True, [java[MATH + "analysis.FunctionUtils"].add(terms).value(x) for terms in sums])


@harness(relative=one_of(1e-8, 1e-16, 0.0), absolute=one_of(1e-100, 0.0, -1.0), evaluations=one_of(200, 0, 2))
def limits_are_preserved(java: Java, relative: float, absolute: float, evaluations: int) -> None:
    sine = java[MATH + "analysis.function.Sin"]()
    best = attempt(lambda: java[BRENT](relative, absolute).optimize(evaluations, sine, goal(java, 1), 4.0, 5.0))
    preserve_if(True, best if threw(best) else None)
