"""TimePeriodValues finds the latest middle by comparing each new period with the earliest middle instead.

Complementary cases: each of the six indices is preserved wherever the original points at a true extreme, and is
expected to point at one everywhere. Periods may tie, so the times are compared, not the indices.
"""

from typing import Any

from families.chart_series import listen
from poracle_py import Java, attempt, expect, harness, ints, lists, longs, one_of, preserve_if, tuples

PERIOD = "org.jfree.data.time.SimpleTimePeriod"
SERIES = "org.jfree.data.time.TimePeriodValues"
Period = tuple[int, int]
TIMES = one_of(longs(0, 12), longs(0, 500), longs(-(2**42), 2**42))
PERIODS = lists(tuples(TIMES, TIMES), max_size=8)


def check_extremes(series: Any, periods: list[Period]) -> None:
    starts, ends = [start for start, _ in periods], [end for _, end in periods]
    middles = [(start + end) // 2 for start, end in periods]
    for point, times in (("Start", starts), ("Middle", middles), ("End", ends)):
        for side, extreme in (("Min", min(times, default=None)), ("Max", max(times, default=None))):
            getter = f"get{side}{point}Index"
            index = getattr(series, getter)()
            found = times[index] if 0 <= index < len(times) else f"index {index}"
            right = found == extreme if times else index == -1
            preserve_if(right, getter, found)
            expect(right, f"{getter}() points at the extreme, or is -1 in an empty series")


@harness(times=PERIODS, examples=[([(100, 200), (300, 400), (0, 50), (150, 200)],)])
def indices_follow_additions(java: Java, times: list[Period]) -> None:
    series = java[SERIES]("Test")
    periods = [(min(pair), max(pair)) for pair in times]
    for position, period in enumerate(periods):
        series.add(java[PERIOD](*period), position + 1.0)
    check_extremes(series, periods)


@harness(times=PERIODS, first=ints(0, 7), count=ints(1, 4), later=ints(0, 2))
def indices_follow_deletions(java: Java, times: list[Period], first: int, count: int, later: int) -> None:
    series = java[SERIES]("Test")
    periods = [(min(pair), max(pair)) for pair in times]
    for period in periods:
        series.add(java[PERIOD](*period), 1.0)
    deleted = periods[first : first + count]
    if deleted:
        series.delete(first, first + len(deleted) - 1)
    for period in deleted[:later]:
        series.add(java[PERIOD](*period), 2.0)
    check_extremes(series, periods[:first] + periods[first + count :] + deleted[:later])


@harness(times=PERIODS)
def items_and_events_are_preserved(java: Java, times: list[Period]) -> None:
    series = java[SERIES]("Test")
    events = listen(java, series)
    for position, pair in enumerate(times):
        series.add(java[PERIOD](min(pair), max(pair)), position + 1.0)
    preserve_if(True, [attempt(java[PERIOD], *pair) for pair in times[:1]])
    preserve_if(True, attempt(series.add, java.cast("org.jfree.data.time.TimePeriodValue", None)))
    preserve_if(True, [series.getDataItem(i) for i in range(series.getItemCount())], len(events))
    preserve_if(True, series.getKey(), series.getDomainDescription(), series.getRangeDescription())
