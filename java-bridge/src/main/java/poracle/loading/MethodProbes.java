package poracle.loading;

import poracle.runtime.Trace;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which probes one method has, and the constants in its code. */
final class MethodProbes {
    /** One way out of a jump or switch: taken if any of its probes was passed. */
    static final class Branch {
        final int line;
        final int[] probes;

        Branch(int line, int... probes) {
            this.line = line;
            this.probes = probes;
        }
    }

    final int entry = Trace.reserve(1);
    /** One probe for each entry of the line table, in its order. Empty unless the method is focused. */
    final List<Integer> lines = new ArrayList<>();

    final List<Branch> branches = new ArrayList<>();
    final Set<Object> constants = new LinkedHashSet<>();
    /** Whether what it computes may depend on identity hashes. */
    boolean usesHashOrder;

    /** What ran on compared inputs, for JSON. */
    Map<String, Object> coverage() {
        List<Integer> coveredLines = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (Trace.covered(lines.get(i))) {
                coveredLines.add(i);
            }
        }
        List<Integer> coveredBranches = new ArrayList<>();
        List<Integer> branchLines = new ArrayList<>();
        for (Branch branch : branches) {
            for (int probe : branch.probes) {
                if (Trace.covered(probe)) {
                    coveredBranches.add(branchLines.size());
                    break;
                }
            }
            branchLines.add(branch.line);
        }
        return Map.of(
                "entered", Trace.covered(entry),
                "lines", coveredLines,
                "branch_lines", branchLines,
                "branches", coveredBranches);
    }
}
