import static org.junit.Assert.assertEquals;

import org.apache.commons.lang3.StringUtils;
import org.junit.Test;

public class Lang39Test {
    @Test
    public void aNullReplacementIsIgnored() {
        String[] words = {"red", "fish"};
        assertEquals("blue fish", StringUtils.replaceEach("red fish", words, new String[] {"blue", null}));
    }
}
