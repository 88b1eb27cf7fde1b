"""The time from the start of a tool to its last rejection."""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from statistics import geometric_mean, median

from benchmarks import poracle
from benchmarks.bugs import BUGS
from benchmarks.jazzer import Driver
from benchmarks.tables import table
from benchmarks.tools import LOOP, PORACLE, tuned
from benchmarks.trials import Effort, Task, Trial
from poracle_py.pipeline.options import cores
from poracle_py.reports.model import Verdict

A, B = "A", "B"
_RIVALS = (A, B, LOOP)


@dataclass(frozen=True)
class Timing:
    seconds: float
    missed: tuple[str, ...]


@dataclass(frozen=True)
class Row:
    bug: str
    patches: int
    sample: int
    """How many of them set-up A ran."""
    timings: dict[str, list[Timing]]
    """For each tool and each tuning of B, one for each seed."""
    best_tuning: str

    def of(self, tool: str) -> list[Timing]:
        return self.timings[self.best_tuning if tool == B else tool]

    def ratio(self, tool: str) -> float:
        return _median(self.of(tool)) / _median(self.of(PORACLE))


def timing_of(trial: Trial, limit: float) -> Timing:
    """A tool that leaves a patch standing at the limit is charged the limit."""
    outcomes = trial.outcomes
    missed = tuple(name for name, end in outcomes.items() if end.verdict is not Verdict.REJECTED or end.seconds > limit)
    return Timing(limit if missed else max(end.seconds for end in outcomes.values()), missed)


def measure_bug(
    bug: str, task: Task, driver: Driver, tunings: Sequence[str], seeds: int, limit: float, sample: int
) -> Row:
    tools = {PORACLE: poracle.fuzz, **tuned(driver, tunings), LOOP: driver.loop}
    sample = min(sample, len(task.patches))
    timings: dict[str, list[Timing]] = {name: [] for name in (*tools, A)}
    # The tools take turns, so that a slow spell of the machine falls on all of them.
    for seed in range(1, seeds + 1):
        effort = Effort(seed, limit)
        for name, tool in tools.items():
            timings[name].append(timing_of(tool(task, effort), limit))
        timings[A].append(_patch_by_patch(task, effort, driver, sample))
    return Row(bug, len(task.patches), sample, timings, min(tunings, key=lambda name: _median(timings[name])))


def _patch_by_patch(task: Task, effort: Effort, driver: Driver, sample: int) -> Timing:
    """Set-up A on evenly spaced patches, one for each core at a time. Each has the whole limit to itself."""
    total = len(task.patches)
    chosen = [task.patches[(effort.seed + place * total // sample) % total] for place in range(sample)]
    with ThreadPoolExecutor(cores()) as threads:
        trials = threads.map(lambda patch: driver.alone(replace(task, patches=(patch,)), effort), chosen)
        each = [timing_of(trial, effort.budget) for trial in trials]
    # As if the cores shared the work perfectly, which favours A.
    seconds = math.fsum(timing.seconds for timing in each) / sample * total / min(cores(), total)
    return Timing(seconds, tuple(name for timing in each for name in timing.missed))


def _median(timings: Iterable[Timing]) -> float:
    return median(timing.seconds for timing in timings)


def _cell(row: Row, tool: str) -> str:
    timings = row.of(tool)
    estimated = "≈" if tool == A and row.sample < row.patches else ""
    misses = sum(bool(timing.missed) for timing in timings)
    return f"{estimated}{_median(timings):.2f}" + (f" †{misses}/{len(timings)}" if misses else "")


def describe(rows: Sequence[Row], limit: float) -> str:
    tools = (PORACLE, *_RIVALS)
    head = ["Bug", "Kind", "Patches", *(f"{tool} (s)" for tool in tools), "B's tuning"]
    head += [f"{tool} / {PORACLE}" for tool in _RIVALS]
    body = [
        [row.bug, BUGS[row.bug], str(row.patches), *(_cell(row, tool) for tool in tools), row.best_tuning]
        + [f"{row.ratio(tool):.2f}" for tool in _RIVALS]
        for row in rows
    ]
    means = [f"{geometric_mean(_median(row.of(tool)) for row in rows):.2f}" for tool in tools]
    ratios = [f"**{geometric_mean(row.ratio(tool) for row in rows):.2f}**" for tool in _RIVALS]
    worst = []
    for tool in _RIVALS:
        row = min(rows, key=lambda row: row.ratio(tool))
        worst.append(f"{row.bug} against {tool} ({row.ratio(tool):.2f})")
    return "\n".join(
        [
            table(head, [*body, ["**Geometric mean**", "", "", *means, "", *ratios]]),
            "",
            f"Seconds from the start to the last rejection; median over seeds ({len(rows[0].of(PORACLE))}).",
            f"A ratio above 1 means that Poracle is faster. Its worst cases: {', '.join(worst)}.",
            f"≈ Extrapolated from {max(row.sample for row in rows)} patches.",
            f"† With so many of the seeds a patch was missed, and the limit of {limit:g} s was charged.",
        ]
    )
