import static org.junit.Assert.assertNull;

import org.apache.commons.math3.geometry.euclidean.threed.SubLine;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;
import org.junit.Test;

public class Math4Test {
    @Test
    public void segmentsOnLinesThatNeverMeetHaveNoIntersection() {
        SubLine low = new SubLine(new Vector3D(0, 0, 0), new Vector3D(1, 0, 0));
        SubLine high = new SubLine(new Vector3D(0, 0, 2), new Vector3D(0, 1, 2));
        assertNull(low.intersection(high, true));
    }
}
