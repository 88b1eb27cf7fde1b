"""Where the simplex solver's point is feasible and as good as one row alone allows, a fix finds one as good."""

from poracle_py import Java, harness, ints, lists, preserve_if

LINEAR = "org.apache.commons.math.optimization.linear"


@harness(costs=lists(ints(1, 9), size=3), rows=lists(lists(ints(1, 9), size=4), min_size=1, max_size=4))
def optimum_is_preserved(java: Java, costs: list[int], rows: list[list[int]]) -> None:
    """A row is three coefficients and an upper bound. With zeros, even the real fix returns infeasible points."""
    at_most = java[f"{LINEAR}.Relationship"].LEQ
    constraints = [
        java[f"{LINEAR}.LinearConstraint"](java.array("double", list(map(float, row[:3]))), at_most, float(row[3]))
        for row in rows
    ]
    objective = java[f"{LINEAR}.LinearObjectiveFunction"](java.array("double", list(map(float, costs))), 0.0)
    goal = java["org.apache.commons.math.optimization.GoalType"].MAXIMIZE
    optimum = java[f"{LINEAR}.SimplexSolver"]().optimize(objective, java.list(constraints), goal, True)
    x, y, z = optimum.getPoint()
    feasible = all(a * x + b * y + c * z <= bound + 1e-6 for a, b, c, bound in rows)
    value = optimum.getValue()
    best = any(all(cost * row[3] <= value * row[j] + 1e-9 for j, cost in enumerate(costs)) for row in rows)
    preserve_if(feasible and best, feasible, value, abs_tol=1e-6)
