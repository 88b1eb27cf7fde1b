"""CategoryPlot looks up the index of a null axis, where it should throw IllegalArgumentException.

Complementary cases: the Javadoc does not permit null, and the failing tests name the exception. For any other axis,
on the plot, on its parent or on neither, the index must stay the same.
"""

from poracle_py import Java, attempt, booleans, expect, harness, ints, lists, one_of, preserve_if, threw


@harness(
    side=one_of("Domain", "Range"),
    slots=lists(ints(0, 4), max_size=4),
    has_parent=booleans(),
    examples=[("Domain", [0, 1], False), ("Range", [0, 1], False)],
)
def only_a_null_axis_is_refused(java: Java, side: str, slots: list[int], has_parent: bool) -> None:
    make_axis = java["org.jfree.chart.axis." + ("CategoryAxis" if side == "Domain" else "NumberAxis")]
    plot, parent = (java["org.jfree.chart.plot.CategoryPlot"]() for _ in range(2))
    axes = [make_axis("Axis") for _ in range(len(slots) + 2)]
    for slot, axis in zip(slots, axes, strict=False):
        getattr(plot, f"set{side}Axis")(slot, axis)
    if has_parent:
        getattr(parent, f"set{side}Axis")(2, axes[-1])
        plot.setParent(parent)
    index_of = getattr(plot, f"get{side}AxisIndex")
    preserve_if(True, [attempt(index_of, axis) for axis in axes])
    expect(threw(attempt(index_of, None), java["java.lang.IllegalArgumentException"]), "a null axis is refused")
