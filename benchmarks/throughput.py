"""Patch-and-input pairs decided for each CPU second. A patch decides every input that is tried while it stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from benchmarks import poracle
from benchmarks.jazzer import Driver
from benchmarks.tables import table
from benchmarks.tools import PORACLE, tuned
from benchmarks.trials import Effort, Task, Tool
from poracle_py.reports.model import Verdict


@dataclass(frozen=True)
class Work:
    pairs: int
    cpu_seconds: float
    setup_pairs: int
    setup_cpu_seconds: float
    """Of a run that stops after one input."""
    rejected: int
    invalid: int

    @property
    def overall(self) -> float:
        return self.pairs / self.cpu_seconds

    @property
    def fuzzing(self) -> float | None:
        """None if the fuzzing was too short to stand out from the set-up's noise."""
        seconds = self.cpu_seconds - self.setup_cpu_seconds
        return (self.pairs - self.setup_pairs) / seconds if seconds > 0.1 * self.setup_cpu_seconds else None


@dataclass(frozen=True)
class Row:
    bug: str
    patches: int
    work: dict[str, list[Work]]
    """For Poracle and each tuning of B, one for each seed."""


def measure_flood(bug: str, task: Task, driver: Driver, tunings: Sequence[str], seeds: int, budget: float) -> Row:
    tools = {PORACLE: poracle.fuzz, **tuned(driver, tunings)}
    work: dict[str, list[Work]] = {name: [] for name in tools}
    for seed in range(1, seeds + 1):
        for name, tool in tools.items():
            work[name].append(_work(tool, task, Effort(seed, budget, sampled=True)))
    return Row(bug, len(task.patches), work)


def _work(tool: Tool, task: Task, effort: Effort) -> Work:
    setup, whole = tool(task, replace(effort, runs=1)), tool(task, effort)
    return Work(
        whole.pairs,
        whole.usage.cpu_seconds,
        setup.pairs,
        setup.usage.cpu_seconds,
        whole.count(Verdict.REJECTED),
        whole.count(Verdict.INVALID),
    )


def _rates(runs: Sequence[Work]) -> tuple[float, float | None]:
    fuzzing = [rate for run in runs if (rate := run.fuzzing) is not None]
    return median(run.overall for run in runs), median(fuzzing) if fuzzing else None


def _over_best(own: float | None, rivals: Sequence[float | None]) -> str:
    best = max(filter(None, rivals), default=None)
    return f"**{own / best:.2f}**" if own is not None and best else "n/a"


def describe(rows: Sequence[Row], budget: float) -> str:
    head = ["Flood", "Patches", "Tool", "Rejected", "Pairs", "CPU (s)", "Pairs / CPU s, whole run", "Fuzzing alone"]
    body = []
    for row in rows:
        rates = {name: _rates(runs) for name, runs in row.work.items()}
        for name, runs in row.work.items():
            figures = (
                median(run.rejected for run in runs),
                median(run.pairs for run in runs),
                median(run.cpu_seconds for run in runs),
                *rates[name],
            )
            cells = ("n/a" if figure is None else f"{figure:,.0f}" for figure in figures)
            body.append([row.bug, f"{row.patches:,}", name if name == PORACLE else f"B, {name}", *cells])
        own = rates.pop(PORACLE)
        ratios = (_over_best(own[column], [rate[column] for rate in rates.values()]) for column in (0, 1))
        body.append([row.bug, "", f"**{PORACLE} / best B**", "", "", "", *ratios])
    note = f"{budget:g} s of fuzzing; medians over seeds. Fuzzing alone is the whole run less a run of one input."
    return f"{table(head, body)}\n\n{note}"
