"""Drawing a 3D pie chart throws when its dataset is null.

Unexpected exception: every pie that can be drawn today must keep its pixels, rendering info and events. A plot shows
its no-data message when the dataset is "empty or null", so a null dataset is expected to look like an empty one.
"""

from typing import Any

from families.chart_pictures import INFO, SIZES, Size, picture
from families.chart_series import number
from poracle_py import Java, attempt, booleans, doubles, expect, harness, lists, nullable, one_of, preserve_if, threw

KINDS = one_of("PieChart3D", "PieChart", "RingChart")
VALUES = lists(nullable(doubles(-1, 10)), max_size=4)


def pie_chart(java: Java, kind: str, values: list[float | None] | None, legend: bool) -> Any:
    dataset = java["org.jfree.data.general.DefaultPieDataset"]()
    for section, value in enumerate(values or []):
        dataset.setValue(f"S{section}", number(java, value))
    create = getattr(java["org.jfree.chart.ChartFactory"], f"create{kind}")
    chart = create("Test", None if values is None else dataset, legend, True, False)
    chart.getPlot().setNoDataMessage("No data")
    return chart


@harness(kind=KINDS, values=VALUES, explode=one_of(0.0, doubles(0, 1)), legend=booleans(), size=SIZES, collect=INFO)
def pie_is_preserved(
    java: Java, kind: str, values: list[float | None], explode: float, legend: bool, size: Size, collect: str
) -> None:
    chart = pie_chart(java, kind, values, legend)
    chart.getPlot().setExplodePercent("S0", explode)
    preserve_if(True, picture(java, chart, size, collect), chart.getPlot().getMaximumExplodePercent())


@harness(
    kind=KINDS, legend=booleans(), size=SIZES, collect=INFO, examples=[("PieChart3D", True, (200, 100), "nothing")]
)
def null_dataset_looks_empty(java: Java, kind: str, legend: bool, size: Size, collect: str) -> None:
    empty = picture(java, pie_chart(java, kind, [], legend), size, collect)
    null = attempt(picture, java, pie_chart(java, kind, None, legend), size, collect)
    expect(not threw(null), "a pie without a dataset can be drawn")
    expect(threw(null) or null.pixelHash == empty.pixelHash, "it looks like a pie with an empty dataset")
