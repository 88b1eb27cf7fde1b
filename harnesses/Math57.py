"""k-means++ sums squared distances in an int, so it picks its first centres badly when points are close or far.

Complementary cases, and a reference implementation: each new centre is drawn with a probability in proportion to its
squared distance from the nearest one so far, at any scale. Which centres a given seed yields is left open. Only their
frequencies are checked, with a bound that chance breaks less than once in 10**12 tries.
"""

import math
from itertools import permutations
from typing import Any

from poracle_py import Java, arrays, attempt, expect, harness, ints, java_helper, lists, one_of, preserve_if, threw

CLUSTERING = "org.apache.commons.math.stat.clustering."

SPOT = java_helper("""
import java.util.*;
import org.apache.commons.math.stat.clustering.*;

/** A point on a line. */
public class Spot implements Clusterable<Spot> {
    private final double x, unit;

    Spot(double x, double unit) { this.x = x; this.unit = unit; }
    public double distanceFrom(Spot other) { return Math.abs(x - other.x) * unit; }
    public boolean equals(Object other) { return other instanceof Spot && x == ((Spot) other).x; }
    public int hashCode() { return (int) x; }

    public Spot centroidOf(Collection<Spot> spots) {
        double sum = 0;
        for (Spot spot : spots) sum += spot.x;
        return new Spot(sum / spots.size(), unit);
    }

    private static List<Spot> spots(int[] xs, double unit) {
        List<Spot> spots = new ArrayList<Spot>();
        for (int x : xs) spots.add(new Spot(x, unit));
        return spots;
    }

    /** One row for each cluster: its centre, then its points. */
    public static double[][] cluster(int[] xs, double unit, int k, int iterations, long seed) {
        List<Spot> spots = spots(xs, unit);
        Random random = new Random(seed);
        List<Cluster<Spot>> clusters = new KMeansPlusPlusClusterer<Spot>(random).cluster(spots, k, iterations);
        if (!spots.equals(spots(xs, unit))) throw new IllegalStateException("the caller's points were changed");
        double[][] rows = new double[clusters.size()][];
        for (int i = 0; i < rows.length; i++) {
            List<Spot> members = clusters.get(i).getPoints();
            rows[i] = new double[1 + members.size()];
            rows[i][0] = clusters.get(i).getCenter().x;
            for (int j = 0; j < members.size(); j++) rows[i][1 + j] = members.get(j).x;
        }
        return rows;
    }

    /** How often each set of first centres is drawn, as bits. The crowd is that many more points at zero. */
    public static Map<Integer, Integer> draw(int[] xs, int crowd, double unit, int k, int draws, long seed) {
        List<Spot> spots = new ArrayList<Spot>(Collections.nCopies(crowd, new Spot(0, unit)));
        spots.addAll(spots(xs, unit));
        KMeansPlusPlusClusterer<Spot> clusterer = new KMeansPlusPlusClusterer<Spot>(new Random(seed));
        Map<Integer, Integer> counts = new HashMap<Integer, Integer>();
        for (int i = 0; i < draws; i++) {
            int bits = 0;
            for (Cluster<Spot> cluster : clusterer.cluster(spots, k, 0)) bits |= 1 << (int) cluster.getCenter().x;
            counts.put(bits, counts.containsKey(bits) ? counts.get(bits) + 1 : 1);
        }
        return counts;
    }
}
""")

UNITS = one_of(1.0, 0.001, 0.3, 0.05, 1e-6, 7.0, 1e5, 1e10)
SEEDS = ints(0, 10**6)
DRAWS = 600


def chances(xs: list[int], k: int) -> dict[int, float]:
    """The probability of each set of first centres."""
    result: dict[int, float] = {}
    for order in permutations(xs, k):
        chance = 1 / len(xs)
        for i in range(1, k):
            weights = {x: min((x - centre) ** 2 for centre in order[:i]) for x in xs}
            chance *= weights[order[i]] / sum(weights[x] for x in xs)
        if chance:
            bits = sum(1 << x for x in order)
            result[bits] = result.get(bits, 0) + chance
    return result


