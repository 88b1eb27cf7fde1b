"""The eigen decomposition scrambles its qd array when it means to reverse it, and so finds wrong eigenvalues.

Reference implementation: Sturm's count judges the eigenvalues. Those that the original gets right must stay right, and
those of matrices close to the reported one must become right. Reversing the array only speeds the iteration up, so the
eigenvalues cannot show whether it is done. One harness therefore holds the private method to its Javadoc, "true if qd
array was flipped". A fix remains free to flip at other times, or never, or to drop the method.
"""

from families.eigenvalues import Spectrum, decomposition_is_preserved, graded, moved  # noqa: F401
from poracle_py import Java, assume, attempt, doubles, expect, harness, ints, lists, threw

DECOMPOSITION = "org.apache.commons.math.linear.EigenDecompositionImpl"
REPORTED = (
    [7484.860960227216, 18405.28129035345, 13855.225609560746, 10016.708722343366, 559.8117399576674,
     6750.190788301587, 71.21428769782159],
    [-4175.088570476366, 1975.7955858241994, 5193.178422374075, 1995.286659169179, 75.34535882933804,
     -234.0808002076056],
)  # fmt: skip


@harness(changes=lists(doubles(-1e-4, 1e-4), size=13), examples=[([0.0] * 13,)])
def matrices_like_the_reported_one_are_right(java: Java, changes: list[float]) -> None:
    expect(Spectrum(java, moved(REPORTED, changes)).is_right(1e-6), "the eigenvalues are right")


@harness(size=ints(4, 10), decades=ints(1, 6), seed=ints())
def graded_eigenvalues_are_preserved(java: Java, size: int, decades: int, seed: int) -> None:
    Spectrum(java, graded(size, decades, seed)).preserve()


@harness(q=lists(ints(1, 100), min_size=4, max_size=9), e=lists(ints(1, 100), size=8))
def array_said_to_be_flipped_is_reversed(java: Java, q: list[int], e: list[int]) -> None:
    size, e = len(q), e[: len(q) - 1]
    declared = java[DECOMPOSITION].class_.getDeclaredMethod
    assume(not threw(attempt(declared, "flipIfWarranted", java["int"], java["int"])))
    # The state in which the method is called: no eigenvalue is known yet, and the array has four places for each row,
    # with q in the first and e in the third.
    decomposition = java[DECOMPOSITION](java.array("double", [0.0] * size), java.array("double", [0.0] * len(e)), 0.0)
    work = [0.0] * 6 * size
    work[0 : 4 * size : 4], work[2 : 4 * size - 4 : 4] = map(float, q), map(float, e)
    java.set(decomposition, "work", java.array("double", work))
    java.set(decomposition, "pingPong", java.cast("int", 0))
    flipped = attempt(java.call, decomposition, "flipIfWarranted", java.cast("int", size), java.cast("int", 2))
    if not threw(flipped):
        after, step = list(java.get(decomposition, "work")), -1 if flipped else 1
        found = after[0 : 4 * size : 4], after[2 : 4 * size - 4 : 4]
        expect(found == (q[::step], e[::step]), f"it returned {flipped} and left q and e as {found}")
