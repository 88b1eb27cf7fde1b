"""Functions to give to a root solver, and what every solver promises about its answer."""

from typing import Any

from poracle_py import Java, attempt, doubles, ints, java_helper, one_of, threw

MONOTONE = one_of("line", "cubic", "exponential", "arctangent", "kink")
SHAPES = one_of("sine", "line", "cubic", "exponential", "arctangent", "kink", "flat", "parabola")
SCALES = one_of(1.0, -1.0, 1e-9, doubles(0.001, 1000), doubles(-1000, -0.001))
POINTS = one_of(ints(-6, 6), doubles(-12, 12))
LENGTHS = one_of(ints(1, 8), doubles(0.001, 12))
SIDES = one_of("ANY_SIDE", "LEFT_SIDE", "RIGHT_SIDE", "BELOW_SIDE", "ABOVE_SIDE")

CURVE = """
public class Curve implements org.apache.commons.math.analysis.INTERFACE {
    private final String shape;
    private final double origin, scale;
    private double[] heights;
    private double latest = Double.NaN;
    public double lowest = Double.POSITIVE_INFINITY, highest = Double.NEGATIVE_INFINITY;
    public int evaluations;
    public boolean stalled;

    /** A named shape with a root at the origin. */
    public Curve(String shape, double origin, double scale) {
        this.shape = shape;
        this.origin = origin;
        this.scale = scale;
    }

    /** Straight lines through the heights, which are one unit apart from the origin on. */
    public Curve(double[] heights, double origin) {
        this("polyline", origin, 1);
        this.heights = heights;
    }

    public double value(double x) {
        evaluations++;
        stalled |= x == latest;
        latest = x;
        lowest = Math.min(lowest, x);
        highest = Math.max(highest, x);
        return at(x);
    }

    /** The value, without counting as an evaluation. */
    public double at(double x) {
        // The solvers multiply two values to compare their signs, which underflows next to a root at zero.
        double u = Math.abs(x - origin) < 1e-30 ? 0 : x - origin;
        switch (shape) {
            case "line": return scale * u;
            case "cubic": return scale * u * (1 + u * u);
            case "exponential": return scale * StrictMath.expm1(u);
            case "arctangent": return scale * StrictMath.atan(u);
            case "kink": return scale * Math.max(u, 8 * u);
            case "flat": return scale * u * u * u;
            case "parabola": return scale * u * (2 - u);
            case "sine": return scale * StrictMath.sin(u);
            case "hyperbola": return scale * u / (u + 0.5);
            case "mirrored hyperbola": return scale * u / (u - 0.5);
            default:
                int knot = (int) Math.max(0, Math.min(heights.length - 2, u));
                return heights[knot] + (u - knot) * (heights[knot + 1] - heights[knot]);
        }
    }

    public boolean hasRootNear(double x, double distance, double negligible) {
        double sign = Math.signum(at(x));
        return Math.abs(at(x)) <= negligible
            || sign * at(x - distance) <= 0 || sign * at(x + distance) <= 0;
    }
}
"""


def curve_helper(interface: str = "UnivariateRealFunction") -> Any:
    return java_helper(CURVE.replace("INTERFACE", interface))


def fault(
    curve: Any, root: Any, low: float, high: float, accuracy: float = 1e-6, negligible: float = 1e-15, side: str = ""
) -> str:
    """Which promise a solver's outcome breaks, or nothing. Twice the accuracy is allowed, so rounding never counts."""
    slack = 2 * accuracy + 1e-10
    if threw(root):
        return f"throws {root.getClass().getName()}"
    if not (low - slack <= root <= high + slack and curve.hasRootNear(root, slack, 2 * negligible)):
        return f"returns {root}, where the function is {curve.at(root)}"
    if curve.lowest < low - slack or curve.highest > high + slack:
        return f"leaves the interval, to search [{curve.lowest}, {curve.highest}]"
    if side:
        left = curve.at(low)
        sign = {"ANY_SIDE": 0, "LEFT_SIDE": left, "RIGHT_SIDE": -left, "BELOW_SIDE": -1, "ABOVE_SIDE": 1}[side]
        if sign * curve.at(root) < 0:
            return f"returns {root}, which is not on the {side}"
    return ""


def is_refused(java: Java, outcome: Any) -> bool:
    return threw(outcome, java["java.lang.IllegalArgumentException"])


def is_remembered(solver: Any, root: Any) -> bool:
    """Whether `getResult` repeats the root that `solve` returned."""
    remembered = attempt(solver.getResult)
    return not threw(root) and not threw(remembered) and bool(remembered == root)


def lacks_a_root(curve: Any, *points: float) -> bool:
    """Whether the values share a sign, with no point so near to a root that a solver could accept it."""
    same_sign = len({curve.at(point) > 0 for point in points}) == 1
    return same_sign and not any(curve.hasRootNear(point, 1e-5, 1e-14) for point in points)
