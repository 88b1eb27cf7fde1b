"""Any sequence of addOrUpdate calls that works today leaves the same items in the series."""

from poracle_py import Java, booleans, doubles, harness, ints, lists, preserve_if, tuples


@harness(sort=booleans(), duplicates=booleans(), points=lists(tuples(ints(0, 9), doubles(-10, 10)), max_size=7))
def items_are_preserved(java: Java, sort: bool, duplicates: bool, points: list[tuple[int, float]]) -> None:
    series = java["org.jfree.data.xy.XYSeries"](java.cast("java.lang.String", "Series"), sort, duplicates)
    for x, y in points:
        series.addOrUpdate(float(x), y)
    preserve_if(True, series.toArray())
