"""The shares of an amount can add up to more than the amount.

Existing general assertion: the test asserts that the shares add up, which holds for any input. Where the original meets
that, its shares are the documented ones.
"""

from typing import Any

from poracle_py import Java, arrays, attempt, expect, harness, ints, one_of, preserve_if, threw


@harness(
    cents=one_of(ints(0, 20), ints(0, 1_000_000)),
    weights=arrays(one_of(ints(0, 3), ints(0, 1000)), max_size=6),
    examples=[(100, [1, 1, 1])],
)
def shares_that_add_up_are_preserved(java: Java, cents: int, weights: Any) -> None:
    total = sum(weights)
    shares = attempt(java["lesson.Shares"].split, cents, weights)
    preserve_if(threw(shares) or sum(shares) == cents, shares)
    expect(not total or (not threw(shares) and sum(shares) == cents), "the shares add up to the amount")
    if not threw(shares):
        errors = (abs(share * total - cents * weight) for share, weight in zip(shares, weights, strict=False))
        expect(max(errors, default=0) < total, "each share is less than a cent from its exact part")
