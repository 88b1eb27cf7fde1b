package lesson;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class SharesTest {
    @Test
    public void theSharesAddUp() {
        int[] shares = Shares.split(100, new int[] {1, 1, 1});
        assertEquals(100, shares[0] + shares[1] + shares[2]);
    }
}