def surprise(count: int, chance: float) -> float:
    """Chernoff's exponent: a count this far from its mean has a probability of at most exp(-surprise)."""
    outcomes = ((count, chance), (DRAWS - count, 1 - chance))
    return sum(n * math.log(n / (DRAWS * p)) if p > 0 else math.inf for n, p in outcomes if n)


@harness(
    xs=lists(ints(0, 30), min_size=2, max_size=5),
    k=ints(1, 3),
    unit=UNITS,
    seed=SEEDS,
    examples=[([0, 1, 3, 9], 2, unit, 0) for unit in (1.0, 0.001, 1e10)] + [([9, 0, 30, 1, 4], 3, 0.05, 0)],
)
def centres_are_drawn_by_squared_distance(java: Java, xs: list[int], k: int, unit: float, seed: int) -> None:
    k = min(k, len(set(xs)))
    drawn = attempt(java[SPOT].draw, java.array("int", xs), 0, unit, k, DRAWS, seed)
    expect(not threw(drawn), "the points can be clustered")
    if not threw(drawn):
        counts, expected = {int(bits): int(count) for bits, count in drawn.items()}, chances(xs, k)
        fair = all(surprise(counts.get(bits, 0), expected.get(bits, 0)) < 32 for bits in {*counts, *expected})
        # Whole distances of this size are summed correctly even in an int.
        preserve_if(unit in (1, 7), fair)
        expect(fair, "a centre's probability is in proportion to its squared distance from the earlier ones")


@harness(
    xs=lists(ints(0, 3), min_size=1, max_size=6),
    crowd=one_of(ints(1, 20), ints(1, 50), ints(1, 200), ints(1, 10_000)),
    unit=UNITS,
    seed=SEEDS,
    examples=[([1], 10_000, 0.001, 0), ([1, 0], 10_000, 0.001, 1)],
)
def no_centre_is_drawn_twice(java: Java, xs: list[int], crowd: int, unit: float, seed: int) -> None:
    places = {0, *xs}
    drawn = attempt(java[SPOT].draw, java.array("int", xs), crowd, unit, len(places), 1, seed)
    expect(not threw(drawn) and list(drawn) == [sum(1 << x for x in places)], "each distinct point becomes a centre")


@harness(xs=lists(ints(-30, 30), min_size=1, max_size=9), k=ints(1, 4), steps=ints(-1, 3), unit=UNITS, seed=SEEDS)
def points_go_to_the_nearest_mean(java: Java, xs: list[int], k: int, steps: int, unit: float, seed: int) -> None:
    # With more clusters than distinct points some stay empty, and an unlimited run never settles.
    k = min(k, len(set(xs)) if steps < 0 else len(xs))

    def cluster(iterations: int) -> list[list[float]]:
        rows = attempt(java[SPOT].cluster, java.array("int", xs), unit, k, iterations, seed)
        expect(not threw(rows), "the points can be clustered")
        return [] if threw(rows) else [list(row) for row in rows]

    rows = cluster(steps)
    members = [(x, row[0]) for row in rows for x in row[1:]]
    preserve_if(True, len(rows), sorted(x for x, _ in members))
    nearest = all(abs(x - centre) <= abs(x - row[0]) + 1e-9 for x, centre in members for row in rows)
    expect(nearest, "each point is in the cluster with the nearest centre")
    expect(steps != 0 or all(row[0] in xs for row in rows), "the first centres are among the points")
    if all(len(row) > 1 for row in rows):
        means = sorted(sum(row[1:]) / len(row[1:]) for row in rows)
        centres = sorted(row[0] for row in (rows if steps < 0 else cluster(steps + 1)))
        expect(len(centres) == len(means) and math.dist(centres, means) < 1e-9, "an iteration moves centres to means")


@harness(rows=arrays(arrays(one_of(ints(0, 1), ints(-1000, 1000)), size=3), min_size=2, max_size=4), size=ints(1, 3))
def integer_points_are_preserved(java: Java, rows: Any, size: int) -> None:
    point = java[CLUSTERING + "EuclideanIntegerPoint"]
    points = [point(java.array("int", list(row)[:size])) for row in rows]
    first, second, longer = points[0], points[1], point(rows[0])
    preserve_if(True, first.getPoint(), first.distanceFrom(second), first.centroidOf(java.list(points)).getPoint())
    preserve_if(True, [first.equals(other) for other in (*points, longer, "text", None)])
