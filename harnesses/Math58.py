"""Fitting a Gaussian without a first guess throws when the optimizer tries a width that is not positive.

Unexpected exception: a trial step is the optimizer's own business, so the complaint about its width must never reach
the caller, though a fit of a far tail may fail to converge. A peak in full view has one best fit, which is preserved,
as are the function's own checks. The optimizer's path is not: only where it ends.
"""

import math
from typing import Any

from poracle_py import (
    Java,
    arrays,
    attempt,
    booleans,
    doubles,
    expect,
    harness,
    ints,
    java_helper,
    one_of,
    preserve_if,
    threw,
)

MATH = "org.apache.commons.math."

BELL = java_helper("""
import org.apache.commons.math.analysis.DifferentiableMultivariateVectorialFunction;
import org.apache.commons.math.optimization.VectorialPointValuePair;
import org.apache.commons.math.optimization.fitting.GaussianFitter;
import org.apache.commons.math.optimization.general.LevenbergMarquardtOptimizer;

/** An optimizer that gives up in good time, which the fitter cannot be asked to do. */
public class Bell extends LevenbergMarquardtOptimizer {
    public VectorialPointValuePair optimize(
            int limit, DifferentiableMultivariateVectorialFunction f, double[] ys, double[] weights, double[] start) {
        return super.optimize(Math.min(limit, 300), f, ys, weights, start);
    }

    public static GaussianFitter sampled(int count, double norm, double mean, double sigma, double ripple) {
        GaussianFitter fitter = new GaussianFitter(new Bell());
        for (int x = 0; x < count; x++) {
            double z = (x - mean) / sigma;
            fitter.addObservedPoint(x, norm * Math.exp(-z * z / 2) * (1 + ripple * Math.sin(x * x)));
        }
        return fitter;
    }
}
""")

NORMS = one_of(1.0, 1e-6, 1e6, doubles(0.1, 100))


@harness(
    count=ints(5, 27),
    norm=NORMS,
    beyond=doubles(-10, 30),
    sigma=doubles(1, 8),
    ripple=one_of(0.0, 0.05, 0.5),
    examples=[(27, 1e-6, 26.157, 5.752, 0.0)],
)
def a_trial_width_never_stops_the_fit(
    java: Java, count: int, norm: float, beyond: float, sigma: float, ripple: float
) -> None:
    fit = attempt(java[BELL].sampled(count, norm, count + beyond, sigma, ripple).fit)
    expect(not threw(fit, java[MATH + "exception.NotStrictlyPositiveException"]), "a bad trial width is not an error")
    expect(threw(fit) or (fit is not None and len(fit) == 3 and not fit[2] <= 0), "the fitted width is positive")


@harness(count=ints(12, 27), norm=NORMS, place=doubles(0.3, 0.7), width=doubles(0.1, 0.3), guessed=booleans())
def a_peak_in_view_is_preserved(java: Java, count: int, norm: float, place: float, width: float, guessed: bool) -> None:
    truth = [norm, place * count, width * count]
    fitter = java[BELL].sampled(count, *truth, 0.0)
    fit = fitter.fit() if guessed else fitter.fit(java.array("double", [1.1 * x for x in truth]))
    recovered = fit is not None and all(math.isclose(x, y, rel_tol=1e-7) for x, y in zip(fit, truth, strict=False))
    preserve_if(recovered, fit, len(fitter.getObservations()), rel_tol=1e-5)


@harness(x=doubles(-10, 10), parameters=arrays(one_of(doubles(-5, 5), 0.0), min_size=2, max_size=4))
def the_function_is_preserved(java: Java, x: float, parameters: Any) -> None:
    gaussian = java[MATH + "analysis.function.Gaussian.Parametric"]()
    preserve_if(True, attempt(gaussian.value, x, parameters), attempt(gaussian.gradient, x, parameters))
