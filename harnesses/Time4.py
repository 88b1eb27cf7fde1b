"""Partial.with accepts a field that duplicates one that is already there, such as clockhourOfDay with hourOfDay.

Complementary cases: two fields with the same unit and range must be refused, as the public constructor does. Any other
field is added or changed as before, in the partial's own chronology. Fields without a range or a unit, other than the
year, are left out, because their order is not well defined.
"""

from typing import Any

from poracle_py import Java, attempt, expect, harness, ints, lists, one_of, preserve_if, threw, tuples

# From largest to smallest. The fields of one row have the same unit and range.
ROWS = [
    ["year"],
    ["monthOfYear"],
    ["dayOfYear"],
    ["dayOfMonth"],
    ["dayOfWeek"],
    ["halfdayOfDay"],
    ["hourOfDay", "clockhourOfDay"],
    ["hourOfHalfday", "clockhourOfHalfday"],
    ["minuteOfDay"],
    ["minuteOfHour"],
    ["secondOfMinute"],
    ["millisOfSecond"],
]
ROW_OF = {name: index for index, row in enumerate(ROWS) for name in row}
FIELD = one_of(*ROW_OF)


def describe(partial: Any) -> Any:
    if partial is None or threw(partial):
        return partial
    return [field.getName() for field in partial.getFieldTypes()], partial.getValues(), str(partial.getChronology())


@harness(
    fields=lists(tuples(FIELD, one_of(ints(1, 7), ints(0, 31))), max_size=3),
    name=FIELD,
    value=one_of(ints(0, 13), ints(-1, 61)),
    calendar=one_of("ISO", "Coptic", "Buddhist"),
    examples=[([("hourOfDay", 10), ("minuteOfHour", 20)], "clockhourOfDay", 6, "ISO")],
)
def only_duplicate_fields_are_refused(
    java: Java, fields: list[tuple[str, int]], name: str, value: int, calendar: str
) -> None:
    def field_type(field: str) -> Any:
        return getattr(java["org.joda.time.DateTimeFieldType"], field)()

    present = dict(field for _, field in sorted({ROW_OF[field[0]]: field for field in fields}.items()))
    partial = java["org.joda.time.Partial"](
        java.array("org.joda.time.DateTimeFieldType", [field_type(field) for field in present]),
        java.array("int", list(present.values())),
        java[f"org.joda.time.chrono.{calendar}Chronology"].getInstanceUTC(),
    )
    result = attempt(partial.with_, field_type(name), value)
    refused = threw(result, java["java.lang.IllegalArgumentException"])
    duplicate = name not in present and any(ROW_OF[field] == ROW_OF[name] for field in present)
    preserve_if(not duplicate, "refused" if refused else describe(result))
    preserve_if(True, describe(partial))
    expect(refused or not duplicate, "a second field with the same unit and range is refused")
