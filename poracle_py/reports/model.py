"""What a validation found. The terminal and JSON are views of this one model."""

import sys
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from poracle_py.cache import write_atomically
from poracle_py.errors import PoracleError
from poracle_py.fuzzing.messages import WitnessKind


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"

    def deliver(self, to: str | PathLike[str] | None) -> None:
        """Write the JSON to a file, to standard output for `-`, or nowhere."""
        if to == "-":
            sys.stdout.write(self.to_json())
        elif to is not None:
            write_atomically(Path(to).expanduser(), self.to_json().encode())


class Verdict(StrEnum):
    SURVIVED = "survived"
    INCONCLUSIVE = "inconclusive"
    SUSPECT = "suspect"
    REJECTED = "rejected"
    IMPLAUSIBLE = "implausible"
    INVALID = "invalid"

    @property
    def is_left(self) -> bool:
        return self in (Verdict.SURVIVED, Verdict.INCONCLUSIVE, Verdict.SUSPECT)


class Witness(Model):
    harness: str
    inputs: dict[str, Any]
    original: list[Any]
    patched: list[Any]
    kind: WitnessKind
    difference: float | None = None
    """The largest distance between two numbers that differ."""
    line: int
    """Of the `preserve_if` or `expect` that is not met."""
    encoded: str
    """The inputs exactly, for a replay."""


class SourceLine(Model):
    file: str
    line: int
    text: str
    removed: bool = False
    """Whether this is a line of the original that the patch removes."""


class Behaviour(Model):
    """How a patch that is left compares with the original, on inputs inside the conditions and outside them."""

    inputs: int
    changed: int
    """Inputs on which an output differs from the original's."""
    like_original: bool = False
    """Whether it does what the original does on the failing input."""


class Contrast(Model):
    """An input on which two behaviour groups differ."""

    groups: tuple[int, int]
    harness: str
    inputs: dict[str, Any]
    outputs: tuple[list[Any], list[Any]]
    """Of each of the two groups."""


class PatchResult(Model):
    id: str
    verdict: Verdict
    reason: str
    inputs_compared: int = 0
    """Inputs on which it ran and had an obligation or an `expect` to meet."""
    inputs_decided: int = 0
    """Inputs tried while it was standing, with those on which it did not need to run."""
    seconds: float
    rank: int | None = None
    score: float | None = None
    """The estimated probability that it is correct."""
    score_reasons: list[str] = []
    group: int | None = None
    behaviour: Behaviour | None = None
    witness: Witness | None = None
    changed_lines: int = 0
    """Those whose coverage was measured."""
    lines_not_run: list[SourceLine] = []
    notes: list[str] = []
    diff: str | None = None


class SubjectInfo(Model):
    kind: str
    origin: str
    content_hash: str
    project: str | None = None
    base: str | None = None
    classpath: list[str] = []
    """What the user added."""
    failing_tests: list[str] = []
    bug_shown: bool | None = None
    """Whether a test failed on the original. None if no test ran."""


class Environment(Model):
    poracle: str
    python: str
    platform: str
    java: str
    java_home: str
    engine: str
    time_zone: str
    locale: str
    encoding: str


class HarnessResult(Model):
    name: str
    inputs: int
    obligations: int
    """Inputs on which a condition held."""
    checked: int
    """Inputs with an obligation or an `expect`."""
    discarded: int
    unfinished: int
    """Inputs on which the original ran out of fuel or memory, or exited."""
    repeats: bool
    inputs_per_second: float


class Report(Model):
    schema_version: Literal[1] = 1
    bug: str | None
    seed: int
    budget: float | None
    runs: int | None
    seconds: float
    interrupted: bool = False
    subject: SubjectInfo
    environment: Environment
    harness_file: str | None
    harness_source: str | None = None
    """The harness itself, if it was drafted for this run."""
    reference: str | None = None
    """The real fix as a diff, if it took the original's place."""
    harnesses: list[HarnessResult] = []
    notes: list[str] = []
    patches: list[PatchResult]
    contrasts: list[Contrast] = []

    @property
    def left(self) -> list[PatchResult]:
        """The patches that nothing refuted, in the order in which to read them."""
        order = list(Verdict)
        left = (patch for patch in self.patches if patch.verdict.is_left)
        return sorted(left, key=lambda patch: (patch.rank or 0, order.index(patch.verdict)))

    def patch(self, patch_id: str) -> PatchResult:
        for patch in self.patches:
            if patch.id == patch_id:
                return patch
        known = ", ".join(patch.id for patch in self.patches[:5]) + (", ..." if len(self.patches) > 5 else "")
        raise PoracleError(f"The report has no patch {patch_id!r}; it has {known}.")

    @classmethod
    def load(cls, file: str | Path) -> Self:
        try:
            return cls.model_validate_json(Path(file).read_text("utf-8-sig"))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise PoracleError(f"{file} is not a report that this release reads: {place} {first['msg']}.") from None
        except (OSError, UnicodeError) as error:
            raise PoracleError(f"The report {file} cannot be read: {error}.") from None
