package demo;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class MedianTest {
    @Test
    public void anOddCountGivesTheMiddleValue() {
        assertEquals(2.0, Median.of(new int[] {3, 1, 2}), 0);
    }

    @Test
    public void anEvenCountGivesTheMeanOfTheMiddleTwo() {
        assertEquals(2.5, Median.of(new int[] {4, 1, 3, 2}), 0);
    }
}
