import static org.junit.Assert.assertTrue;

import org.apache.commons.math.stat.regression.SimpleRegression;
import org.junit.Test;

public class Math105Test {
    @Test
    public void theSumOfSquaredErrorsIsNotNegative() {
        SimpleRegression regression = new SimpleRegression();
        regression.addData(1, 0.8);
        regression.addData(2, 1.5);
        regression.addData(3, 2.2);
        assertTrue(regression.getSumSquaredErrors() >= 0);
    }
}
