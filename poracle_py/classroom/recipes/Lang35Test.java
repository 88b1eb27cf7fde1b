import static org.junit.Assert.assertThrows;

import org.apache.commons.lang3.ArrayUtils;
import org.junit.Test;

public class Lang35Test {
    @Test
    public void nullCannotBeAddedToNoArray() {
        assertThrows(IllegalArgumentException.class, () -> ArrayUtils.add((Integer[]) null, (Integer) null));
        assertThrows(IllegalArgumentException.class, () -> ArrayUtils.add((Integer[]) null, 0, (Integer) null));
    }
}
