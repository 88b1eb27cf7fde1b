"""Eigen decompositions of symmetric tridiagonal matrices, judged by Sturm's count of the eigenvalues below a number."""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from poracle_py import Java, attempt, harness, ints, java_helper, lists, preserve_if, threw

Tridiagonal = tuple[Sequence[float], Sequence[float]]

JUDGE = java_helper("""
import org.apache.commons.math.linear.*;

public class EigenvalueJudge {
    private final double[] main, secondary;

    public EigenvalueJudge(double[] main, double[] secondary) {
        this.main = main;
        this.secondary = secondary;
    }

    public double[] eigenvalues() {
        return new EigenDecompositionImpl(main, secondary, Double.MIN_NORMAL).getRealEigenvalues();
    }

    /** How far V D V' is from the matrix, which does not depend on the eigenvectors' signs. */
    public double errorOfProduct() {
        RealMatrix matrix = MatrixUtils.createRealDiagonalMatrix(main);
        for (int i = 0; i < secondary.length; i++) {
            matrix.setEntry(i, i + 1, secondary[i]);
            matrix.setEntry(i + 1, i, secondary[i]);
        }
        EigenDecomposition found = new EigenDecompositionImpl(matrix, Double.MIN_NORMAL);
        return found.getV().multiply(found.getD()).multiply(found.getVT()).subtract(matrix).getNorm();
    }

    /** Whether these are the eigenvalues, largest first, to within this part of the largest entry. */
    public boolean confirms(double[] values, double accuracy) {
        double largest = 1;
        for (double entry : main) largest = Math.max(largest, Math.abs(entry));
        for (double entry : secondary) largest = Math.max(largest, Math.abs(entry));
        int n = main.length;
        if (values == null || values.length != n) return false;
        for (int i = 0; i < n; i++) {
            if (countBelow(values[i] - accuracy * largest) >= n - i) return false;
            if (countBelow(values[i] + accuracy * largest) < n - i) return false;
        }
        return true;
    }

    private int countBelow(double x) {
        int count = 0;
        double pivot = 1;
        for (int i = 0; i < main.length; i++) {
            pivot = main[i] - x - (i == 0 ? 0 : secondary[i - 1] * secondary[i - 1] / pivot);
            if (pivot == 0) pivot = -1e-200;
            if (pivot < 0) count++;
        }
        return count;
    }
}
""")


def graded(size: int, decades: int, seed: int) -> Tridiagonal:
    """Entries of very different sizes, which lead the iteration through its rarer branches."""
    draw = random.Random(int(seed)).random
    entries = [10 ** (decades * draw()) for _ in range(2 * size - 1)]
    return entries[:size], entries[size:]


def moved(matrix: Tridiagonal, changes: Sequence[float]) -> Tridiagonal:
    """Each entry changes by its own fraction."""
    entries = [entry * (1 + change) for entry, change in zip((*matrix[0], *matrix[1]), changes, strict=True)]
    return entries[: len(matrix[0])], entries[len(matrix[0]) :]


class Spectrum:
    """The eigenvalues that the running version finds, or its exception."""

    def __init__(self, java: Java, matrix: Tridiagonal) -> None:
        self.judge = java[JUDGE](*(java.array("double", [float(x) for x in diagonal]) for diagonal in matrix))
        self.values: Any = attempt(self.judge.eigenvalues)

    def is_right(self, accuracy: float) -> bool:
        return not threw(self.values) and bool(self.judge.confirms(self.values, accuracy))

    def preserve(self) -> None:
        """Eigenvalues that were right to twelve digits must stay right to six, so rounding never counts."""
        right = self.is_right(1e-6)
        preserve_if(right and self.is_right(1e-12), "the right eigenvalues" if right else self.values)


@harness(main=lists(ints(-20, 100), min_size=1, max_size=5), secondary=lists(ints(-30, 30), size=4))
def decomposition_is_preserved(java: Java, main: list[int], secondary: list[int]) -> None:
    spectrum = Spectrum(java, (main, secondary[: len(main) - 1]))
    spectrum.preserve()
    if spectrum.is_right(1e-6):
        # The eigenvectors of close eigenvalues are ill-conditioned.
        apart = all(upper - lower > 0.1 for upper, lower in pairwise(spectrum.values))
        error = spectrum.judge.errorOfProduct()
        preserve_if(apart and error < 1e-10, error, abs_tol=1e-4)
