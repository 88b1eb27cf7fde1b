package range;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class RangeTest {
    @Test
    public void aValueBelowTheRangeGivesItsStart() {
        assertEquals(0, Range.clamp(-3, 0, 10));
    }

    @Test
    public void aValueAboveTheRangeGivesItsEnd() {
        assertEquals(10, Range.clamp(12, 0, 10));
    }
}
