"""The multi-directional search never checks for convergence while it contracts, so it cannot stop at an optimum.

Reference implementation: the optimum of a bowl is known. A search that starts on it must stop there, and any other must
find it. A fix may stop as soon as the checker accepts two iterations in a row, so the last digits and the counts are
not preserved. Accuracy is asked only under a checker of points: one of values also accepts a simplex that has merely
moved to the other side of the bowl.
"""

from typing import Any

from poracle_py import (
    Java,
    attempt,
    booleans,
    doubles,
    expect,
    harness,
    ints,
    java_helper,
    lists,
    one_of,
    preserve_if,
    threw,
    tuples,
)

OPTIMIZATION = "org.apache.commons.math.optimization."
BOWL = java_helper("""
import org.apache.commons.math.analysis.MultivariateRealFunction;

public class Bowl implements MultivariateRealFunction {
    public double[] centre, weights;
    public double sign;
    public int calls;

    public double value(double[] x) {
        calls++;
        double sum = 1;
        for (int i = 0; i < x.length; i++) sum += weights[i] * (x[i] - centre[i]) * (x[i] - centre[i]);
        return sign * sum;
    }
}
""")

# For each dimension: the centre, the weight, and the first step.
Axis = tuple[float, float, float]
AXES = lists(tuples(one_of(0.0, doubles(-5, 5)), doubles(1, 4), one_of(1.0, doubles(0.2, 2))), min_size=1, max_size=3)


class Search:
    def __init__(self, java: Java, axes: list[Axis], maximize: bool) -> None:
        self.java = java
        self.centre, weights, steps = (java.array("double", list(column)) for column in zip(*axes, strict=True))
        self.bowl = java[BOWL]()
        self.bowl.centre, self.bowl.weights, self.bowl.sign = self.centre, weights, -1.0 if maximize else 1.0
        self.goal = java[OPTIMIZATION + "GoalType"].valueOf("MAXIMIZE" if maximize else "MINIMIZE")
        self.optimizer = java[OPTIMIZATION + "direct.MultiDirectional"]()
        self.optimizer.setStartConfiguration(steps)
        self.optimizer.setMaxIterations(300)

    def run(self, start: list[float]) -> Any:
        return attempt(self.optimizer.optimize, self.bowl, self.goal, self.java.array("double", start))

    def ends_on_centre(self, start: list[float]) -> bool:
        found = self.run(start)
        if found is None or threw(found):
            return False
        near = all(abs(x - centre) < 1e-3 for x, centre in zip(found.getPoint(), self.centre, strict=False))
        return near and bool(abs(found.getValue() - self.bowl.sign) < 1e-4)


@harness(axes=AXES, maximize=booleans(), examples=[([(0.0, 1.0, 1.0)] * 2, True)])
def search_stops_when_it_starts_on_the_optimum(java: Java, axes: list[Axis], maximize: bool) -> None:
    search = Search(java, axes, maximize)
    expect(search.ends_on_centre(list(search.centre)), "the search returns the optimum that it started on")


@harness(axes=AXES, maximize=booleans(), start=lists(doubles(-5, 5), size=3))
def optimum_is_found(java: Java, axes: list[Axis], maximize: bool, start: list[float]) -> None:
    search = Search(java, axes, maximize)
    search.optimizer.setConvergenceChecker(java[OPTIMIZATION + "SimpleRealPointChecker"](-1.0, 1e-6))
    found = search.ends_on_centre(start[: len(axes)])
    preserve_if(found, found, search.optimizer.getEvaluations() == search.bowl.calls)
    expect(found, "the search finds the optimum")


@harness(axes=AXES, limit=ints(0, 3), setter=one_of("setMaxIterations", "setMaxEvaluations"))
def limits_are_still_enforced(java: Java, axes: list[Axis], limit: int, setter: str) -> None:
    search = Search(java, axes, maximize=False)
    getattr(search.optimizer, setter)(limit)
    # From this far away, every one of the first steps is a large gain.
    outcome = search.run([1000.0] * len(axes))
    preserve_if(threw(outcome), outcome)
