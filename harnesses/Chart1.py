"""A category renderer gives no legend items when it has a dataset, and throws when it has none.

Existing general assertion: the Javadoc promises a collection that is possibly empty and never null, with an item for
each series that the renderer shows in the legend. The items one by one, and a renderer without a plot, work today.
"""

from families.chart_series import number
from poracle_py import Java, attempt, booleans, expect, harness, ints, lists, nullable, one_of, preserve_if, threw

RENDERERS = one_of("LineAndShapeRenderer", "BarRenderer", "AreaRenderer", "LevelRenderer")


@harness(
    kind=RENDERERS,
    shown=nullable(lists(booleans(), max_size=4)),
    index=ints(0, 2),
    descending=booleans(),
    examples=[("LineAndShapeRenderer", [True], 0, False), ("LineAndShapeRenderer", None, 0, False)],
)
def legend_lists_the_shown_series(
    java: Java, kind: str, shown: list[bool] | None, index: int, descending: bool
) -> None:
    renderer = java[f"org.jfree.chart.renderer.category.{kind}"]()
    unattached = renderer.getLegendItems()
    preserve_if(True, None if unattached is None else unattached.getItemCount())
    dataset = None if shown is None else java["org.jfree.data.category.DefaultCategoryDataset"]()
    plot = java["org.jfree.chart.plot.CategoryPlot"]()
    plot.setDataset(index, dataset)
    plot.setRenderer(index, renderer)
    if descending:
        plot.setRowRenderingOrder(java["org.jfree.chart.util.SortOrder"].DESCENDING)
    if dataset is not None:
        for series, visible in enumerate(shown or []):
            dataset.addValue(number(java, 1.0), f"S{series + 1}", "C1")
            renderer.setSeriesVisibleInLegend(series, java["java.lang.Boolean"].valueOf(visible))
            item = renderer.getLegendItem(index, series)
            preserve_if(True, None if item is None else (item.getLabel(), item.getDatasetIndex()))
    legend = attempt(renderer.getLegendItems)
    expect(legend is not None and not threw(legend), "there is a collection, with or without a dataset")
    if legend is not None and not threw(legend):
        labels = [legend.get(i).getLabel() for i in range(legend.getItemCount())]
        wanted = [f"S{series + 1}" for series, visible in enumerate(shown or []) if visible]
        expect(labels == (wanted[::-1] if descending else wanted), "it lists the shown series in rendering order")
