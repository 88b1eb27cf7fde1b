"""Intersecting two sub-lines whose lines never meet throws a NullPointerException instead of giving null.

Unexpected exception, and a reference implementation: the segments' ends lie on a grid, so whole numbers say exactly
whether and where they cross. Segments on one line have no single crossing, and very flat crossings are lost in
rounding, so neither is pinned down. The lines and intervals underneath are not at fault and must stay as they are.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from poracle_py import Java, attempt, booleans, expect, harness, ints, one_of, preserve_if, threw, tuples

EUCLIDEAN = "org.apache.commons.math3.geometry.euclidean."
PACKAGES = {2: EUCLIDEAN + "twod.", 3: EUCLIDEAN + "threed."}
UNITS = one_of(0.5, 1.0, 0.1, 0.001)
SMALL = ints(-3, 3)
COORDINATE = one_of(SMALL, ints(-70, 70))
POINT = tuples(COORDINATE, COORDINATE, COORDINATE)
STEP = tuples(SMALL, SMALL, SMALL)
SPAN = tuples(ints(-4, 2), ints(1, 6))

Point = Sequence[int]


def dot(u: Point, v: Point) -> int:
    return sum(x * y for x, y in zip(u, v, strict=True))


def moved(p: Point, times: int, u: Point) -> Point:
    return [x + times * y for x, y in zip(p, u, strict=True)]


def vectors(java: Java, points: Sequence[Point], unit: float) -> list[Any]:
    dimension = len(points[0])
    vector = java[f"{PACKAGES[dimension]}Vector{dimension}D"]
    return [vector(*(x * unit for x in point)) for point in points]


def coordinates(vector: Any) -> Any:
    if vector is None or threw(vector):
        return vector
    return [vector.getX(), vector.getY(), *([vector.getZ()] if hasattr(vector, "getZ") else [])]


def check_intersection(java: Java, ends: Sequence[Point], dimension: int, unit: float, closed: bool) -> None:
    a, b, c, d = (end[:dimension] for end in ends)
    u, v, w = moved(b, -1, a), moved(d, -1, c), moved(c, -1, a)
    uu, uv, vv, uw, vw = dot(u, u), dot(u, v), dot(v, v), dot(u, w), dot(v, w)
    if not uu or not vv:
        return
    p, q, r, s = vectors(java, (a, b, c, d), unit)
    sub_line = java[PACKAGES[dimension] + "SubLine"]
    found = coordinates(attempt(sub_line(p, q).intersection, sub_line(r, s), closed))
    expect(not threw(found), "any two sub-lines can be intersected")

    determinant = uu * vv - uv * uv
    crossing = None
    if determinant:
        along_u, along_v = Fraction(uw * vv - vw * uv, determinant), Fraction(uw * uv - vw * uu, determinant)
        meet = all(along_u * x - along_v * y == z for x, y, z in zip(u, v, w, strict=True))
        if meet and all(0 <= t <= 1 if closed else 0 < t < 1 for t in (along_u, along_v)):
            crossing = [float(x + along_u * y) * unit for x, y in zip(a, u, strict=True)]
        definite = not meet or 100 * determinant > uu * vv
    else:
        on_one_line = uw * uw == uu * dot(w, w)
        definite = not on_one_line or max(uw, uw + uv) < 0 or min(uw, uw + uv) > uu
    preserve_if(definite and not threw(found), found, abs_tol=1e-8)
    if definite and crossing is None:
        expect(found is None, "sub-lines that do not meet give null")
    elif definite and crossing is not None:
        expect(isinstance(found, list) and math.dist(found, crossing) < 1e-8, f"the sub-lines cross at {crossing}")


@harness(
    ends=tuples(POINT, POINT, POINT, POINT),
    dimension=one_of(2, 3),
    unit=UNITS,
    closed=booleans(),
    examples=[
        (((2, 2, 2), (3, 2, 2), (4, 6, 0), (4, 6, 1)), 3, 0.5, True),
        (((0, 1, 0), (0, 2, 0), (66, 3, 0), (66, 4, 0)), 2, 1.0, False),
    ],
)
def any_segments_intersect_exactly(
    java: Java, ends: Sequence[Point], dimension: int, unit: float, closed: bool
) -> None:
    check_intersection(java, ends, dimension, unit, closed)


@harness(
    hub=POINT,
    steps=tuples(STEP, one_of(STEP, STEP, None)),
    spans=tuples(SPAN, SPAN),
    gap=one_of((0, 0, 0), (0, 0, 0), STEP),
    dimension=one_of(2, 3),
    unit=UNITS,
    closed=booleans(),
)
def crossing_touching_and_parallel_segments_intersect_exactly(
    java: Java, hub: Point, steps: Any, spans: Any, gap: Point, dimension: int, unit: float, closed: bool
) -> None:
    """Both lines pass through the hub unless there is a gap. Without a second step they are parallel."""
    lines = zip((hub, moved(hub, 1, gap)), (steps[0], steps[1] or steps[0]), spans, strict=True)
    ends = [moved(origin, t, step) for origin, step, (start, length) in lines for t in (start, start + length)]
    check_intersection(java, ends, dimension, unit, closed)


@harness(ends=tuples(POINT, STEP, POINT, STEP), dimension=one_of(2, 3), unit=UNITS, parallel=booleans())
def lines_are_preserved(java: Java, ends: Sequence[Point], dimension: int, unit: float, parallel: bool) -> None:
    a, u, c, v = (end[:dimension] for end in ends)
    v = u if parallel else v
    p, q, r, s = vectors(java, (a, moved(a, 1, u), c, moved(c, 1, v)), unit)
    line, sub_line = java[PACKAGES[dimension] + "Line"], java[PACKAGES[dimension] + "SubLine"]
    preserve_if(dimension == 3, threw(attempt(line, p, q)), threw(attempt(sub_line, p, q)))
    if not any(u) or not any(v):
        return
    first, second, part = line(p, q), line(r, s), sub_line(p, q)
    transverse = dot(u, v) ** 2 < dot(u, u) * dot(v, v)
    crossing = coordinates(first.intersection(second))
    preserve_if(transverse or crossing is None, crossing, abs_tol=1e-7)
    preserve_if(True, first.contains(r), first.contains(q), first.distance(r), first.toSubSpace(r).getX(), abs_tol=1e-9)
    preserve_if(True, [coordinates(x) for y in part.getSegments() for x in (y.getStart(), y.getEnd())], abs_tol=1e-9)
    if dimension == 3:
        preserve_if(transverse, coordinates(first.closestPoint(second)), first.distance(second), abs_tol=1e-7)
        preserve_if(True, coordinates(first.getOrigin()), coordinates(first.getDirection()), abs_tol=1e-9)
    else:
        preserve_if(True, part.side(second), first.isParallelTo(second), part.getSize(), abs_tol=1e-9)
        preserve_if(True, [part.getRemainingRegion().checkPoint(first.toSubSpace(x)) for x in (p, q, r, s)])
