"""Frequency.addValue throws ClassCastException for a value that is not Comparable.

Complementary cases: the Javadoc promises IllegalArgumentException for such a value, whatever the table holds and
however it is ordered. Comparable values are counted as before, and one that does not compare with the earlier entries
is still an illegal argument. The Javadoc does not say how null is refused, so null is left out.
"""

from families.frequencies import KINDS, NOT_COMPARABLE, NUMBERS, ORDERS, check_refusal, table_of
from families.frequencies import comparable_values_are_preserved as comparable_values_are_preserved
from poracle_py import Java, harness


@harness(
    order=ORDERS,
    kind=KINDS,
    numbers=NUMBERS,
    type_name=NOT_COMPARABLE,
    examples=[("natural", "int", [], "java.lang.Object"), ("natural", "int", [1], "java.lang.Object")],
)
def other_values_are_refused(java: Java, order: str, kind: str, numbers: list[int], type_name: str) -> None:
    check_refusal(java, table_of(java, order, kind, numbers), type_name, "java.lang.IllegalArgumentException")
