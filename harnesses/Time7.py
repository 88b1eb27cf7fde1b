"""DateTimeFormatter.parseInto applies the zone's offset twice, and so takes the wrong year around the new year.

Unexpected exception: February 29 is refused in a leap year. By the Javadoc only the parsed fields change, and a missing
year is the instant's own, in its chronology and zone. A formatter with a zone of its own is only tried away from the
new year, where both zones agree on the year.
"""

from families.parse_into import (
    CALENDAR,
    DAY_MILLIS,
    FORMAT,
    PARSED,
    PATTERN,
    YEAR,
    ZONE,
    Numbers,
    bucket_is_idempotent,
    check_parse_into,
    local_fields,
    only_parsed_fields_change,
    parsing_options_are_preserved,
)
from poracle_py import Java, attempt, harness, ints, one_of, preserve_if

__all__ = ["bucket_is_idempotent", "only_parsed_fields_change", "parsing_options_are_preserved"]


@harness(
    calendar=CALENDAR,
    zone=ZONE,
    year=YEAR,
    millis=one_of(ints(-1, 0), ints(-DAY_MILLIS, DAY_MILLIS)),
    pattern=PATTERN,
    parsed=PARSED,
    examples=[
        ("ISO", "America/New_York", 2004, 0, "M d", (2004, 2, 29, 0)),
        ("ISO", "Asia/Tokyo", 2005, -1, "M d", (2004, 2, 29, 0)),
    ],
)
def year_is_kept_around_the_new_year(
    java: Java, calendar: str, zone: str, year: int, millis: int, pattern: str, parsed: Numbers
) -> None:
    check_parse_into(java, calendar, zone, local_fields(year, (0, millis)), pattern, parsed, None)


@harness(language=one_of("en", "fr", None), position=ints(0, 6))
def formatters_keep_their_limits(java: Java, language: str | None, position: int) -> None:
    locale = java["java.util.Locale"]
    formatter = java[FORMAT].forPattern("M d").withLocale(locale.ENGLISH).withLocale(language and locale(language))
    instant = java["org.joda.time.MutableDateTime"](2001, 5, 6, 0, 0, 0, 0, java["org.joda.time.DateTimeZone"].UTC)
    printing_only = java["org.joda.time.format.DateTimeFormatter"](formatter.getPrinter(), None)
    preserve_if(True, str(formatter.getLocale()), attempt(printing_only.parseInto, instant, "3 4", 0))
    preserve_if(True, attempt(formatter.parseInto, instant, "12 4", position), instant.getMillis())
