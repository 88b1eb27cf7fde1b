"""Adding months or days to a MonthDay works in 1970, so February 29 is refused or skipped.

Unexpected exception: a MonthDay lives in a leap year. By the Javadoc, months wrap at the end of the year and the day
is cut to the last valid one. Days are added across one month's end at most, which is as far as the report goes.
Partials that have a year are not affected.
"""

from calendar import monthrange
from datetime import date, timedelta
from typing import Any

from poracle_py import Java, attempt, booleans, expect, harness, ints, one_of, preserve_if, threw

LEAP_YEAR = 2000
DAY = one_of(ints(28, 31), ints(1, 31))
MONTHS = one_of(ints(-2, 2), ints(-50, 50), ints(-100_000, 100_000))


def last_valid(month: int, day: int) -> tuple[int, int]:
    return month, min(day, monthrange(LEAP_YEAR, month)[1])


def check_sum(java: Java, start: tuple[int, int], unit: str, amount: int, minus: bool, wanted: tuple[int, int]) -> None:
    month_day = java["org.joda.time.MonthDay"](*start)
    method = getattr(month_day, ("minus" if minus else "plus") + unit)
    result = attempt(method, -amount if minus else amount)
    outcome: Any = result if result is None or threw(result) else tuple(result.getValues())
    right = not threw(outcome) and outcome == wanted
    preserve_if(right, outcome, month_day.getValues())
    expect(right, f"the result is {wanted}")


@harness(month=ints(1, 12), day=DAY, months=MONTHS, minus=booleans(), examples=[(2, 29, 1, False), (3, 31, -1, True)])
def months_wrap_in_a_leap_year(java: Java, month: int, day: int, months: int, minus: bool) -> None:
    start = last_valid(month, day)
    check_sum(java, start, "Months", months, minus, last_valid((month - 1 + months) % 12 + 1, start[1]))


@harness(month=ints(1, 12), day=DAY, days=ints(-28, 28), minus=booleans(), examples=[(2, 29, 1, False)])
def days_wrap_in_a_leap_year(java: Java, month: int, day: int, days: int, minus: bool) -> None:
    start = last_valid(month, day)
    # Crossing the new year by at most 28 days never reaches the neighbouring year's February.
    end = date(LEAP_YEAR, *start) + timedelta(days)
    check_sum(java, start, "Days", days, minus, (end.month, end.day))


@harness(year=ints(1890, 2110), month=ints(1, 12), day=DAY, amount=ints(-60, 60), examples=[(2004, 2, 29, 48)])
def dates_with_a_year_are_preserved(java: Java, year: int, month: int, day: int, amount: int) -> None:
    local = java["org.joda.time.LocalDate"](year, month, min(day, monthrange(year, month)[1]))
    partial, units = java["org.joda.time.Partial"](local), java["org.joda.time.DurationFieldType"]
    gapped = partial.without(java["org.joda.time.DateTimeFieldType"].dayOfMonth())
    gapped = gapped.with_(java["org.joda.time.DateTimeFieldType"].hourOfDay(), 1)
    sums = (
        local.plusMonths(amount),
        java["org.joda.time.YearMonth"](year, month).plusMonths(amount),
        partial.withFieldAdded(units.months(), amount),
        partial.withFieldAdded(units.days(), amount),
        gapped.withFieldAdded(units.months(), amount),
    )
    preserve_if(True, [None if total is None else total.getValues() for total in sums])
