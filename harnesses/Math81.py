"""The eigen decomposition reads before the start of its work array while it picks a shift for three rows.

Unexpected exception: no symmetric matrix may cause an index error, and eigenvalues that the original gets right must
stay right. Sturm's count judges them, so a fix may round differently. Another fault, in flipping the work array, gives
wrong eigenvalues for many matrices, so nothing is asked where the original is wrong. Whether that fault strikes depends
on every shift, so preservation stops short of the sizes and ranges of entries at which a fix may rightly split the
matrix in another place.
"""

from families.eigenvalues import Spectrum, decomposition_is_preserved, graded, moved  # noqa: F401
from poracle_py import Java, doubles, expect, harness, ints, lists, threw

REPORTED = (
    [22.330154644539597, 46.65485522478641, 17.393672330044705, 54.46687435351116, 80.17800767709437],
    [13.04450406501361, -5.977590941539671, 2.9040909856707517, 7.1570352792841225],
)


def expect_no_index_error(java: Java, spectrum: Spectrum) -> None:
    outside = threw(spectrum.values, java["java.lang.IndexOutOfBoundsException"])
    expect(not outside, "the decomposition stays inside its arrays")


@harness(changes=lists(doubles(-0.5, 0.5), size=9), examples=[([0.0] * 9,)])
def matrices_like_the_reported_one_decompose(java: Java, changes: list[float]) -> None:
    spectrum = Spectrum(java, moved(REPORTED, changes))
    expect_no_index_error(java, spectrum)
    spectrum.preserve()


@harness(size=ints(4, 12), decades=ints(1, 6), seed=ints())
def no_index_is_out_of_bounds(java: Java, size: int, decades: int, seed: int) -> None:
    expect_no_index_error(java, Spectrum(java, graded(size, decades, seed)))


@harness(seed=ints())
def graded_eigenvalues_are_preserved(java: Java, seed: int) -> None:
    Spectrum(java, graded(9, 3, seed)).preserve()


@harness(seed=ints())
def small_graded_eigenvalues_are_preserved(java: Java, seed: int) -> None:
    Spectrum(java, graded(5, 5, seed)).preserve()
