"""Drawing a JFreeChart chart off screen, and recording all that a caller can see of it."""

from typing import Any

from poracle_py import Java, ints, java_helper, one_of, tuples

Size = tuple[int, int]
SIZES = one_of((200, 100), (300, 200), tuples(ints(100, 320), ints(80, 220)), tuples(ints(1, 100), ints(1, 80)))

PICTURE = java_helper("""
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.*;
import org.jfree.chart.*;
import org.jfree.chart.entity.*;
import org.jfree.chart.event.*;

public class Picture {
    public int pixelHash;
    public String graphicsAfterwards;
    public final List<String> events = new ArrayList<String>();
    public final List<String> areas = new ArrayList<String>();
    public final List<String> entities = new ArrayList<String>();

    public Picture(JFreeChart chart, int width, int height, ChartRenderingInfo info) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Graphics2D g2 = image.createGraphics();
        chart.setAntiAlias(false);
        Listener listener = new Listener(events);
        chart.addChangeListener(listener);
        chart.addProgressListener(listener);
        chart.draw(g2, new Rectangle2D.Double(0, 0, width, height), null, info);
        chart.removeChangeListener(listener);
        chart.removeProgressListener(listener);
        pixelHash = Arrays.hashCode(((DataBufferInt) image.getRaster().getDataBuffer()).getData());
        graphicsAfterwards = g2.getClipBounds() + " " + g2.getTransform();
        g2.dispose();
        if (info == null) return;
        areas.add(place(info.getChartArea()));
        areas.add(place(info.getPlotInfo().getPlotArea()));
        areas.add(place(info.getPlotInfo().getDataArea()));
        if (info.getEntityCollection() == null) return;
        for (Object each : info.getEntityCollection().getEntities()) {
            ChartEntity entity = (ChartEntity) each;
            entities.add(entity.getClass().getSimpleName() + " " + entity.getToolTipText() + " " + entity.getURLText()
                + " " + place(entity.getArea().getBounds2D()));
        }
    }

    private static String place(Rectangle2D area) {
        if (area == null) return "nowhere";
        return (float) area.getX() + "," + (float) area.getY() + " " + (float) area.getWidth() + "x"
            + (float) area.getHeight();
    }

    private static class Listener implements ChartChangeListener, ChartProgressListener {
        private final List<String> events;
        Listener(List<String> events) { this.events = events; }
        public void chartChanged(ChartChangeEvent event) { events.add("changed"); }
        public void chartProgress(ChartProgressEvent event) { events.add(event.getPercent() + "%"); }
    }
}
""")

INFO = one_of("entities", "areas", "nothing")


def picture(java: Java, chart: Any, size: Size, collect: str) -> Any:
    """Draws the chart. Its rendering info collects entities and areas, areas alone, or is null."""
    entities = java["org.jfree.chart.entity.StandardEntityCollection"]() if collect == "entities" else None
    info = None if collect == "nothing" else java["org.jfree.chart.ChartRenderingInfo"](entities)
    return java[PICTURE](chart, *size, info)
