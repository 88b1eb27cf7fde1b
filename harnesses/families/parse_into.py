"""What DateTimeFormatter.parseInto promises: the parsed fields are set, and all others stay as they were."""

from calendar import monthrange
from datetime import datetime, timedelta
from typing import Any

from poracle_py import Java, attempt, booleans, expect, harness, ints, nullable, one_of, preserve_if, threw, tuples

FORMAT = "org.joda.time.format.DateTimeFormat"
ZONE = one_of(
    "Europe/London", "America/New_York", "Asia/Tokyo", "UTC", "Europe/Paris", "Pacific/Auckland", "Pacific/Honolulu"
)
CALENDAR = one_of("ISO", "ISO", "Buddhist")
YEAR = one_of(ints(1999, 2005), ints(1890, 2110))
DAY_MILLIS = 86_400_000
# Two days clear of either new year, so that every zone agrees on the year.
MID_YEAR = tuples(ints(2, 362), ints(0, DAY_MILLIS - 1))
PATTERN = one_of("M d", "M", "d", "d M", "M d H", "M H", "H", "y", "y M", "M d y")
# The year, month, day and hour in the text.
PARSED = tuples(YEAR, one_of(2, ints(1, 12)), one_of(29, ints(1, 31)), ints(0, 23))
Numbers = tuple[int, ...]


def chronology_in(java: Java, calendar: str, zone: str) -> Any:
    return java[f"org.joda.time.chrono.{calendar}Chronology"].getInstance(
        java["org.joda.time.DateTimeZone"].forID(zone)
    )


def local_fields(year: int, moment: Numbers) -> Numbers:
    """The fields of the time that lies the given days and milliseconds after the year's start."""
    time = datetime(year, 1, 1) + timedelta(days=moment[0], milliseconds=moment[1])
    return *time.timetuple()[:6], time.microsecond // 1000


def describe(time: Any) -> Any:
    return time if time is None or threw(time) else (time.getMillis(), str(time.getChronology()))


def check_parse_into(
    java: Java, calendar: str, zone: str, start: Numbers, pattern: str, parsed: Numbers, default_year: int | None
) -> None:
    era = 543 if calendar == "Buddhist" else 0
    given = {letter: value for letter, value in zip("yMdH", parsed, strict=True) if letter in pattern}
    year, month = given.get("y", start[0]), given.get("M", start[1])
    # A kept day is cut to the month's length, first in the new year and then in the new month.
    day = given.get("d", min(start[2], monthrange(year, start[1])[1], monthrange(year, month)[1]))
    text = " ".join(str(given[letter] + era * (letter == "y")) for letter in pattern.split())

    def create(*fields: int) -> Any:
        # Only the ISO constructor resolves gaps and overlaps in the way that parsing does.
        time = java["org.joda.time.MutableDateTime"](*fields, chronology_in(java, "ISO", zone))
        time.setChronology(chronology_in(java, calendar, zone))
        return time

    instant, wanted = create(*start), attempt(create, year, month, day, given.get("H", start[3]), *start[4:])
    formatter = java[FORMAT].forPattern(pattern)
    if default_year is not None:
        formatter = formatter.withDefaultYear(default_year)
    position = attempt(formatter.parseInto, instant, text, 0)
    refused = threw(position, java["java.lang.IllegalArgumentException"])
    outcome = "refused" if refused else (position, describe(instant))
    right = refused if threw(wanted) else not threw(position) and outcome == (len(text), describe(wanted))
    preserve_if(True, describe(wanted))
    preserve_if(right, outcome)
    expect(right, lambda: f"parsing {text!r} gives {'an exception' if threw(wanted) else wanted}")


