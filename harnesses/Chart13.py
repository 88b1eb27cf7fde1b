"""A border arrangement of fixed width throws when it has a right block and its left block is too wide.

Unexpected exception: wherever the blocks fit, the size of the container and the place of each block must stay the same.
How blocks that do not fit are squeezed is left open, but the container is expected to have the size that the failing
test gives it: the fixed width, and the height of the top, the tallest middle block and the bottom.
"""

import math
from typing import Any

from poracle_py import Java, attempt, doubles, expect, harness, lists, one_of, preserve_if, threw, tuples

BLOCK = "org.jfree.chart.block."
EDGES = ("TOP", "BOTTOM", "LEFT", "RIGHT", None)
Size = tuple[float, float]
SIZES = lists(one_of(tuples(doubles(0, 30), doubles(0, 50)), None), size=len(EDGES))


def container_of(java: Java, sizes: list[Size | None]) -> Any:
    container = java[BLOCK + "BlockContainer"](java[BLOCK + "BorderArrangement"]())
    for edge, size in zip(EDGES, sizes, strict=True):
        if size:
            key = edge and getattr(java["org.jfree.chart.util.RectangleEdge"], edge)
            container.add(java[BLOCK + "EmptyBlock"](*size), key)
    return container


@harness(sizes=SIZES, width=doubles(0, 150), height=doubles(0, 250), limits=one_of("FN", "FF", "FR", "RR", "NN"))
def layout_is_preserved(java: Java, sizes: list[Size | None], width: float, height: float, limits: str) -> None:
    """The letters say whether the width and the height are fixed, in a range or not limited."""
    kinds, span = java[BLOCK + "LengthConstraintType"], java["org.jfree.data.Range"]
    across, down = ({"F": kinds.FIXED, "R": kinds.RANGE, "N": kinds.NONE}[letter] for letter in limits)
    constraint = java[BLOCK + "RectangleConstraint"](width, span(0.0, width), across, height, span(0.0, height), down)
    container = container_of(java, sizes)
    size = container.arrange(None, constraint)
    top, bottom, left, right, centre = (each or (0.0, 0.0) for each in sizes)
    wide = max(top[0], bottom[0], left[0] + centre[0] + right[0])
    tall = top[1] + bottom[1] + max(left[1], centre[1], right[1])
    fits = (limits[0] == "N" or wide <= width) and (limits[1] == "N" or tall <= height)
    places = [block.getBounds() for block in container.getBlocks()]
    preserve_if(fits, size, [place and (place.x, place.y, place.width, place.height) for place in places], abs_tol=1e-9)


@harness(sizes=SIZES, width=doubles(0, 40), examples=[([None, None, (12.3, 45.6), (10.0, 20.0), None], 10.0)])
def any_blocks_take_a_fixed_width(java: Java, sizes: list[Size | None], width: float) -> None:
    constraint = java[BLOCK + "RectangleConstraint"].NONE.toFixedWidth(width)
    size = attempt(container_of(java, sizes).arrange, None, constraint)
    expect(size is not None and not threw(size), "blocks of any width can be arranged")
    if size is not None and not threw(size):
        top, bottom, *middle = (each[1] if each else 0.0 for each in sizes)
        expect(math.isclose(size.width, width, abs_tol=1e-9), "the container has the fixed width")
        expect(math.isclose(size.height, top + bottom + max(middle), abs_tol=1e-9), "it is as tall as its three rows")
