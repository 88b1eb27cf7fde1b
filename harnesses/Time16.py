"""DateTimeFormatter.parseInto replaces the instant's year by the default year when the text has no year.

Existing general assertion: by the Javadoc only the parsed fields change, and the default year is ignored. The other
parse methods still use it, and the bucket's computeMillis is documented as idempotent. The hours around the new year
are another bug's subject, so on its first and last day an instant is only taken at midday.
"""

from families.parse_into import (
    PARSED,
    PATTERN,
    YEAR,
    Numbers,
    bucket_is_idempotent,
    check_parse_into,
    only_parsed_fields_change,
    parsing_options_are_preserved,
)
from poracle_py import Java, harness, one_of

__all__ = ["bucket_is_idempotent", "only_parsed_fields_change", "parsing_options_are_preserved"]


@harness(
    zone=one_of("Asia/Tokyo", "Europe/London", "America/New_York"),
    year=YEAR,
    day=one_of((1, 1), (12, 31)),
    pattern=PATTERN,
    parsed=PARSED,
    examples=[("Asia/Tokyo", 2004, (1, 1), "M", (2004, 5, 1, 0))],
)
def year_is_kept_on_its_first_and_last_day(
    java: Java, zone: str, year: int, day: Numbers, pattern: str, parsed: Numbers
) -> None:
    check_parse_into(java, "ISO", zone, (year, *day, 12, 20, 30, 0), pattern, parsed, None)
