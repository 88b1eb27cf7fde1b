"""StatisticalBarRenderer throws when an item's mean or standard deviation is null.

Unexpected exception: every chart of complete data must keep its pixels, rendering info and events. The dataset permits
null, so a chart with gaps is expected to be drawn, and each item that has a mean to keep the bar that it would have in
a complete chart. What is drawn in place of a missing mean or deviation is left open.
"""

from typing import Any

from families.chart_pictures import INFO, SIZES, Size, picture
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
    threw,
    tuples,
)

RENDERER = "org.jfree.chart.renderer.category.StatisticalBarRenderer"
Cell = tuple[float | None, float | None]
Span = tuple[float, float]
MEANS, DEVIATIONS = one_of(1.0, 4.0, doubles(-10, 10)), one_of(2.0, doubles(0, 5))
COMPLETE = lists(tuples(MEANS, DEVIATIONS), max_size=6)
WITH_GAPS = lists(tuples(one_of(MEANS, None), one_of(DEVIATIONS, None)), min_size=1, max_size=6)
SPANS = one_of((-12.0, 12.0), (-3.0, 3.0), (0.0, 8.0), (2.0, 8.0), (-8.0, -2.0))
OPTIONS = lists(one_of("labels", "no outline", "no error paint", "rows reversed", "columns reversed"), max_size=3)


def bar_chart(java: Java, cells: list[Cell], rows: int, horizontal: bool, span: Span | None) -> Any:
    dataset = java["org.jfree.data.statistics.DefaultStatisticalCategoryDataset"]()
    for i, (mean, deviation) in enumerate(cells):
        keys = f"S{i % rows + 1}", f"C{i // rows + 1}"
        dataset.add(number(java, mean), number(java, deviation), *keys)
    axes = java["org.jfree.chart.axis.CategoryAxis"]("Category"), java["org.jfree.chart.axis.NumberAxis"]("Value")
    renderer = java[RENDERER]()
    renderer.setBaseToolTipGenerator(java["org.jfree.chart.labels.StandardCategoryToolTipGenerator"]())
    plot = java["org.jfree.chart.plot.CategoryPlot"](dataset, *axes, renderer)
    if horizontal:
        plot.setOrientation(java["org.jfree.chart.plot.PlotOrientation"].HORIZONTAL)
    if span:
        axes[1].setRange(*span)
    return java["org.jfree.chart.JFreeChart"](plot)


def apply_options(java: Java, plot: Any, options: list[str]) -> None:
    renderer, descending = plot.getRenderer(), java["org.jfree.chart.util.SortOrder"].DESCENDING
    if "labels" in options:
        renderer.setBaseItemLabelGenerator(java["org.jfree.chart.labels.StandardCategoryItemLabelGenerator"]())
        renderer.setBaseItemLabelsVisible(True)
    if "no outline" in options:
        renderer.setDrawBarOutline(False)
    if "no error paint" in options:
        renderer.setErrorIndicatorPaint(None)
        renderer.setErrorIndicatorStroke(None)
    if "rows reversed" in options:
        plot.setRowRenderingOrder(descending)
    if "columns reversed" in options:
        plot.setColumnRenderingOrder(descending)


@harness(
    cells=COMPLETE,
    rows=ints(1, 3),
    horizontal=booleans(),
    span=one_of(None, SPANS),
    options=OPTIONS,
    size=SIZES,
    collect=INFO,
    examples=[
        ([(1.0, 2.0), (4.0, 4.0), (9.5, 2.0), (-5.0, 2.0), (-9.5, 2.0)], 1, side, span, [], (300, 200), "entities")
        for side in (False, True)
        for span in (None, (-3.0, 3.0), (2.0, 8.0), (-8.0, -2.0))
    ],
)
def complete_chart_is_preserved(
    java: Java,
    cells: list[Cell],
    rows: int,
    horizontal: bool,
    span: Span | None,
    options: list[str],
    size: Size,
    collect: str,
) -> None:
    chart = bar_chart(java, cells[: len(cells) - len(cells) % rows], rows, horizontal, span)
    apply_options(java, chart.getPlot(), options)
    renderer = chart.getPlot().getRenderer()
    preserve_if(True, picture(java, chart, size, collect), str(renderer.getErrorIndicatorPaint()))


@harness(
    cells=WITH_GAPS,
    rows=ints(1, 3),
    horizontal=booleans(),
    span=SPANS,
    options=OPTIONS,
    collect=INFO,
    examples=[([(1.0, 2.0), gap], 1, False, (0.0, 8.0), [], "nothing") for gap in ((None, 4.0), (4.0, None))],
)
def gaps_leave_the_other_bars(
    java: Java, cells: list[Cell], rows: int, horizontal: bool, span: Span, options: list[str], collect: str
) -> None:
    def draw(data: list[Cell]) -> Any:
        chart = bar_chart(java, data, rows, horizontal, span)
        apply_options(java, chart.getPlot(), options)
        chart.getPlot().getRenderer().setErrorIndicatorPaint(java["java.awt.Color"](0, 0, 0, 0))
        return picture(java, chart, (300, 200), collect)

    drawn = attempt(draw, cells)
    expect(not threw(drawn), "a chart with a null mean or deviation can be drawn")
    if threw(drawn):
        return
    # Gaps are filled with zeros, as are the cells that a short last column lacks.
    padded = cells + [(None, None)] * (-len(cells) % rows if len(cells) > rows else 0)
    filled = draw([(mean or 0.0, deviation or 0.0) for mean, deviation in padded])
    absent = [f"(S{i % rows + 1}, C{i // rows + 1})" for i, (mean, _) in enumerate(padded) if mean is None]
    found, wanted = ([e for e in each.entities if not any(cell in e for cell in absent)] for each in (drawn, filled))
    expect(found == wanted, "each item with a mean has its bar and tool tip")
    expect(bool(absent) or drawn.pixelHash == filled.pixelHash, "a null deviation changes only the error indicator")


@harness(value=nullable(MEANS), renderer=one_of("StatisticalBarRenderer", "BarRenderer", "LineAndShapeRenderer"))
def plain_dataset_is_treated_as_before(java: Java, value: float | None, renderer: str) -> None:
    dataset = java["org.jfree.data.category.DefaultCategoryDataset"]()
    dataset.addValue(number(java, value), "S1", "C1")
    chart = bar_chart(java, [], 1, False, None)
    chart.getPlot().setDataset(dataset)
    chart.getPlot().setRenderer(java[f"org.jfree.chart.renderer.category.{renderer}"]())
    preserve_if(True, attempt(picture, java, chart, (200, 100), "entities"))
