"""Measuring a polygon set that has cuts but no vertices throws a ClassCastException.

Unexpected exception: such a set is the empty sliver left by a slightly bent face, so its area is zero. Every region
that the original measures must keep its measures, above all the whole plane, which has no vertices either. Corners lie
on a grid, far from the library's 1e-10 threshold; a bent cube is preserved only where the original got it right.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

from poracle_py import (
    Java,
    attempt,
    booleans,
    expect,
    harness,
    ints,
    java_helper,
    lists,
    one_of,
    preserve_if,
    threw,
    tuples,
)

GEOMETRY = "org.apache.commons.math3.geometry."
PLANE, SPACE = GEOMETRY + "euclidean.twod.", GEOMETRY + "euclidean.threed."
FACTORY, TREE = GEOMETRY + "partitioning.RegionFactory", GEOMETRY + "partitioning.BSPTree"

SHAPES = java_helper("""
import java.util.*;
import org.apache.commons.math3.geometry.euclidean.threed.*;
import org.apache.commons.math3.geometry.euclidean.twod.*;
import org.apache.commons.math3.geometry.partitioning.SubHyperplane;

public class Shapes {
    public static PolygonsSet polygon(Vector2D[] corners) {
        List<SubHyperplane<Euclidean2D>> edges = new ArrayList<SubHyperplane<Euclidean2D>>();
        for (int i = 0; i < corners.length; i++) {
            Vector2D next = corners[(i + 1) % corners.length];
            edges.add(new org.apache.commons.math3.geometry.euclidean.twod.SubLine(corners[i], next));
        }
        return new PolygonsSet(edges);
    }

