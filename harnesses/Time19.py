"""Where clocks go back to an offset of zero, as in London, an ambiguous local time resolves to the later instant.

Existing general assertion: by the Javadoc, a local time in an overlap or a gap takes the offset from before the
transition. That gives the right offset around any transition, and a fix keeps it wherever the original has it. It is
demanded in the overlaps that the report is about: those that do not end at a negative offset.
"""

from poracle_py import Java, attempt, expect, harness, ints, longs, one_of, preserve_if, threw

ZONE = "org.joda.time.DateTimeZone"
HOUR, DAY, YEAR = 3_600_000, 86_400_000, 31_556_952_000
ZONES_AT_ZERO = one_of(
    "Europe/London", "Europe/Dublin", "Europe/Lisbon", "Atlantic/Canary", "Africa/Casablanca", "Atlantic/Reykjavik"
)
OTHER_ZONES = one_of(
    *("Europe/Paris", "Europe/Athens", "Europe/Moscow", "Europe/Amsterdam", "Atlantic/Azores", "Asia/Tehran"),
    *("America/New_York", "America/Los_Angeles", "America/St_Johns", "America/Sao_Paulo", "Asia/Tokyo"),
    *("Australia/Lord_Howe", "Pacific/Auckland", "Africa/Abidjan", "UTC"),
)
ZONE_ID = one_of(ZONES_AT_ZERO, OTHER_ZONES)
INSTANT = one_of(longs(0, 70 * YEAR), longs(-130 * YEAR, 130 * YEAR))


@harness(
    zone_id=ZONE_ID,
    start=INSTANT,
    edge=one_of("after", "before", "utc"),
    shift=one_of(ints(-2, 2), ints(-HOUR, HOUR), ints(-DAY, DAY)),
    examples=[("Europe/London", 1_319_000_000_000, "after", HOUR // 4)],
)
def earlier_offset_wins_at_a_transition(java: Java, zone_id: str, start: int, edge: str, shift: int) -> None:
    zone = java[ZONE].forID(zone_id)
    transition = zone.nextTransition(start)
    before, after = zone.getOffset(transition - 1), zone.getOffset(transition)
    preserve_if(True, transition, before, after)
    local = transition + {"before": before, "after": after, "utc": 0}[edge] + shift
    wanted = before if local < transition + max(before, after) else after
    isolated = zone.getOffset(transition - 3 * DAY) == before and zone.getOffset(transition + 3 * DAY) == after

    offset = attempt(zone.getOffsetFromLocal, local)
    fields = java["org.joda.time.LocalDateTime"](java.cast("long", local), java[ZONE].UTC)
    created = attempt(lambda: fields.toDateTime(zone).getMillis())
    right = not threw(offset) and offset == wanted
    preserve_if(isolated and right, offset, created)
    if isolated and before > after >= 0:
        expect(right, f"the offset is {wanted}")
        expect(not threw(created) and created == local - wanted, "a DateTime takes the earlier instant")
    converted = attempt(zone.convertLocalToUTC, local, False)
    preserve_if(isolated and not threw(converted) and converted == local - wanted, converted)


@harness(zone_id=ZONE_ID, instant=one_of(INSTANT, longs(-1900 * YEAR, 8000 * YEAR)))
def ordinary_times_are_preserved(java: Java, zone_id: str, instant: int) -> None:
    zone = java[ZONE].forID(zone_id)
    offset = zone.getOffset(instant)
    ordinary = zone.getOffset(instant - 2 * DAY) == offset == zone.getOffset(instant + 2 * DAY)
    preserve_if(ordinary, attempt(zone.getOffsetFromLocal, instant + offset))


@harness(zone_id=ZONE_ID, start=INSTANT, shift=one_of(ints(-1, 1), ints(-2 * HOUR, 2 * HOUR)), hours=ints(-3, 3))
def instants_at_a_transition_are_preserved(java: Java, zone_id: str, start: int, shift: int, hours: int) -> None:
    zone = java[ZONE].forID(zone_id)
    instant = java.cast("long", zone.nextTransition(start) + shift)
    preserve_if(True, zone.getOffset(instant), zone.previousTransition(instant), zone.nextTransition(instant))
    time = java["org.joda.time.DateTime"](instant, zone)
    preserve_if(True, str(time), str(time.plusHours(hours)))


@harness(
    zone_id=one_of(ZONE_ID, None, "+01:00", "-05:30", "+00:00", "+25:00", "+x", "01:00", "Nowhere/Else", ""),
    instant=one_of(0, YEAR // 2),
    examples=[(zone_id, 0) for zone_id in ("Europe/London", "-05:30", "+00:00", "01:00", None)],
)
def finding_and_naming_zones_is_preserved(java: Java, zone_id: str | None, instant: int) -> None:
    zones, english = java[ZONE], java["java.util.Locale"].ENGLISH
    zone = attempt(zones.forID, zone_id)
    names = zone if threw(zone) else (zone.getID(), zone.getOffset(instant), zone.getShortName(instant, english))
    preserve_if(True, names, zones.getAvailableIDs().size(), zones.getNameProvider().getClass())
