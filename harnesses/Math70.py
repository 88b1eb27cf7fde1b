"""The bisection solver ignores the function that it is given with a first guess.

Unexpected exception: each function here has one root, inside the interval, so every overload must find it to the
solver's accuracy, whichever side of it the guess is on and whichever function the constructor was given.
"""

from families.roots import LENGTHS, MONOTONE, POINTS, SCALES, curve_helper, fault, is_refused, is_remembered
from poracle_py import Java, attempt, booleans, doubles, expect, harness, ints, one_of, preserve_if, threw

BISECTION = "org.apache.commons.math.analysis.solvers.BisectionSolver"
CURVE = curve_helper()
ACCURACIES = one_of(1e-6, 1e-9, 1e-3)
SHARES = doubles(0.01, 0.99)


@harness(
    shape=MONOTONE,
    origin=POINTS,
    scale=SCALES,
    left=LENGTHS,
    right=LENGTHS,
    share=SHARES,
    accuracy=ACCURACIES,
    holds_another=booleans(),
)
def given_function_is_solved(
    java: Java,
    shape: str,
    origin: float,
    scale: float,
    left: float,
    right: float,
    share: float,
    accuracy: float,
    holds_another: bool,
) -> None:
    curve, another = java[CURVE](shape, origin, scale), java[CURVE]("line", origin + right / 2, 1.0)
    solver = java[BISECTION](another) if holds_another else java[BISECTION]()
    solver.setAbsoluteAccuracy(accuracy)
    low, high = origin - left, origin + right
    root = attempt(solver.solve, curve, low, high, low + share * (high - low))
    problem = fault(curve, root, low, high, accuracy)
    expect(not problem, problem)
    expect(is_remembered(solver, root), "getResult gives the root")
    if holds_another:
        problem = fault(another, attempt(solver.solve, low, high), low, high, accuracy)
        expect(not problem, f"afterwards, for the constructor's function, the solver {problem}")


@harness(low=doubles(0.5, 3.1), high=doubles(3.2, 6), share=SHARES, examples=[(3.0, 3.2, 0.5)])
def sine_has_a_root_at_pi(java: Java, low: float, high: float, share: float) -> None:
    curve = java[CURVE]("sine", 0.0, 1.0)
    problem = fault(curve, attempt(java[BISECTION]().solve, curve, low, high, low + share * (high - low)), low, high)
    expect(not problem, problem)


@harness(shape=MONOTONE, origin=POINTS, scale=SCALES, left=LENGTHS, right=LENGTHS, share=SHARES, accuracy=ACCURACIES)
def every_overload_is_preserved(
    java: Java, shape: str, origin: float, scale: float, left: float, right: float, share: float, accuracy: float
) -> None:
    curve = java[CURVE](shape, origin, scale)
    low, high = origin - left, origin + right
    guess = low + share * (high - low)
    for arguments in ((low, high), (low, high, guess), (curve, low, high), (curve, low, high, guess)):
        solver = java[BISECTION](curve)
        solver.setAbsoluteAccuracy(accuracy)
        root = attempt(solver.solve, *arguments)
        problem = fault(curve, root, low, high, accuracy)
        preserve_if(not problem, problem, is_remembered(solver, root))
    for backwards in ((high, low), (high, low, guess), (curve, high, low), (curve, high, low, guess)):
        preserve_if(True, is_refused(java, attempt(solver.solve, *backwards)))


@harness(origin=POINTS, left=doubles(1, 8), right=doubles(1, 8), limit=one_of(ints(1, 15), ints(30, 100)))
def iteration_limit_is_preserved(java: Java, origin: float, left: float, right: float, limit: int) -> None:
    """Without a guess, halving these intervals down to 1e-6 takes 21 to 24 steps, well away from either limit."""
    curve, solver = java[CURVE]("cubic", origin + 1e-3 / 7, 1.0), java[BISECTION]()
    preserve_if(True, solver.getMaximalIterationCount(), solver.getAbsoluteAccuracy())
    solver.solve(curve, origin - left, origin + right)
    preserve_if(True, 15 < solver.getIterationCount() < 30)
    solver.setMaximalIterationCount(limit)
    root = attempt(solver.solve, curve, origin - left, origin + right)
    preserve_if(True, root if threw(root) else None, threw(attempt(solver.getResult)))
