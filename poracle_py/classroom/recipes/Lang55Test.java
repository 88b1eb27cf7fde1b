import static org.junit.Assert.assertEquals;

import org.apache.commons.lang.time.StopWatch;
import org.junit.Test;

public class Lang55Test {
    @Test
    public void timeWhileSuspendedDoesNotCount() throws InterruptedException {
        StopWatch lap = new StopWatch();
        lap.start();
        lap.suspend();
        long beforeTheBreak = lap.getTime();
        Thread.sleep(20);
        lap.stop();
        assertEquals(beforeTheBreak, lap.getTime());
    }
}
