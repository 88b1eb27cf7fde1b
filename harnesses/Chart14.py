"""Removing a marker from a plot throws when no marker was ever added for that renderer and layer.

Unexpected exception: the Javadoc promises a boolean that says whether the marker was removed, so a missing one gives
false. Every history of additions and removals that works today must leave the same markers and events.
"""

from typing import Any

from poracle_py import Java, attempt, booleans, expect, harness, ints, lists, one_of, preserve_if, threw, tuples

PLOT = "org.jfree.chart.plot."
KINDS = one_of("CategoryPlot", "XYPlot")
AXES = one_of("Domain", "Range")
Step = tuple[str, int, str, int, bool]
STEPS = lists(
    tuples(one_of("add", "remove"), ints(0, 1), one_of("FOREGROUND", "BACKGROUND"), ints(0, 2), booleans()),
    min_size=1,
    max_size=8,
)


@harness(kind=KINDS, axis=AXES, steps=STEPS, examples=[("XYPlot", "Range", [("remove", 0, "FOREGROUND", 0, True)])])
def removal_says_whether_the_marker_was_there(java: Java, kind: str, axis: str, steps: list[Step]) -> None:
    plot = java[PLOT + kind]()
    categories = (kind, axis) == ("CategoryPlot", "Domain")
    markers = [
        java[PLOT + "CategoryMarker"](f"C{i}") if categories else java[PLOT + "ValueMarker"](i) for i in range(3)
    ]
    events: list[Any] = []
    plot.addChangeListener(java.implement("org.jfree.chart.event.PlotChangeListener", events.append))
    held: dict[tuple[int, str], list[int]] = {}
    for action, index, layer_name, marker, notify in steps:
        layer = getattr(java["org.jfree.chart.util.Layer"], layer_name)
        here = held.setdefault((index, layer_name), [])
        result = attempt(getattr(plot, f"{action}{axis}Marker"), index, markers[marker], layer, notify)
        if action == "add":
            here.append(marker)
        else:
            expect(not threw(result) and result == (marker in here), "the result says whether the marker was there")
            if marker in here:
                here.remove(marker)
        left = getattr(plot, f"get{axis}Markers")(index, layer)
        preserve_if(
            True, [] if left is None else [markers.index(each) for each in left if each in markers], len(events)
        )


@harness(kind=KINDS, axis=AXES)
def short_forms_remove_from_the_foreground(java: Java, kind: str, axis: str) -> None:
    plot = java[PLOT + kind]()
    marker = java[PLOT + "CategoryMarker"]("C1")
    remove = getattr(plot, f"remove{axis}Marker")
    result = attempt(remove, marker)
    expect(not threw(result) and not result, "a new plot has no marker to remove")
    getattr(plot, f"add{axis}Marker")(marker)
    preserve_if(True, attempt(remove, None), remove(marker), remove(marker))
