"""No two of these fields have the same unit and range, so Partial.with adds or refuses them as before."""

from poracle_py import Java, harness, ints, lists, one_of, preserve_if, tuples

FIELDS = one_of("monthOfYear", "dayOfMonth", "clockhourOfDay", "minuteOfHour", "secondOfMinute")


@harness(calendar=one_of("ISO", "Coptic", "Buddhist"), fields=lists(tuples(FIELDS, ints(0, 31)), max_size=4))
def partial_is_preserved(java: Java, calendar: str, fields: list[tuple[str, int]]) -> None:
    partial = java["org.joda.time.Partial"](java[f"org.joda.time.chrono.{calendar}Chronology"].getInstanceUTC())
    try:
        for name, value in fields:
            partial = partial.with_(getattr(java["org.joda.time.DateTimeFieldType"], name)(), value)
        shown = f"{partial.toStringList()} {partial.getChronology()}"
    except java["java.lang.IllegalArgumentException"]:
        shown = "refused"
    preserve_if(True, shown)
