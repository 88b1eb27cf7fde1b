"""GJChronology refuses February 29 in years such as 1500, which are leap years only in the Julian calendar.

Unexpected exception: a date exists if it is a Gregorian one from the cutover on, or a Julian one before it. Counting
days gives its instant, and every other date is refused. The report is about the overload with seven fields, so the
other one only has to keep the dates that it accepts.
"""

from calendar import isleap
from datetime import date

from poracle_py import Java, attempt, expect, harness, ints, one_of, preserve_if, threw, tuples

DAY_MILLIS, HOUR_MILLIS = 86_400_000, 3_600_000
EPOCH = date(1970, 1, 1).toordinal()
# Rome, Protestant Germany, Zurich, Britain and Russia. Their gaps swallow a leap day and a new year, among others.
CUTOVERS = [(1582, 10, 15), (1700, 3, 1), (1701, 1, 12), (1752, 9, 14), (1918, 2, 14)]
CUTOVER = one_of(*CUTOVERS)
TIME = one_of((0, 0, 0, 0), tuples(ints(0, 24), ints(0, 60), ints(0, 60), ints(0, 1000)))
Fields = tuple[int, ...]


def day_number(year: int, month: int, day: int, julian: bool) -> int | None:
    """Numbers the days like `date.toordinal`, or gives None if the calendar has no such date."""
    year += year < 0  # There is no year zero.
    leap = year % 4 == 0 if julian else isleap(year)
    lengths = [31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    if not (1 <= month <= 12 and 1 <= day <= lengths[month - 1]):
        return None
    past = year - 1
    return 365 * past + past // 4 + (-2 if julian else past // 400 - past // 100) + sum(lengths[: month - 1]) + day


def check_date(java: Java, cutover: Fields, fields: Fields, time: Fields, hours: int) -> None:
    first_day = date(*cutover).toordinal()
    year, month, day = fields
    number = day_number(year, month, day, julian=False)
    if number is None or number < first_day:
        number = day_number(year, month, day, julian=True)
        number = number if number is not None and number < first_day else None
    hour, minute, second, milli = time
    of_day = ((hour * 60 + minute) * 60 + second) * 1000 + milli
    wanted: int | str = "refused"
    if number is not None and year != 0 and hour < 24 and minute < 60 and second < 60 and milli < 1000:
        wanted = (number - EPOCH) * DAY_MILLIS + of_day - hours * HOUR_MILLIS

    chronology = java["org.joda.time.chrono.GJChronology"].getInstance(
        java["org.joda.time.DateTimeZone"].forOffsetHours(hours),
        java["org.joda.time.Instant"](java.cast("long", (first_day - EPOCH) * DAY_MILLIS)),
    )
    result = attempt(chronology.getDateTimeMillis, *fields, *time)
    outcome = "refused" if threw(result, java["java.lang.IllegalArgumentException"]) else result
    right = not threw(outcome) and outcome == wanted
    preserve_if(right, outcome)
    expect(right, f"the instant is {wanted}")
    short = attempt(chronology.getDateTimeMillis, *fields, of_day)
    preserve_if(not threw(short), short)
    midnight = attempt(lambda: java["org.joda.time.DateMidnight"](*fields, chronology).getMillis())
    preserve_if(not threw(midnight), midnight)


@harness(
    cutover=CUTOVER,
    fields=tuples(ints(-2000, 3000), ints(0, 13), one_of(ints(0, 32), ints(28, 32))),
    time=TIME,
    hours=one_of(0, 9, -5),
)
def only_real_dates_have_an_instant(java: Java, cutover: Fields, fields: Fields, time: Fields, hours: int) -> None:
    check_date(java, cutover, fields, time, hours)


@harness(
    cutover=CUTOVER,
    century=ints(-4, 24),
    year=one_of(0, ints(-4, 4)),
    day=ints(28, 30),
    time=TIME,
    examples=[((1582, 10, 15), 15, 0, 29, (0, 0, 0, 0))],
)
def leap_days_follow_the_cutover(java: Java, cutover: Fields, century: int, year: int, day: int, time: Fields) -> None:
    check_date(java, cutover, (100 * century + year, 2, day), time, 0)


@harness(
    cutover=one_of(CUTOVER, tuples(ints(1583, 2100), ints(1, 12), ints(1, 28))),
    months=ints(-1, 1),
    day=ints(1, 31),
    time=TIME,
    examples=[(cutover, 0, cutover[2], (0, 0, 0, 0)) for cutover in CUTOVERS],
)
def only_the_gap_is_missing(java: Java, cutover: Fields, months: int, day: int, time: Fields) -> None:
    check_date(java, cutover, (cutover[0], cutover[1] + months, day), time, 0)
