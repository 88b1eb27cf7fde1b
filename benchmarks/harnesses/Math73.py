"""Where the interval holds the one root of a rising cubic, Brent's solver still finds it or still refuses the guess."""

from poracle_py import Java, doubles, harness, ints, preserve_if

TENTHS = ints(-100, 100)


@harness(root=doubles(-10, 10), low=TENTHS, high=TENTHS, guess=TENTHS)
def root_is_preserved(java: Java, root: float, low: int, high: int, guess: int) -> None:
    coefficients = java.array("double", [-root * root * root - root, 1.0, 0.0, 1.0])
    cubic = java["org.apache.commons.math.analysis.polynomials.PolynomialFunction"](coefficients)
    solver = java["org.apache.commons.math.analysis.solvers.BrentSolver"]()
    try:
        found = solver.solve(cubic, low / 10, high / 10, guess / 10)
    except java["java.lang.IllegalArgumentException"]:
        found = "refused"
    preserve_if(low / 10 < root < high / 10, found, abs_tol=1e-5)
