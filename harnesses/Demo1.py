"""The median of an even number of values is the upper of the middle two, and not their mean.

Complementary cases: the bug needs an even count, so everything about an odd count or an empty array must stay. What an
even count must give is in the Javadoc, and Python's `statistics` is an independent reference for it.
"""

from statistics import median
from typing import Any

from poracle_py import Java, arrays, attempt, expect, harness, ints, preserve_if


@harness(values=arrays(ints()), examples=[[3, 1, 2]])
def what_works_is_preserved(java: Java, values: Any) -> None:
    result = attempt(java["demo.Median"].of, values)
    preserve_if(len(values) % 2 == 1 or len(values) == 0, result)
    preserve_if(True, values)


@harness(values=arrays(ints(), min_size=1), examples=[[4, 1, 3, 2]])
def the_result_is_the_median(java: Java, values: Any) -> None:
    wanted = median(values)
    result = attempt(java["demo.Median"].of, values)
    expect(result == wanted, lambda: f"the median is {wanted}, not {result}")
