"""The options that several library calls share, checked at once."""

import math
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from poracle_py.errors import PoracleError

type PathLike = str | os.PathLike[str]

DEFAULT_BUDGET = 6.0
_PATCHES_PER_SECOND = 50
_DRAFT_BUDGET, _DRAFT_GROWTH = 12.0, 8.0
"""A draft has a dozen harnesses, each far slower than one written for the purpose, and its differences are judged by
how often they occur, which takes hundreds of inputs for each patch."""
DEFAULT_SEED = 1
DEFAULT_TEST_TIMEOUT = 30.0
_MOST_DEFAULT_JOBS = 4
_UNITS = {"ms": 0.001, "": 1, "s": 1, "m": 60, "min": 60, "h": 3600}


class Tests(StrEnum):
    FAILING = "failing"
    RELEVANT = "relevant"
    ALL = "all"
    NONE = "none"

    @classmethod
    def _missing_(cls, value: object) -> Tests:
        raise PoracleError(f"--tests must be one of {', '.join(cls)}, not {value!r}.")


@dataclass(frozen=True)
class Effort:
    """How long the search goes on. Exactly one of `seconds` and `runs` is set."""

    seconds: float | None
    runs: int | None
    seed: int
    jobs: int
    by_default: bool = False

    def for_patches(self, count: int, drafted: bool = False) -> Effort:
        """The default budget grows with a large set, in which each patch would otherwise see only a few inputs."""
        least = max(_DRAFT_BUDGET, _DRAFT_GROWTH * math.sqrt(count)) if drafted else DEFAULT_BUDGET
        seconds = max(least, count / _PATCHES_PER_SECOND)
        return replace(self, seconds=seconds) if self.by_default else self

    def for_one_bug(self, auto: bool) -> dict[str, Any]:
        """The options of `validate` for each bug of an experiment, in which the cores go to different bugs."""
        budget = None if self.by_default else self.seconds
        return {"budget": budget, "runs": self.runs, "seed": self.seed, "jobs": 1, "fresh": True, "auto": auto}


def effort(budget: float | str | None, runs: int | None, seed: int, jobs: int | None) -> Effort:
    if budget is not None and runs is not None:
        raise PoracleError("Give --budget or --runs, not both.")
    for name, value in (("--runs", runs), ("--jobs", jobs)):
        if value is not None and not (isinstance(value, int) and value >= 1):
            raise PoracleError(f"{name} must be a whole number of at least 1, not {value!r}.")
    seconds = None if runs else duration("--budget", DEFAULT_BUDGET if budget is None else budget)
    return Effort(seconds, runs, seed, jobs or min(cores(), _MOST_DEFAULT_JOBS), budget is None and runs is None)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def duration(option: str, value: float | str) -> float:
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*", str(value).lower())
    seconds = float(match[1]) * _UNITS[match[2]] if match and match[2] in _UNITS else 0
    if not 0 < seconds < math.inf:
        raise PoracleError(f"{option} must be a positive time such as 30s, 2m or 1h, not {value!r}.")
    return seconds


def path(value: PathLike | None) -> Path | None:
    return None if value is None else Path(value).expanduser().absolute()


def paths(value: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(item).expanduser().absolute() for item in ([value] if isinstance(value, str | os.PathLike) else value)]


def classpath_entries(value: PathLike | Iterable[PathLike]) -> list[Path]:
    """As `java -cp` reads them: separated by colons, with `folder/*` for a folder's jars."""
    items = [value] if isinstance(value, str | os.PathLike) else value
    entries = paths(part for item in items for part in os.fspath(item).split(os.pathsep) if part)
    return [jar for entry in entries for jar in (sorted(entry.parent.glob("*.jar")) if entry.name == "*" else [entry])]


def output_file(option: str, value: PathLike | None) -> Path | None:
    """Find out now, and not after the run, that the file cannot be written. `-` names no file."""
    file = None if value == "-" else path(value)
    if file is not None:
        folder = next(parent for parent in file.parents if parent.exists())
        if file.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
            raise PoracleError(f"{option} cannot write the file {file}.")
    return file


def require_apart(option: str, folder: Path, patches: Iterable[Path]) -> None:
    """What is written must not be read as patches by the next run, nor replace any."""
    for given in patches:
        if given.resolve().is_relative_to(folder.resolve()) or folder.resolve().is_relative_to(given.resolve()):
            raise PoracleError(f"{option} {folder} overlaps --patches {given}; name another folder.")
