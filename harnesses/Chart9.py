"""Copying a time series between two periods throws when both fall in the same gap between its items.

Unexpected exception: every copy that works today must stay the same, and so must the refusal of null or reversed
limits. The Javadoc promises a copy of the series from start until end, which for a gap is an empty one.
"""

from families.chart_series import DAYS, ITEMS, Item, contents, day, number, settings, time_series
from families.chart_time_series import copy_by_index_is_preserved, copy_by_period_is_preserved, editing_is_preserved
from poracle_py import Java, attempt, expect, harness, threw

__all__ = ["copy_by_index_is_preserved", "copy_by_period_is_preserved", "editing_is_preserved"]


@harness(items=ITEMS, one=DAYS, other=DAYS, examples=[([(38_583, 1.0), (38_748, 1.0)], 38_687, 38_735)])
def copy_holds_the_items_between_the_periods(java: Java, items: list[Item], one: int, other: int) -> None:
    start, end = sorted((one, other))
    series = time_series(java, items)
    series.setRangeDescription("Price")
    series.setMaximumItemCount(50)
    before = contents(series)
    expect([serial for serial, _ in before] == sorted(dict(items)), "the series holds its days in order")
    copy = attempt(series.createCopy, day(java, start), day(java, end))
    expect(copy is not None and not threw(copy), "any start on or before the end gives a copy")
    if copy is None or threw(copy):
        return
    expect(contents(copy) == [item for item in before if start <= item[0] <= end], "it holds the items in the range")
    expect(settings(copy) == settings(series), "it has the name, descriptions and limits of the series")
    copy.addOrUpdate(day(java, start), number(java, 999.0))
    expect(contents(series) == before, "neither copying nor changing the copy changes the series")
