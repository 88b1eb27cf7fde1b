"""Comparing a version with a longer one that starts like it throws an exception.

Unexpected exception: wherever the original returns, its answer is right. It throws only when the first version is the
shorter, so there the answer is the opposite of what it says with the two swapped.
"""

from poracle_py import Java, attempt, expect, harness, ints, lists, one_of, preserve_if, threw

NUMBERS = lists(one_of(ints(0, 2), ints(0, 9999)), max_size=3)


@harness(shared=NUMBERS, first=NUMBERS, second=NUMBERS, examples=[([1, 2], [], [1])])
def order_is_preserved(java: Java, shared: list[int], first: list[int], second: list[int]) -> None:
    a, b = (".".join(map(str, shared + rest)) or "0" for rest in (first, second))
    compare = java["lesson.Versions"].compare
    forward, backward = attempt(compare, a, b), attempt(compare, b, a)
    preserve_if(not threw(forward), forward)
    preserve_if(not threw(backward), backward)
    expect(not threw(forward) and not threw(backward), "any two versions can be compared")
    expect(threw(forward) or threw(backward) or forward == -backward, "swapping the versions reverses the order")
