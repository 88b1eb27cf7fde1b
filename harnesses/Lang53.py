"""Rounding a date up to the next second or minute also drops the larger fields.

Reference implementation: the nearest second, minute or hour is plain arithmetic on milliseconds. A fix must find it,
except next to a change of daylight saving time, where it only has to keep what the original gets right. Truncating,
and rounding to days or more, are not affected.
"""

from datetime import datetime, timedelta
from typing import Any

from poracle_py import Java, attempt, expect, harness, ints, longs, one_of, preserve_if, threw, tuples

DATE_UTILS = "org.apache.commons.lang.time.DateUtils"
ERA, YEAR, MONTH, WEEK_OF_YEAR, DATE, AM_PM, SEMI_MONTH = 0, 1, 2, 3, 5, 9, 1001
HOUR, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND = 10, 11, 12, 13, 14
LENGTHS = {SECOND: 1000, MINUTE: 60_000, HOUR: 3_600_000, HOUR_OF_DAY: 3_600_000, MILLISECOND: 1}


def hours_since_1970(year: int, month: int, day: int, hour: int) -> int:
    return (datetime(year, month, day, hour) - datetime(1970, 1, 1)) // timedelta(hours=1)


Time = tuple[int, int, int, int]

TEST_HOUR, REPEATED_HOUR = hours_since_1970(2007, 7, 2, 8), hours_since_1970(2004, 10, 31, 7)
HOURS = one_of(longs(100_000, 500_000), longs(REPEATED_HOUR - 1, REPEATED_HOUR + 2), TEST_HOUR)
TIMES = tuples(HOURS, ints(0, 59), ints(0, 59), ints(0, 999))
ZONES = one_of("GMT", "America/Denver", "GMT+05:30")


def calendar_at(java: Java, zone: str, time: Time) -> Any:
    hours, minutes, seconds, millis = time
    calendar = java["java.util.GregorianCalendar"](java["java.util.TimeZone"].getTimeZone(zone))
    calendar.setTimeInMillis(((hours * 60 + minutes) * 60 + seconds) * 1000 + millis)
    return calendar


def instant_of(result: Any) -> Any:
    return result if result is None or threw(result) else result.getTime()


def through_each_overload(java: Java, method: Any, calendar: Any, field: int) -> list[Any]:
    """The results in milliseconds. The overloads for dates work in the default zone, which is restored after a run."""
    java["java.util.TimeZone"].setDefault(calendar.getTimeZone())
    dates = (calendar.getTime(), java.cast("java.lang.Object", calendar))
    results = [instant_of(attempt(method, calendar, field)), *(attempt(method, date, field) for date in dates)]
    return [instant_of(result) for result in results]


@harness(
    zone=ZONES,
    time=TIMES,
    field=one_of(*LENGTHS),
    examples=[("GMT", (TEST_HOUR, 8, 50, 0), MINUTE), ("GMT", (TEST_HOUR, 8, 20, 600), SECOND)],
)
def rounding_finds_the_nearest(java: Java, zone: str, time: Time, field: int) -> None:
    calendar = calendar_at(java, zone, time)
    instant, length, offset_at = calendar.getTimeInMillis(), LENGTHS[field], calendar.getTimeZone().getOffset
    excess = (instant + offset_at(instant)) % length
    nearest = instant - excess + (length if 2 * excess >= length else 0)
    results = through_each_overload(java, java[DATE_UTILS].round, calendar, field)
    right = all(result == nearest for result in results)
    preserve_if(right, results, calendar.getTimeInMillis())
    steady = offset_at(instant - 3 * LENGTHS[HOUR]) == offset_at(instant + 3 * LENGTHS[HOUR])
    expect(right or not steady, lambda: f"{instant} rounds to {nearest}, not {results}")


@harness(zone=ZONES, time=TIMES, field=one_of(*LENGTHS, DATE, AM_PM, SEMI_MONTH, MONTH, YEAR, ERA, WEEK_OF_YEAR))
def the_rest_is_preserved(java: Java, zone: str, time: Time, field: int) -> None:
    calendar = calendar_at(java, zone, time)
    preserve_if(True, through_each_overload(java, java[DATE_UTILS].truncate, calendar, field))
    preserve_if(field not in LENGTHS, lambda: through_each_overload(java, java[DATE_UTILS].round, calendar, field))
