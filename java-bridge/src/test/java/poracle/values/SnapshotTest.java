package poracle.values;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

import java.util.LinkedHashSet;
import java.util.List;

public class SnapshotTest {
    @Test
    public void textIsEscapedToAscii() throws Throwable {
        assertEquals("[\"a\\u0022\\u005c\\u000a\\ud800\",NaN]", Snapshot.of(List.of("a\"\\\n\ud800", Double.NaN)));
    }

    @Test
    public void aSetsOrderIsNotOutput() throws Throwable {
        assertEquals(Snapshot.of(new LinkedHashSet<>(List.of(1, 2))), Snapshot.of(new LinkedHashSet<>(List.of(2, 1))));
    }

    @Test
    public void anOutputPastTheLimitsIsRefused() {
        Object[] nested = {};
        for (int i = 0; i < 40; i++) {
            nested = new Object[] {nested};
        }
        Object deep = nested;
        assertThrows(Misuse.class, () -> Snapshot.of(deep));
        assertThrows(Misuse.class, () -> Snapshot.of(new long[300_000]));
    }

    @Test
    public void aLinkageErrorIsNeverAValue() {
        assertThrows(NoSuchMethodError.class, () -> Snapshot.of(List.of(new NoSuchMethodError())));
    }
}
