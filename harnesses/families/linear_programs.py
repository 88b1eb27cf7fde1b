"""Small linear programs with whole coefficients, their exact answers, and the simplex solver's answers to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from operator import mul
from typing import Any

from poracle_py import Java, assume, attempt, expect, ints, java_helper, lists, one_of, preserve_if, threw, tuples

TOLERANCE = 1e-5
RIGHT, INFEASIBLE, UNBOUNDED = "the right answer", "NoFeasibleSolutionException", "UnboundedSolutionException"

# Coefficients, the name of a Relationship, and the right-hand side.
Row = tuple[Sequence[int], str, int]


@dataclass(frozen=True)
class Program:
    costs: tuple[int, ...]
    rows: tuple[Row, ...]
    maximize: bool = True
    non_negative: bool = True
    constant: int = 0
    # The solver gets both sides of each row times this, which changes its steps and its rounding but not the answer.
    unit: float = 1

    @property
    def columns(self) -> list[tuple[int, ...]]:
        """Of the variables, of the shift that lets them be negative, and of the slacks."""
        rows = [(*row,) if self.non_negative else (*row, -sum(row)) for row, _, _ in self.rows]
        slacks = [
            tuple((k == i) * (1 if relation == "LEQ" else -1) for k in range(len(rows)))
            for i, (_, relation, _) in enumerate(self.rows)
            if relation != "EQ"
        ]
        return [*zip(*rows, strict=True), *slacks]

    def with_variable(self, place: int, cost: int, column: Sequence[int]) -> Program:
        rows = tuple(
            ((*row[:place], entry, *row[place:]), relation, bound)
            for (row, relation, bound), entry in zip(self.rows, column, strict=True)
        )
        return replace(self, costs=(*self.costs[:place], cost, *self.costs[place:]), rows=rows)


def program(
    costs: Sequence[int], rows: Sequence[Row], maximize: bool = True, non_negative: bool = True, constant: int = 0
) -> Program:
    """There is one variable for each cost. Rows are cut, or filled with zeros, to match."""
    size = len(costs)
    fitted = tuple(((*map(int, row), *[0] * size)[:size], relation, int(bound)) for row, relation, bound in rows)
    return Program(tuple(map(int, costs)), fitted, maximize, non_negative, int(constant))


def constraints(coefficient: Any, bound: Any, width: int, most: int, relations: str = "LEQ GEQ EQ") -> Any:
    return lists(tuples(lists(coefficient, size=width), one_of(*relations.split()), bound), min_size=1, max_size=most)


def objectives(largest: int, width: int) -> Any:
    return lists(ints(-largest, largest), min_size=1, max_size=width)


@lru_cache(maxsize=64)
def exact_answer(problem: Program) -> float | str:
    """The optimal value, INFEASIBLE or UNBOUNDED, by the criss-cross method in whole numbers."""
    goal = 1 if problem.maximize else -1
    signs = (1,) if problem.non_negative else (1, -1)
    # Each line gives a basic variable (the last, the objective) in the other variables and a constant, times `scale`.
    table = [
        [-side * sign * entry for sign in signs for entry in row] + [side * bound]
        for row, relation, bound in problem.rows
        for side in {"LEQ": (1,), "GEQ": (-1,), "EQ": (1, -1)}[relation]
    ]
    table.append([goal * sign * cost for sign in signs for cost in problem.costs] + [0])
    free = list(range(len(table[0]) - 1))
    basic = list(range(len(free), len(free) + len(table) - 1))
    scale, has_ray = 1, False
    while True:
        faults = [(name, i, -1) for i, name in enumerate(basic) if table[i][-1] < 0]
        if not has_ray:
            faults += [(name, -1, j) for j, name in enumerate(free) if table[-1][j] > 0]
        if not faults:
            return UNBOUNDED if has_ray else goal * table[-1][-1] / scale + problem.constant
        _, i, j = min(faults)
        if j < 0:
            _, j = min(((name, k) for k, name in enumerate(free) if table[i][k] > 0), default=(0, -1))
            if j < 0:
                return INFEASIBLE
        else:
            _, i = min(((name, k) for k, name in enumerate(basic) if table[k][j] < 0), default=(0, -1))
            if i < 0:
                has_ray = True
                continue
        line = table[i]
        pivot, sign = abs(line[j]), 1 if line[j] > 0 else -1
        for k, other in enumerate(table):
            factor = sign * other[j]
            if k == i:
                table[k] = [-sign * entry for entry in line]
                table[k][j] = sign * scale
            else:
                table[k] = [(a * pivot - factor * b) // scale for a, b in zip(other, line, strict=True)]
                table[k][j] = factor
        scale, basic[i], free[j] = pivot, free[j], basic[i]


@lru_cache(maxsize=64)
def has_room(problem: Program) -> bool:
    """Whether it stays feasible when any bound moves a little. If so, every artificial variable leaves in phase 1."""
    inward = {"LEQ": -1, "GEQ": 1, "EQ": 0}
    tight = [(row, relation, 1000 * bound + inward[relation]) for row, relation, bound in problem.rows]
    moved = [
        [*tight[:i], (row, relation, bound + step), *tight[i + 1 :]]
        for i, (row, relation, bound) in enumerate(tight)
        if relation == "EQ"
        for step in (-1, 1)
    ]
    aimless = replace(problem, costs=(0,) * len(problem.costs))
    return all(exact_answer(replace(aimless, rows=tuple(rows))) != INFEASIBLE for rows in moved or [tight])


@lru_cache(maxsize=64)
def has_negative_tie(problem: Program) -> bool:
    """Whether two unrestricted variables can share a value below zero at an optimum."""
    if problem.non_negative or isinstance(answer := exact_answer(problem), str):
        return False
    places = range(len(problem.costs))
    for i, j in combinations(places, 2):
        tie = (tuple((k == i) - (k == j) for k in places), "EQ", 0), (tuple(int(k == i) for k in places), "LEQ", 0)
        if exact_answer(replace(problem, rows=(*problem.rows, *tie))) == answer:
            return True
    return False


def is_regular(problem: Program) -> bool:
    """Whether it avoids the faults that version 2.0 has besides the one under test.

    That version miscounts inequalities with a negative bound, can leave an artificial variable in the basis, and
    misreads tied negative variables.
    """
    if any(bound < 0 and relation != "EQ" for _, relation, bound in problem.rows):
        return False
    return exact_answer(problem) == INFEASIBLE or (has_room(problem) and not has_negative_tie(problem))


def judge(problem: Program, point: Sequence[float], value: float) -> str:
    """Any of several optimal points is right."""
    answer = exact_answer(problem)
    if isinstance(answer, str) or len(point) != len(problem.costs):
        return f"the point {point} instead of {answer}"
    excesses = [-x for x in point] if problem.non_negative else []
    for row, relation, bound in problem.rows:
        excess = sum(map(mul, row, point, strict=True)) - bound
        excesses.append({"LEQ": excess, "GEQ": -excess, "EQ": abs(excess)}[relation])
    if not all(excess <= TOLERANCE for excess in excesses):
        return f"the infeasible point {point}"
    reached = sum(map(mul, problem.costs, point, strict=True)) + problem.constant
    if not all(abs(found - answer) <= TOLERANCE * max(1, abs(answer)) for found in (value, reached)):
        return f"the value {value} at {point} instead of {answer}"
    return RIGHT


SOLVER = """
package ROOT.optimization.linear;

