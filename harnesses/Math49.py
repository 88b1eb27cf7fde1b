"""Element-wise products and quotients of a sparse vector throw when an entry of the result becomes zero.

Unexpected exception, and a reference implementation: all four overloads must give what plain arithmetic gives, to
within the vector's zero tolerance. Zero divided by zero is left open, since a sparse vector skips its zeros. Storing
and removing entries works today, whatever the tolerance, and must stay as it is.
"""

import math
from typing import Any

from poracle_py import Java, attempt, doubles, expect, harness, ints, lists, one_of, preserve_if, threw, tuples

LINEAR = "org.apache.commons.math.linear."
EPSILONS = one_of(1e-6, 1e-12, 1e-3, 0.5)
VALUES = one_of(0.0, 1.0, 2.0, 3.0, 1e-7, 1e15, doubles(-10, 10))


def sparse(java: Java, values: list[float], epsilon: float) -> Any:
    return java[LINEAR + "OpenMapRealVector"](java.array("double", values), epsilon)


def entries_of(vector: Any) -> list[float]:
    return [] if vector is None else list(vector.getData() or ())


def is_result(found: float, x: float, y: float, operation: str, epsilon: float) -> bool:
    if operation == "ebeDivide" and y == 0:
        return x == 0 or found == math.copysign(math.inf, x)
    exact = x * y if operation == "ebeMultiply" else x / y
    return math.isclose(found, exact, abs_tol=epsilon)


@harness(
    pairs=lists(tuples(VALUES, VALUES), min_size=1, max_size=8),
    operation=one_of("ebeMultiply", "ebeDivide"),
    form=one_of("sparse", "array", "dense"),
    epsilon=EPSILONS,
    examples=[([(1.0, 0.0), (0.0, 3.0), (2.0, 0.0)], "ebeMultiply", "sparse", 1e-6)],
)
def entries_are_combined_one_by_one(
    java: Java, pairs: list[tuple[float, float]], operation: str, form: str, epsilon: float
) -> None:
    xs, ys = ([value if abs(value) > 2 * epsilon else 0.0 for value in column] for column in zip(*pairs, strict=True))
    left, right = sparse(java, xs, epsilon), java.array("double", ys)
    if form != "array":
        right = sparse(java, ys, epsilon) if form == "sparse" else java[LINEAR + "ArrayRealVector"](right)
    found = attempt(lambda: entries_of(getattr(left, operation)(right)))
    correct = (
        not threw(found)
        and len(found) == len(xs)
        and all(is_result(z, x, y, operation, epsilon) for z, x, y in zip(found, xs, ys, strict=True))
    )
    preserve_if(correct, correct)
    expect(correct, "each entry is the product or quotient of the operands' entries")
    preserve_if(True, left.getData(), right if form == "array" else right.getData())
    preserve_if(True, threw(attempt(getattr(left, operation), java.array("double", [*ys, 1.0]))))
    preserve_if(True, threw(attempt(getattr(left, operation), sparse(java, [*ys, 1.0], epsilon))))


@harness(
    size=ints(1, 40), epsilon=EPSILONS, writes=lists(tuples(one_of(ints(-1, 3), ints(0, 40)), VALUES), max_size=30)
)
def stored_entries_are_preserved(java: Java, size: int, epsilon: float, writes: list[tuple[int, float]]) -> None:
    vector = java[LINEAR + "OpenMapRealVector"](size, epsilon)
    refused = [threw(attempt(vector.setEntry, index, value)) for index, value in writes]
    preserve_if(True, refused, vector.getData(), vector.getSparsity(), vector.copy().getData(), abs_tol=0)


@harness(keys=lists(ints(0, 40), max_size=30), key=ints(0, 40), change=one_of("none", "put", "remove"))
def the_map_is_preserved(java: Java, keys: list[int], key: int, change: str) -> None:
    entries = java["org.apache.commons.math.util.OpenIntToDoubleHashMap"](0.0)
    for stored in keys:
        entries.put(stored, stored + 0.5)
    iterator, present = entries.iterator(), key in keys
    if change != "none":
        preserve_if(True, entries.put(key, -1.0) if change == "put" else entries.remove(key))
    # An iterator promises to fail once the map gains or loses a key.
    preserve_if(change == "none" or present == (change == "remove"), threw(attempt(iterator.advance)))
    preserve_if(True, entries.size(), entries.containsKey(key), [entries.get(stored) for stored in keys])
