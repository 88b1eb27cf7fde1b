"""Drawing a category chart without rendering info throws when one of its axes has a label.

Unexpected exception: every chart that can be drawn today must keep its pixels, rendering info and events. The info
only collects facts about a drawing and may be null, as may the owner of a plot's info, so a chart is expected to look
the same without it.
"""

from typing import Any

from families.chart_pictures import INFO, SIZES, Size, picture
from families.chart_series import number
from poracle_py import Java, attempt, doubles, expect, harness, lists, one_of, preserve_if, threw, tuples

AXIS, PLOT = "org.jfree.chart.axis.", "org.jfree.chart.plot."
KINDS = one_of("Bar", "Line", "Area", "StackedBar", "StackedArea", "Waterfall", "Bar3D", "Line3D", "Scatter")
LABELS = tuples(one_of("Domain", "X", "", None), one_of("Range", "Y", "", None))
OPTIONS = one_of(
    "horizontal", "far side", "more axes", "slanted", "uneven insets", "links", "hidden axis", "marker", "no title"
)
CHARTS = tuples(KINDS, lists(doubles(-10, 10), max_size=6), LABELS, lists(OPTIONS, max_size=4))
Chart = tuple[str, list[float], tuple[str | None, str | None], list[str]]
EXAMPLES: list[Chart] = [
    ("Bar", [1.0, 2.0, -3.0, 4.0], ("Domain", "Range"), []),
    ("Line", [], ("X", "Y"), []),
    ("Bar", [1.0, 2.0], ("X", "Y"), ["far side", "more axes", "links"]),
    ("Bar", [1.0, 2.0], ("X", "Y"), ["uneven insets", "more axes"]),
    ("Bar", [1.0, 2.0], ("X", "Y"), ["uneven insets", "more axes", "far side", "slanted"]),
]


def build(java: Java, description: Chart) -> Any:
    kind, values, labels, options = description
    if kind == "Scatter":
        factory, series = "createScatterPlot", java["org.jfree.data.xy.XYSeries"]("S")
        for i, value in enumerate(values):
            series.add(float(i), value)
        dataset = java["org.jfree.data.xy.XYSeriesCollection"](series)
    else:
        factory = f"create{kind.removesuffix('3D')}Chart{'3D' * kind.endswith('3D')}"
        dataset = java["org.jfree.data.category.DefaultCategoryDataset"]()
        for i, value in enumerate(values):
            dataset.addValue(number(java, value), f"S{i % 2}", f"C{i // 2}")
    orientation = getattr(java[PLOT + "PlotOrientation"], "HORIZONTAL" if "horizontal" in options else "VERTICAL")
    title, links = None if "no title" in options else "Title", "links" in options
    create = getattr(java["org.jfree.chart.ChartFactory"], factory)
    chart = create(title, *labels, dataset, orientation, title is not None, links, links)
    decorate(java, chart.getPlot(), options)
    return chart


def decorate(java: Java, plot: Any, options: list[str]) -> None:
    plot.setNoDataMessage("No data")
    if "far side" in options:
        plot.setDomainAxisLocation(java[AXIS + "AxisLocation"].TOP_OR_RIGHT)
        plot.setRangeAxisLocation(java[AXIS + "AxisLocation"].BOTTOM_OR_RIGHT)
    if "more axes" in options:
        # An axis on the same edge starts where the label of the one before it ends.
        plot.setDomainAxis(1, plot.getDomainAxis().clone())
        plot.setDomainAxisLocation(1, plot.getDomainAxisLocation())
        plot.setRangeAxis(1, java[AXIS + "NumberAxis"]("Second"))
        plot.setRangeAxisLocation(1, plot.getRangeAxisLocation())
    for axis in (plot.getDomainAxis(), plot.getRangeAxis()):
        if "slanted" in options:
            axis.setLabelAngle(0.5)
        if "uneven insets" in options:
            axis.setLabelInsets(java["org.jfree.chart.util.RectangleInsets"](1.0, 4.0, 7.0, 10.0))
        if "links" in options:
            axis.setLabelToolTip("Tip")
            axis.setLabelURL("axis.html")
    if "hidden axis" in options:
        plot.getDomainAxis().setVisible(False)
    if "marker" in options:
        plot.addRangeMarker(java[PLOT + "ValueMarker"](0.5))


@harness(chart=CHARTS, size=SIZES, collect=INFO, examples=[(chart, (300, 200), "entities") for chart in EXAMPLES])
def drawing_is_preserved(java: Java, chart: Chart, size: Size, collect: str) -> None:
    built = build(java, chart)
    preserve_if(True, picture(java, built, size, collect))
    axes = (built.getPlot().getDomainAxis(), built.getPlot().getRangeAxis())
    preserve_if(True, [None if axis is None else (axis.getLabel(), axis.isVisible()) for axis in axes])


@harness(chart=CHARTS, size=SIZES, examples=[(chart, (200, 100)) for chart in EXAMPLES])
def chart_looks_the_same_without_info(java: Java, chart: Chart, size: Size) -> None:
    wanted = picture(java, build(java, chart), size, "entities")
    drawn = attempt(picture, java, build(java, chart), size, "nothing")
    expect(not threw(drawn), "a chart can be drawn without rendering info")
    if not threw(drawn):
        expect(drawn.pixelHash == wanted.pixelHash, "it looks the same as with rendering info")
        expect(drawn.events == wanted.events, "it sends the same events")


@harness(chart=CHARTS, examples=[(EXAMPLES[0],)])
def plot_info_needs_no_owner(java: Java, chart: Chart) -> None:
    def data_area(owner: Any) -> Any:
        image = java["java.awt.image.BufferedImage"](200, 100, 1)
        info, area = java[PLOT + "PlotRenderingInfo"](owner), java["java.awt.geom.Rectangle2D.Double"](0, 0, 200, 100)
        build(java, chart).getPlot().draw(image.createGraphics(), area, None, None, info)
        return info.getDataArea()

    # The XY renderers ask for the owner themselves, which is not this bug.
    if chart[0] != "Scatter":
        wanted = data_area(java["org.jfree.chart.ChartRenderingInfo"]())
        expect(attempt(data_area, None) == wanted, "a plot fills in info that has no owner")


@harness(kind=one_of("CategoryAxis", "NumberAxis"), label=one_of("X", "", None))
def axes_are_told_apart(java: Java, kind: str, label: str | None) -> None:
    """A plot finds an axis by equality, so each property must keep counting."""
    axis = java[AXIS + kind](label)
    preserve_if(True, axis.equals(axis), axis.equals(java[AXIS + kind](label)), axis.equals(None), axis.equals("X"))
    font, stroke = java["java.awt.Font"]("Serif", 1, 7), java["java.awt.BasicStroke"](3.0)
    insets, paint = java["org.jfree.chart.util.RectangleInsets"](1.0, 2.0, 3.0, 4.0), java["java.awt.Color"].RED
    changes = {
        "Label LabelToolTip LabelURL": "Other",
        "LabelFont TickLabelFont": font,
        "LabelInsets TickLabelInsets": insets,
        "LabelPaint AxisLinePaint TickLabelPaint TickMarkPaint": paint,
        "AxisLineStroke TickMarkStroke": stroke,
        "LabelAngle TickMarkInsideLength TickMarkOutsideLength FixedDimension": 5.0,
        "Visible AxisLineVisible TickLabelsVisible TickMarksVisible": False,
    }
    for names, value in changes.items():
        for name in names.split():
            other = java[AXIS + kind](label)
            getattr(other, f"set{name}")(value)
            preserve_if(True, name, axis.equals(other))
