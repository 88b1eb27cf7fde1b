"""Cloning an empty time series throws, because the clone is made by copying items 0 to -1.

Unexpected exception: a clone is equal to its series and independent of it, whatever the size. Copying a part of a
series must still refuse an end before the start.
"""

from families.chart_series import DAYS, ITEMS, Item, contents, day, number, settings, time_series
from families.chart_time_series import copy_by_index_is_preserved, copy_by_period_is_preserved, editing_is_preserved
from poracle_py import Java, attempt, expect, harness, preserve_if, strings, threw

__all__ = ["copy_by_index_is_preserved", "copy_by_period_is_preserved", "editing_is_preserved"]


@harness(items=ITEMS, description=strings("ab", max_size=6), changed=DAYS, examples=[([], "", 39_083)])
def clone_is_equal_and_independent(java: Java, items: list[Item], description: str, changed: int) -> None:
    series = time_series(java, items)
    series.setRangeDescription(description)
    before = contents(series)
    clone = attempt(series.clone)
    expect(clone is not None and not threw(clone), "every series can be cloned")
    if clone is None or threw(clone):
        return
    preserve_if(True, contents(clone), settings(clone))
    expect(contents(clone) == before and series.equals(clone), "the clone equals the series")
    series.addOrUpdate(day(java, changed), number(java, 999.0))
    expect(contents(clone) == before and not series.equals(clone), "changing the series does not change the clone")