@harness(
    calendar=CALENDAR,
    zone=ZONE,
    year=YEAR,
    moment=MID_YEAR,
    pattern=PATTERN,
    parsed=PARSED,
    default_year=nullable(YEAR),
    examples=[
        ("ISO", "Europe/London", 2004, (8, 44_430_000), "M d", (2004, 2, 29, 0), 2012),
        ("Buddhist", "America/New_York", 2000, (2, 0), "M d H", (2000, 10, 29, 1), None),
        ("Buddhist", "America/New_York", 2000, (2, 0), "M d H", (2000, 4, 2, 2), None),
    ],
)
def only_parsed_fields_change(
    java: Java,
    calendar: str,
    zone: str,
    year: int,
    moment: Numbers,
    pattern: str,
    parsed: Numbers,
    default_year: int | None,
) -> None:
    check_parse_into(java, calendar, zone, local_fields(year, moment), pattern, parsed, default_year)


@harness(
    pattern=one_of("M d", "M", "D", "w e", "EEE MMM d", "HH:mm Z", "M d ZZZ", "yy-M-d", "yyyy-MM-dd'T'HH:mm:ss.SSSZZ"),
    zones=tuples(ZONE, ZONE, one_of(None, ZONE)),
    years=tuples(YEAR, YEAR, nullable(YEAR)),
    moments=tuples(MID_YEAR, MID_YEAR),
    options=tuples(booleans(), CALENDAR, one_of("en", "fr")),
    margins=tuples(ints(0, 2), one_of(0, ints(0, 4))),
)
def parsing_options_are_preserved(
    java: Java,
    pattern: str,
    zones: tuple[str, str, str | None],
    years: tuple[int, int, int | None],
    moments: tuple[Numbers, Numbers],
    options: tuple[bool, str, str],
    margins: Numbers,
) -> None:
    (offset_parsed, calendar, language), (position, cut) = options, margins
    instant, printed = (
        java["org.joda.time.MutableDateTime"](*local_fields(year, moment), chronology_in(java, "ISO", zone))
        for year, moment, zone in zip(years[:2], moments, zones[:2], strict=True)
    )
    formatter = java[FORMAT].forPattern(pattern).withLocale(java["java.util.Locale"](language))
    text = str(formatter.print_(printed))
    text = text[: len(text) - cut]
    # Without a pivot, two-digit years would depend on today's date.
    formatter = formatter.withPivotYear(java.cast("int", years[2] or 2000))
    if offset_parsed:
        formatter = formatter.withOffsetParsed()
    if zones[2] is not None:
        formatter = formatter.withZone(java["org.joda.time.DateTimeZone"].forID(zones[2]))
    # Which calendar a missing year is counted in is left open.
    if calendar != "ISO" and pattern.startswith("y"):
        formatter = formatter.withChronology(chronology_in(java, calendar, zones[1]))

    whole = formatter if years[2] is None else formatter.withDefaultYear(years[2])
    preserve_if(True, text, describe(attempt(whole.parseDateTime, text)), attempt(whole.parseMillis, text))
    preserve_if(True, attempt(lambda: str(whole.parseLocalDateTime(text))), attempt(whole.parseInto, None, text, 0))
    end = attempt(formatter.withDefaultYear(years[0]).parseInto, instant, "#" * position + text, position)
    preserve_if(True, end)
    preserve_if(not threw(end) and end >= 0, describe(instant))


@harness(zone=ZONE, year=YEAR, pattern=PATTERN, parsed=PARSED, reset=booleans())
def bucket_is_idempotent(java: Java, zone: str, year: int, pattern: str, parsed: Numbers, reset: bool) -> None:
    bucket = java["org.joda.time.format.DateTimeParserBucket"](
        0, chronology_in(java, "ISO", zone), java["java.util.Locale"].UK, None, year
    )
    text = " ".join(str(parsed["yMdH".index(letter)]) for letter in pattern.split())
    java[FORMAT].forPattern(pattern).getParser().parseInto(bucket, text, 0)
    first, second = bucket.computeMillis(reset), bucket.computeMillis(reset)
    preserve_if(first == second, first - second)
    preserve_if(reset or "y" in pattern, first)
