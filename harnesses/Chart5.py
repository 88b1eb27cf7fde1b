"""XYSeries.addOrUpdate throws when a sorted series that allows duplicates already holds the x-value.

Unexpected exception: every sequence of calls that works today must leave the same items, results and events. A
duplicate is expected to be added after the items with its x-value, as in the failing test and as add() does.
"""

from typing import Any

from families.chart_series import listen, number
from poracle_py import (
    Java,
    attempt,
    booleans,
    doubles,
    expect,
    harness,
    ints,
    lists,
    nullable,
    one_of,
    preserve_if,
    threw,
    tuples,
)

XY_SERIES = "org.jfree.data.xy.XYSeries"
Point = tuple[float, float | None]
POINTS = lists(tuples(one_of(1.0, 2.0, 3.0, doubles(-10, 10)), nullable(doubles(-10, 10))), min_size=1, max_size=7)


def points_of(series: Any) -> list[Point]:
    return [(series.getX(i), series.getY(i)) for i in range(series.getItemCount())]


@harness(points=POINTS, added=ints(0, 4), sort=booleans(), duplicates=booleans(), limit=one_of(100, ints(0, 5)))
def updating_is_preserved(
    java: Java, points: list[Point], added: int, sort: bool, duplicates: bool, limit: int
) -> None:
    series = java[XY_SERIES]("Series", sort, duplicates)
    series.setMaximumItemCount(limit)
    events = listen(java, series)
    for x, y in points[:added]:
        preserve_if(True, attempt(series.add, number(java, x), number(java, y)))
    for x, y in points[added:]:
        preserve_if(True, series.addOrUpdate(number(java, x), number(java, y)), series.indexOf(number(java, x)))
    preserve_if(True, attempt(series.addOrUpdate, number(java, None), number(java, 1.0)))
    preserve_if(True, points_of(series), len(events), series.getAutoSort(), series.getAllowDuplicateXValues())


@harness(points=POINTS, limit=one_of(100, ints(1, 5)), examples=[([(1.0, 1.0), (1.0, 2.0)], 100)])
def duplicates_are_added_in_order(java: Java, points: list[Point], limit: int) -> None:
    series = java[XY_SERIES]("Series", True, True)
    series.setMaximumItemCount(limit)
    events = listen(java, series)
    wanted: list[Point] = []
    for x, y in points:
        overwritten = attempt(series.addOrUpdate, number(java, x), number(java, y))
        expect(not threw(overwritten), "a duplicate x-value is allowed")
        expect(overwritten is None, "nothing is overwritten")
        wanted = sorted([*wanted, (x, y)], key=lambda point: point[0])[-limit:]
    expect(points_of(series) == wanted, "the items are sorted by x, then by arrival")
    expect(len(events) == len(points), "each call sends one event")
