package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math.optimization.GoalType;
import org.apache.commons.math.optimization.RealPointValuePair;
import org.apache.commons.math.optimization.linear.LinearConstraint;
import org.apache.commons.math.optimization.linear.LinearObjectiveFunction;
import org.apache.commons.math.optimization.linear.Relationship;
import org.apache.commons.math.optimization.linear.SimplexSolver;

/** The twin of Math88.py. An input is the costs and then the rows; an output is 1 if feasible, and the value. */
public final class Math88 implements Harness<double[][]> {
    public double[][] draw(FuzzedDataProvider data) {
        double[][] program = new double[1 + data.consumeInt(1, 4)][];
        for (int i = 0; i < program.length; i++) {
            program[i] = new double[i == 0 ? 3 : 4];
            for (int j = 0; j < program[i].length; j++) {
                program[i][j] = data.consumeInt(1, 9);
            }
        }
        return program;
    }

    public Object output(double[][] program) throws Exception {
        List<LinearConstraint> constraints = new ArrayList<>();
        for (int i = 1; i < program.length; i++) {
            constraints.add(new LinearConstraint(Arrays.copyOf(program[i], 3), Relationship.LEQ, program[i][3]));
        }
        LinearObjectiveFunction objective = new LinearObjectiveFunction(program[0].clone(), 0);
        RealPointValuePair optimum = new SimplexSolver().optimize(objective, constraints, GoalType.MAXIMIZE, true);
        double[] point = optimum.getPoint();
        boolean feasible = true;
        for (int i = 1; i < program.length; i++) {
            double[] row = program[i];
            feasible &= row[0] * point[0] + row[1] * point[1] + row[2] * point[2] <= row[3] + 1e-6;
        }
        return new double[] {feasible ? 1 : 0, optimum.getValue()};
    }

    public boolean holds(double[][] program, Object output) {
        double[] result = (double[]) output;
        boolean best = false;
        for (int i = 1; i < program.length; i++) {
            double[] row = program[i];
            boolean bounds = true;
            for (int j = 0; j < 3; j++) {
                bounds &= program[0][j] * row[3] <= result[1] * row[j] + 1e-9;
            }
            best |= bounds;
        }
        return result[0] == 1 && best;
    }

    public double absoluteTolerance() {
        return 1e-6;
    }
}
