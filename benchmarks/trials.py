"""What every tool is given, and what it gives back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from benchmarks.processes import Usage
from poracle_py.jvm.building import Build
from poracle_py.patches import Patch
from poracle_py.reports.model import Verdict


@dataclass(frozen=True)
class Task:
    original: Build
    harness: Path
    """A pair of harnesses, without the suffix."""
    patches: tuple[Patch, ...]


@dataclass(frozen=True)
class Effort:
    seed: int
    budget: float
    """Seconds of fuzzing."""
    runs: int | None = None
    """If given, it replaces the budget."""
    sampled: bool = False


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    seconds: float
    """From the start of the process to the verdict."""
    inputs_decided: int
    group: int | None = None


@dataclass(frozen=True)
class Trial:
    usage: Usage
    outcomes: dict[str, Outcome]

    @property
    def pairs(self) -> int:
        return sum(outcome.inputs_decided for outcome in self.outcomes.values())

    def count(self, verdict: Verdict) -> int:
        return sum(outcome.verdict is verdict for outcome in self.outcomes.values())


class Tool(Protocol):
    def __call__(self, task: Task, effort: Effort) -> Trial: ...
