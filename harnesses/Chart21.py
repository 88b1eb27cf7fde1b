"""Replacing the box-and-whisker item that holds a bound makes the dataset forget the bounds of all the others.

Complementary cases: the bounds are preserved wherever the original has them right, and are expected everywhere to run
from the least minimum outlier to the greatest maximum outlier of the items now in the table. The failing test leans on
Range.equals, so that is preserved too.
"""

import math
from typing import Any

from families.chart_series import number
from poracle_py import (
    Java,
    attempt,
    booleans,
    doubles,
    expect,
    harness,
    ints,
    lists,
    nullable,
    one_of,
    preserve_if,
    tuples,
)

DATASET = "org.jfree.data.statistics.DefaultBoxAndWhiskerCategoryDataset"
Limits = tuple[float, float]
Entry = tuple[int, int, Limits | None]
VALUES = one_of(7.0, 7.5, 8.0, 8.5, 9.5, doubles(0, 12), doubles(-1000, 1000))
ENTRIES = lists(tuples(ints(1, 3), ints(1, 3), nullable(tuples(VALUES, VALUES))), min_size=1, max_size=8)
REPLACEMENTS = [(1, 1, (7.0, 8.0)), (1, 1, (7.5, 8.5)), (2, 1, (8.5, 9.5)), (1, 1, (8.6, 9.6))]


def add(java: Java, dataset: Any, row: int, column: int, limits: Limits | None) -> None:
    """Adds an item whose other statistics lie between its outlier limits, or one without limits."""
    low, high = sorted(limits or (1.0, 2.0))
    inner = [low + (high - low) * share for share in (0.45, 0.5, 0.3, 0.7, 0.1, 0.9)]
    values = [*inner, low, high] if limits else [*inner, None, None]
    item = java["org.jfree.data.statistics.BoxAndWhiskerItem"](*(number(java, v) for v in values), java.list([]))
    dataset.add(item, f"R{row}", f"C{column}")


def bounds(dataset: Any, interval: bool) -> list[float]:
    span = dataset.getRangeBounds(interval)
    ends = [math.nan, math.nan] if span is None else [span.getLowerBound(), span.getUpperBound()]
    return [*ends, dataset.getRangeLowerBound(interval), dataset.getRangeUpperBound(interval)]


@harness(entries=ENTRIES, interval=booleans(), examples=[(REPLACEMENTS, False), (REPLACEMENTS, True)])
def bounds_span_the_current_items(java: Java, entries: list[Entry], interval: bool) -> None:
    dataset = java[DATASET]()
    table: dict[tuple[int, int], Limits | None] = {}
    for row, column, limits in entries:
        failure = attempt(add, java, dataset, row, column, limits)
        expect(failure is None, "any item can be added or replaced")
        table[row, column] = limits
        values = [value for pair in table.values() for value in pair or ()]
        found = bounds(dataset, interval)
        right = bool(values) and found == [min(values), max(values)] * 2
        preserve_if(right, found)
        expect(right or not values, "the bounds span exactly the items now in the table")


@harness(entries=ENTRIES)
def items_and_events_are_preserved(java: Java, entries: list[Entry]) -> None:
    dataset = java[DATASET]()
    events: list[Any] = []
    dataset.addChangeListener(java.implement("org.jfree.data.general.DatasetChangeListener", events.append))
    preserve_if(True, bounds(dataset, True))
    for entry in entries:
        add(java, dataset, *entry)
    items = [dataset.getItem(r, c) for r in range(dataset.getRowCount()) for c in range(dataset.getColumnCount())]
    preserve_if(True, dataset.getRowKeys(), dataset.getColumnKeys(), items, len(events))


@harness(samples=lists(lists(VALUES, min_size=1, max_size=6), min_size=1, max_size=3))
def bounds_of_new_samples_are_preserved(java: Java, samples: list[list[float]]) -> None:
    dataset = java[DATASET]()
    for column, sample in enumerate(samples):
        dataset.add(java.list([number(java, value) for value in sample]), "R1", f"C{column}")
        preserve_if(True, bounds(dataset, False), dataset.getItem(0, column))


@harness(one=tuples(VALUES, VALUES), other=tuples(VALUES, VALUES))
def ranges_are_preserved(java: Java, one: Limits, other: Limits) -> None:
    make = java["org.jfree.data.Range"]
    span = make(*sorted(one))
    preserve_if(True, attempt(make, *one), span.equals(make(*sorted(other))), span.equals(None))