    public static PolyhedronsSet polyhedron(double[][] corners, int[] triangles) {
        List<SubHyperplane<Euclidean3D>> faces = new ArrayList<SubHyperplane<Euclidean3D>>();
        for (int i = 0; i < triangles.length; i += 3) {
            Vector3D a = new Vector3D(corners[triangles[i]]);
            Vector3D b = new Vector3D(corners[triangles[i + 1]]);
            Vector3D c = new Vector3D(corners[triangles[i + 2]]);
            Plane plane = new Plane(a, b, c);
            Vector2D[] flat = {plane.toSubSpace(a), plane.toSubSpace(b), plane.toSubSpace(c)};
            faces.add(new SubPlane(plane, polygon(flat)));
        }
        return new PolyhedronsSet(faces);
    }
}
""")

CUBE = [(1, -1, -1), (1, -1, 1), (-1, -1, 1), (-1, -1, -1), (1, 1, -1), (1, 1, 1), (-1, 1, 1), (-1, 1, -1)]
CUBE_FACES = [int(corner) for corner in "012023476465045051156162267273403437"]
TETRAHEDRON_FACES = [int(corner) for corner in "021013123032"]
# The report's corner is the float nearest to 0.999999.
REPORTED_DENT = 17 * 2.0**-24

GRID, LENGTH = ints(-4, 4), ints(1, 5)
CORNER = tuples(GRID, GRID)
OUTLINE = tuples(one_of("box", "triangle", "half", "whole", "empty"), CORNER, LENGTH, LENGTH, booleans())
UNITS = one_of(1.0, 0.25, 100.0, 0.001)


def measures(region: Any) -> list[Any]:
    return [region.getSize(), region.getBarycenter(), region.getBoundarySize(), region.isEmpty()]


def polygons(java: Java, outline: Any, unit: float) -> Any:
    kind, (x, y), width, height, inverted = outline
    polygons_set = java[PLANE + "PolygonsSet"]
    grid = [(x, y), (x + width, y + 1), (x, y + height)]
    corners = [java[PLANE + "Vector2D"](i * unit, j * unit) for i, j in grid]
    if kind == "box":
        region = polygons_set(x * unit, (x + width) * unit, y * unit, (y + height) * unit)
    elif kind == "triangle":
        region = java[SHAPES].polygon(java.array(PLANE + "Vector2D", corners))
    elif kind == "half":
        region = polygons_set(java.list([java[PLANE + "Line"](*corners[:2]).wholeHyperplane()]))
    else:
        region = polygons_set() if kind == "whole" else polygons_set(leaf(java, False))
    return java[FACTORY]().getComplement(region) if inverted else region


def leaf(java: Java, inside: bool) -> Any:
    return java[TREE](java["java.lang.Boolean"].valueOf(inside))


def polyhedron(java: Java, corners: Sequence[Sequence[float]], faces: list[int]) -> Any:
    return java[SHAPES].polyhedron(java.array("double", [list(c) for c in corners]), java.array("int", faces))


@harness(
    outlines=lists(OUTLINE, min_size=1, max_size=2),
    operation=one_of("union", "intersection", "difference", "xor"),
    unit=UNITS,
    probe=CORNER,
    examples=[([(kind, (0, 0), 1, 1, False)], "union", 1.0, (0, 0)) for kind in ("whole", "empty", "half", "box")],
)
def polygons_are_preserved(java: Java, outlines: list[Any], operation: str, unit: float, probe: Sequence[int]) -> None:
    region, *others = (polygons(java, outline, unit) for outline in outlines)
    for other in others:
        region = getattr(java[FACTORY](), operation)(region, other)
    point = java[PLANE + "Vector2D"](probe[0] * unit, probe[1] * unit)
    preserve_if(True, measures(region), region.checkPoint(point), abs_tol=1e-8 * unit)
    preserve_if(not others, [len(loop) for loop in region.getVertices()])


def outline_of(loop: Any) -> list[Any]:
    """Its corners. An open loop starts with null, and its first and last points give only directions."""
    if loop[0] is not None:
        return sorted([round(point.getX(), 6), round(point.getY(), 6)] for point in loop)
    points = loop[1:]
    ways = [points[1].subtract(points[0]).normalize(), points[-1].subtract(points[-2]).normalize()]
    return [[point.getX(), point.getY()] for point in (*ways, *points[1:-1])]


@harness(
    edges=lists(tuples(CORNER, one_of((1, 0), (0, 1), (1, 1), (-1, 2), (-1, 0), (-2, -1))), min_size=1, max_size=3),
    operation=one_of("intersection", "union"),
    examples=[([((0, 0), (1, 0)), ((2, 0), (0, 1))], "intersection")],
)
def open_boundaries_are_preserved(java: Java, edges: list[Any], operation: str) -> None:
    vector, region = java[PLANE + "Vector2D"], None
    for (x, y), (right, up) in edges:
        line = java[PLANE + "Line"](vector(float(x), float(y)), vector(float(x + right), float(y + up)))
        half = java[PLANE + "PolygonsSet"](java.list([line.wholeHyperplane()]))
        region = half if region is None else getattr(java[FACTORY](), operation)(region, half)
    assert region is not None
    preserve_if(True, measures(region), [outline_of(list(loop)) for loop in region.getVertices()], abs_tol=1e-6)


@harness(start=CORNER, step=tuples(LENGTH, GRID), centre_first=booleans())
def a_cut_through_nothing_has_no_area(
    java: Java, start: Sequence[int], step: Sequence[int], centre_first: bool
) -> None:
    vector, (x, y) = java[PLANE + "Vector2D"], map(float, start)
    cut = java[PLANE + "Line"](vector(x, y), vector(x + step[0], y + step[1])).wholeHyperplane()
    region = java[PLANE + "PolygonsSet"](java[TREE](cut, leaf(java, False), leaf(java, False), None))
    if centre_first:
        expect(not threw(attempt(region.getBarycenter)), "a set without vertices can be asked for its barycenter")
    size = attempt(region.getSize)
    expect(not threw(size) and size == 0, "an empty set has no area")


@harness(
    corner=ints(0, 7),
    axis=ints(0, 2),
    dent=one_of(REPORTED_DENT, -REPORTED_DENT, 0.0, 1e-5, 1e-3, 0.1, -0.1),
    examples=[(5, 0, REPORTED_DENT), (0, 0, 0.0)],
)
def a_bent_cube_is_measured(java: Java, corner: int, axis: int, dent: float) -> None:
    corners = [[float(x) for x in point] for point in CUBE]
    corners[corner][axis] -= dent
    found = attempt(lambda: measures(polyhedron(java, corners, CUBE_FACES)))
    expect(not threw(found, java["java.lang.ClassCastException"]), "slivers do not stop a solid from being measured")
    slack = 1e-9 + 8 * abs(dent)
    right = not threw(found) and abs(found[0] - 8) < slack and abs(found[2] - 24) < slack
    preserve_if(right, found, abs_tol=1e-5)


@harness(origin=tuples(GRID, GRID, GRID), sides=tuples(LENGTH, LENGTH, LENGTH), lean=CORNER, box=booleans())
def solids_are_preserved(
    java: Java, origin: Sequence[int], sides: Sequence[int], lean: Sequence[int], box: bool
) -> None:
    (x, y, z), (width, depth, height) = map(float, origin), sides
    if box:
        solid = java[SPACE + "PolyhedronsSet"](x, x + width, y, y + depth, z, z + height)
    else:
        corners = [(x, y, z), (x + width, y, z), (x, y + depth, z), (x + lean[0], y + lean[1], z + height)]
        solid = polyhedron(java, corners, TETRAHEDRON_FACES)
    probes = [java[SPACE + "Vector3D"](x + i, y + j, z + 0.5) for i, j in product((0.0, 0.5), (-0.5, 0.5))]
    preserve_if(True, measures(solid), [solid.checkPoint(probe) for probe in probes], abs_tol=1e-8)
