"""A copy of part of a time series reports the smallest and largest value of the whole series.

Complementary cases: the bounds are preserved wherever the original has them right, and the bounds of a copy are
expected to be those of its own values, ignoring null and NaN as the Javadoc says. An empty range of periods takes a
separate path, which the failing test does not speak for, so the bounds of that copy are left open.
"""

import math
from typing import Any

from families.chart_series import DAYS, ITEMS, Item, day, time_series
from families.chart_time_series import copy_by_index_is_preserved, copy_by_period_is_preserved, editing_is_preserved
from poracle_py import Java, booleans, expect, harness, ints, preserve_if

__all__ = ["copy_by_index_is_preserved", "copy_by_period_is_preserved", "editing_is_preserved"]

RISING = [(39_814, 100.0), (40_179, 101.0), (40_544, 102.0)]


def has_its_own_bounds(series: Any) -> bool:
    values = (series.getValue(i) for i in range(series.getItemCount()))
    known = [float(value) for value in values if value is not None and not math.isnan(value)]
    if not known:
        return math.isnan(series.getMinY()) and math.isnan(series.getMaxY())
    return bool(series.getMinY() == min(known) and series.getMaxY() == max(known))


@harness(items=ITEMS, one=ints(0, 6), other=ints(0, 6), by_period=booleans(), examples=[(RISING, 0, 1, False)])
def copy_has_its_own_bounds(java: Java, items: list[Item], one: int, other: int, by_period: bool) -> None:
    days = sorted(dict(items))
    if not days:
        return
    series = time_series(java, items)
    limits = sorted((one % len(days), other % len(days)))
    copy = series.createCopy(*([day(java, days[i]) for i in limits] if by_period else limits))
    expect(copy is not None and has_its_own_bounds(copy), "a copy's bounds are its own smallest and largest value")
    preserve_if(True, series.getMinY(), series.getMaxY())


@harness(items=ITEMS, deleted=DAYS, count=ints(0, 8), age=ints(0, 2500))
def bounds_follow_removals(java: Java, items: list[Item], deleted: int, count: int, age: int) -> None:
    series = time_series(java, items)
    series.delete(day(java, deleted))
    series.setMaximumItemCount(count)
    series.setMaximumItemAge(age)
    preserve_if(has_its_own_bounds(series), series.getMinY(), series.getMaxY())
