import static org.junit.Assert.assertEquals;

import org.apache.commons.lang.StringEscapeUtils;
import org.junit.Test;

public class Lang46Test {
    @Test
    public void aSlashIsNotEscaped() {
        assertEquals("either/or", StringEscapeUtils.escapeJava("either/or"));
    }
}
