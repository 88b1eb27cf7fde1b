"""LocalDate and LocalDateTime lose the era when they copy the fields of a Calendar or a Date from before year 1.

Existing general assertion: the copy has exactly the calendar's field values, with 1 BC as year 0. A February 29 that
only the Julian calendar has is refused. Equality and the constructors, which the tests use, must not change.
"""

from calendar import isleap
from typing import Any

from poracle_py import Java, attempt, booleans, expect, harness, ints, one_of, preserve_if, threw, tuples

Fields = tuple[int, ...]
YEAR = one_of(ints(-5, 5), ints(-3000, 3000), ints(1965, 1975))
FIELDS = tuples(YEAR, ints(1, 12), ints(1, 31), ints(0, 23), ints(0, 59), ints(0, 59), ints(0, 999))
KIND = one_of("LocalDateTime", "LocalDate")
CALENDAR_FIELDS = ("ERA", "YEAR", "MONTH", "DAY_OF_MONTH", "HOUR_OF_DAY", "MINUTE", "SECOND", "MILLISECOND")


def fields_of(local: Any) -> Any:
    if local is None or threw(local):
        return local
    date = local.getYear(), local.getMonthOfYear(), local.getDayOfMonth()
    if local.size() == 3:
        return date
    return *date, local.getHourOfDay(), local.getMinuteOfHour(), local.getSecondOfMinute(), local.getMillisOfSecond()


@harness(
    kind=KIND,
    from_date=booleans(),
    fields=FIELDS,
    examples=[("LocalDateTime", True, (0, 2, 3, 4, 5, 6, 7)), ("LocalDate", False, (-2, 2, 3, 4, 5, 6, 7))],
)
def copy_has_the_calendars_fields(java: Java, kind: str, from_date: bool, fields: Fields) -> None:
    gregorian = java["java.util.GregorianCalendar"]
    # A lenient calendar counts year 0 and below as BC.
    calendar = gregorian(fields[0], fields[1] - 1, *fields[2:6])
    calendar.set(gregorian.MILLISECOND, fields[6])
    date = calendar.getTime()
    era, year, month, day, *time = (calendar.get(getattr(gregorian, name)) for name in CALENDAR_FIELDS)
    year = year if era == gregorian.AD else 1 - year
    wanted: Any = (year, month + 1, day, *(time if kind == "LocalDateTime" else ()))
    if (month + 1, day) == (2, 29) and not isleap(year):
        wanted = "refused"

    local = java[f"org.joda.time.{kind}"]
    copy = attempt(local.fromDateFields, date) if from_date else attempt(local.fromCalendarFields, calendar)
    outcome = "refused" if threw(copy, java["java.lang.IllegalArgumentException"]) else fields_of(copy)
    preserve_if(year > 0, outcome)
    preserve_if(True, calendar.getTimeInMillis(), date.getTime())
    expect(not threw(outcome) and outcome == wanted, f"the copy is {wanted}")


@harness(kind=KIND, first=FIELDS, second=FIELDS, same=booleans())
def construction_and_equality_are_preserved(java: Java, kind: str, first: Fields, second: Fields, same: bool) -> None:
    local, size = java[f"org.joda.time.{kind}"], 3 if kind == "LocalDate" else 7
    a, b = local(*first[:size]), local(*(first if same else second)[:size])
    preserve_if(True, fields_of(a), a.equals(b), a.isBefore(b))
    preserve_if(True, attempt(local.fromDateFields, None), attempt(local.fromCalendarFields, None))