import java.util.*;
import ROOT.optimization.*;

public class WatchedSolver extends SimplexSolver {
    public boolean dividedByZero;

    protected void doIteration(SimplexTableau tableau) THROWS {
        super.doIteration(tableau);
        for (double[] row : tableau.getData()) {
            for (double entry : row) dividedByZero |= !(Math.abs(entry) < 1e10);
        }
    }

    /** Returns the optimal point, followed by its value. */
    public double[] solve(double[] numbers, String relations, int size, boolean maximize, boolean nonNegative) THROWS {
        List<LinearConstraint> rows = new ArrayList<LinearConstraint>();
        int at = 0;
        for (String relation : relations.split(" ")) {
            at += size + 1;
            double[] row = Arrays.copyOfRange(numbers, at, at + size);
            rows.add(new LinearConstraint(row, Relationship.valueOf(relation), numbers[at + size]));
        }
        LinearObjectiveFunction f = new LinearObjectiveFunction(Arrays.copyOf(numbers, size), numbers[size]);
        PAIR optimum = optimize(f, rows, maximize ? GoalType.MAXIMIZE : GoalType.MINIMIZE, nonNegative);
        double[] answer = Arrays.copyOf(optimum.getPoint(), optimum.getPoint().length + 1);
        answer[answer.length - 1] = optimum.getValue();
        return answer;
    }
}
"""


@dataclass(frozen=True)
class Outcome:
    verdict: str
    iterations: int
    # A pivot on zero, or on the rounding error that stands for it, makes the rest of the run a matter of luck.
    divided_by_zero: bool


class Simplex:
    """The solver of one major version of the library."""

    def __init__(self, root: str, pair: str, throws: str = "") -> None:
        self.helper = java_helper(SOLVER.replace("ROOT", root).replace("PAIR", pair).replace("THROWS", throws))

    def solve(self, java: Java, problem: Program) -> Outcome:
        solver = java[self.helper]()
        entries = [problem.unit * x for row, _, bound in problem.rows for x in (*row, bound)]
        numbers = [*problem.costs, problem.constant, *entries]
        relations = " ".join(relation for _, relation, _ in problem.rows)
        arguments = (relations, len(problem.costs), problem.maximize, problem.non_negative)
        result = attempt(solver.solve, java.array("double", [float(x) for x in numbers]), *arguments)
        if threw(result):
            thrown = str(result.getClass().getSimpleName())
            verdict = RIGHT if thrown == exact_answer(problem) else f"{thrown} instead of {exact_answer(problem)}"
        else:
            *point, value = list(result)
            verdict = judge(problem, point, value)
        return Outcome(verdict, int(solver.getIterations()), bool(solver.dividedByZero))

    def check(self, java: Java, problem: Program, promised: bool = False, excuse_zero_pivots: bool = True) -> Outcome:
        """A right answer that took a small part of the iteration limit stays right. A promised one becomes right."""
        outcome = self.solve(java, problem)
        assume(not (excuse_zero_pivots and outcome.divided_by_zero))
        right = outcome.verdict == RIGHT
        preserve_if(right and outcome.iterations <= 25 and not outcome.divided_by_zero, outcome.verdict)
        if promised:
            expect(right, f"the solver gave {outcome.verdict}")
        return outcome
