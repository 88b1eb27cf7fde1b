"""The bug is in a regression's sum of errors, so its line stays the same."""

from poracle_py import Java, doubles, harness, lists, preserve_if, tuples


@harness(points=lists(tuples(doubles(-200, 200), doubles(-200, 200)), min_size=2, max_size=6))
def line_is_preserved(java: Java, points: list[tuple[float, float]]) -> None:
    regression = java["org.apache.commons.math.stat.regression.SimpleRegression"]()
    for x, y in points:
        regression.addData(x, y)
    preserve_if(True, regression.getSlope(), regression.getIntercept(), abs_tol=1e-6)
