package lesson;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class VersionsTest {
    @Test
    public void aShorterVersionIsOlder() {
        assertEquals(-1, Versions.compare("1.2", "1.2.1"));
    }
}
