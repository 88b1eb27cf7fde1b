"""The tools that take a whole set of patches in one command, and the check that comes before any timing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from benchmarks import poracle
from benchmarks.copies import control_for
from benchmarks.jazzer import TUNINGS, Driver
from benchmarks.trials import Effort, Task, Tool
from poracle_py.errors import PoracleError

PORACLE, LOOP = "Poracle", "Loop"
_CONTROL = Effort(seed=1, budget=0, runs=200)


def tuned(driver: Driver, tunings: Sequence[str]) -> dict[str, Tool]:
    return {name: partial(driver.together, TUNINGS[name]) for name in tunings}


def warm_up(driver: Driver, task: Task) -> None:
    """Fill the caches, and refuse a pair of harnesses that would win by rejecting anything."""
    driver.prepare(task)
    control = replace(task, patches=(control_for(task.patches[0]),))
    tools: Mapping[str, Tool] = {PORACLE: poracle.fuzz, LOOP: driver.loop}
    for name, tool in tools.items():
        (outcome,) = tool(control, _CONTROL).outcomes.values()
        if not outcome.verdict.is_left:
            raise PoracleError(f"{name} with {task.harness.name} calls a harmless patch {outcome.verdict}.")
