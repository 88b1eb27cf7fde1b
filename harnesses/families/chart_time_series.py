"""What TimeSeries does rightly in every version, and any fix to its copying must leave alone."""

from families.chart_series import DAYS, ITEMS, VALUES, Item, contents, day, listen, number, settings, time_series
from poracle_py import Java, attempt, harness, ints, lists, nullable, one_of, preserve_if, threw, tuples

EDITS = one_of("add", "addOrUpdate", "update", "delete", "setMaximumItemCount", "setMaximumItemAge")


@harness(items=ITEMS, start=ints(-2, 8), end=ints(-2, 8))
def copy_by_index_is_preserved(java: Java, items: list[Item], start: int, end: int) -> None:
    series = time_series(java, items)
    events = listen(java, series)
    copy = attempt(series.createCopy, start, end)
    # Asking for all of an empty series may fairly be allowed.
    specified = bool(items) or (start, end) != (0, -1)
    preserve_if(specified, copy if copy is None or threw(copy) else (contents(copy), settings(copy)))
    preserve_if(True, contents(series), len(events))


@harness(items=ITEMS, start=nullable(DAYS), end=nullable(DAYS))
def copy_by_period_is_preserved(java: Java, items: list[Item], start: int | None, end: int | None) -> None:
    series = time_series(java, items)
    events = listen(java, series)
    copy = attempt(series.createCopy, day(java, start), day(java, end))
    invalid = start is None or end is None or start > end
    preserve_if(invalid or not threw(copy), copy if copy is None or threw(copy) else (contents(copy), settings(copy)))
    preserve_if(True, contents(series), len(events))


@harness(
    items=ITEMS,
    edits=lists(tuples(EDITS, DAYS, VALUES, ints(-1, 8)), min_size=1, max_size=5),
    examples=[([(38_581, 1.0), (38_583, 1.0)], [("add", serial, 1.0, 0) for serial in range(38_583, 38_579, -1)])],
)
def editing_is_preserved(java: Java, items: list[Item], edits: list[tuple[str, int, float | None, int]]) -> None:
    series, untouched = time_series(java, items), time_series(java, items)
    events = listen(java, series)
    for edit, serial, value, limit in edits:
        period = day(java, serial)
        arguments = (
            [limit] if edit.startswith("set") else [period] if edit == "delete" else [period, number(java, value)]
        )
        outcome = attempt(getattr(series, edit), *arguments)
        preserve_if(True, threw(outcome), len(events), series.getIndex(period))
    preserve_if(True, contents(series), settings(series), series.equals(untouched))
    preserve_if(True, attempt(series.getIndex, day(java, None)))
