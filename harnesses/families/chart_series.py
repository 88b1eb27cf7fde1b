"""JFreeChart's data series: building them, reading them back and listening to them."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from poracle_py import Java, doubles, ints, lists, nullable, one_of, tuples

Item = tuple[int, float | None]

# Days are spreadsheet serial numbers, like Day.getSerialIndex(). The narrow span makes them meet often.
DAY_ZERO = date(1899, 12, 30)
DAYS = one_of(ints(38_580, 38_592), ints(38_300, 40_600))
VALUES = nullable(one_of(1.0, doubles(-200, 200, nan=True)))
ITEMS = lists(tuples(DAYS, VALUES), max_size=7)


def number(java: Java, value: float | None) -> Any:
    return java.cast("java.lang.Number", None if value is None else java["java.lang.Double"].valueOf(float(value)))


def day(java: Java, serial: int | None) -> Any:
    if serial is None:
        return java.cast("org.jfree.data.time.RegularTimePeriod", None)
    when = DAY_ZERO + timedelta(days=int(serial))
    return java["org.jfree.data.time.Day"](when.day, when.month, when.year)


def time_series(java: Java, items: Sequence[Item]) -> Any:
    """A daily series. Of two items for one day, the later is kept."""
    series = java["org.jfree.data.time.TimeSeries"]("S")
    for serial, value in dict(items).items():
        series.add(day(java, serial), number(java, value))
    return series


def contents(series: Any) -> list[tuple[int, str]]:
    """Each day with its value, as text so that NaN equals itself."""
    return [(series.getTimePeriod(i).getSerialIndex(), str(series.getValue(i))) for i in range(series.getItemCount())]


def settings(series: Any) -> list[Any]:
    names = [series.getKey(), series.getDomainDescription(), series.getRangeDescription()]
    return [*names, series.getMaximumItemCount(), series.getMaximumItemAge()]


def listen(java: Java, series: Any) -> list[Any]:
    """A list that grows by each change event of the series."""
    # The listener's package differs between versions, so ask the method that takes it.
    methods = java["org.jfree.data.general.Series"].class_.getDeclaredMethods()
    listener = next(each for each in methods if each.getName() == "addChangeListener").getParameterTypes()[0]
    events: list[Any] = []
    series.addChangeListener(java.implement(listener.getName(), events.append))
    return events
