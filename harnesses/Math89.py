"""Frequency.addValue throws ClassCastException for a value that is not Comparable.

Complementary cases: the Javadoc promises IllegalArgumentException for such a value, whatever the table holds and
however it is ordered. Comparable values are counted as before, and one that does not compare with the earlier entries
is still an illegal argument. The Javadoc does not say how null is refused, so null is left out.
"""

from families.frequencies import comparable_values_are_preserved, refusal_harness

__all__ = ["comparable_values_are_preserved", "other_values_are_refused"]

other_values_are_refused = refusal_harness("java.lang.IllegalArgumentException")
