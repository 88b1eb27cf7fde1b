"""What a supervisor and its workers tell each other. Variants are named by their index in the campaign."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any

from poracle_py.fuzzing.engines import Engine
from poracle_py.harness.inputs.base import Raw
from poracle_py.harness.java import JavaHelper
from poracle_py.harness.outputs import Plain
from poracle_py.jvm.bridge import ProgramSpec, VersionSpec

type Case = tuple[str, Raw]
"""A harness's name and an input for it."""


class WitnessKind(StrEnum):
    DIFFERENT = "different"
    MISSING = "missing"
    EXCEPTION = "exception"
    EXPECTATION = "expectation"
    ENDLESS = "endless"
    MEMORY = "memory"
    EXIT = "exit"


class Ground(Enum):
    """Why a patch is suspect, the weightiest first."""

    CRASH = auto()
    THROWS = auto()
    BREAKS = auto()
    ACCEPTS = auto()
    CHANGES = auto()
    INCOMPLETE = auto()


class Purpose(StrEnum):
    SEARCH = "search"
    SURVEY = "survey"
    """Group the variants by behaviour."""
    TRIAL = "trial"
    """Run each harness's example on the original."""


@dataclass(frozen=True)
class Finding:
    """A confirmed witness."""

    case: Case
    inputs: dict[str, Plain]
    kind: WitnessKind
    original: list[Plain]
    patched: list[Plain]
    line: int
    difference: float | None = None


@dataclass(frozen=True)
class Setup:
    """Sent first, so that a worker starts its JVM while the patches compile."""

    harness_file: Path
    import_path: tuple[Path, ...]
    libjvm: Path
    scratch: Path
    pulse_file: Path
    engine: Engine


@dataclass(frozen=True)
class Job:
    program: ProgramSpec
    variants: Mapping[int, VersionSpec]
    seed: int
    seconds: float | None
    runs: int | None
    cases: tuple[Case, ...] = ()
    """Known witnesses, which are tried first and whatever the budget."""
    corpus: tuple[Case, ...] = ()
    search: bool = True
    """If false, only `cases` run, and as they are."""
    purpose: Purpose = Purpose.SEARCH
    reference: VersionSpec | None = None
    """Takes the original's place."""
    inspect: tuple[str, ...] | None = None
    """The methods whose coverage is wanted. The search then goes on when no variant is left."""
    expectations: bool = True
    feedback: bool = True
    merged: bool = False
    """Whether variants share one set of classes where they can."""
    shortcuts: bool = True
    """Whether a variant may skip inputs on which it must behave as the original did."""


@dataclass(frozen=True)
class Errand:
    """In a job's place, for a later step that needs the harnesses and a JVM."""

    run: Callable[..., object]
    """Takes the harnesses and the pulse. Its result is the worker's last message."""


@dataclass(frozen=True)
class Declared:
    harnesses: tuple[str, ...]
    helpers: tuple[JavaHelper, ...]
    drafted: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Rejected:
    """From a worker that found a witness, and on to the others."""

    variant: int
    finding: Finding


@dataclass(frozen=True)
class Suspected:
    """A confirmed difference under a harness that nobody has reviewed."""

    variant: int
    finding: Finding
    ground: Ground


@dataclass(frozen=True)
class Trial:
    """What the original did on a harness's example."""

    harness: str
    error: str
    """On the example, or on the further inputs that the job's `runs` asks for."""
    repeats: bool
    obligated: bool
    """Whether a condition held on any of them."""
    fuel: int
    """Negative if it did not finish."""
    outputs: list[list[Plain]]
    methods: frozenset[str]
    """Those that ran, of the ones that the job inspects or its variants change."""
    variants: frozenset[int]
    """Those whose changes it got to."""


@dataclass
class Conduct:
    """How one variant compared with the original in a survey."""

    inputs: int = 0
    changed: int = 0
    failing: int = 0
    """Examples on which the original fails."""
    failing_changed: int = 0

    def count(self, changed: bool, failing: bool) -> None:
        self.inputs += 1
        self.changed += changed
        self.failing += failing
        self.failing_changed += failing and changed


@dataclass(frozen=True)
class Split:
    """An input on which two variants differ."""

    variants: tuple[int, int]
    harness: str
    inputs: dict[str, Plain]
    outputs: tuple[list[Plain], list[Plain]]


@dataclass(frozen=True)
class Grouping:
    groups: tuple[tuple[int, ...], ...] = ()
    splits: tuple[Split, ...] = ()
    conduct: Mapping[int, Conduct] = field(default_factory=dict)
    cases: tuple[Case, ...] = ()
    """Inputs that are enough to tell the groups apart again."""


@dataclass(frozen=True)
class Attempting:
    """The witness that there will be if the variant, which is about to run, never comes back."""

    finding: Finding
    original_seconds: float


@dataclass
class HarnessTally:
    inputs: int = 0
    obligated: int = 0
    checked: int = 0
    """Inputs with an obligation or an `expect`."""
    discarded: int = 0
    unfinished: int = 0
    unrepeatable: int = 0
    seconds: float = 0.0
    last_ending: str = ""
    """What ended the latest run of the original that gave no obligation."""
    blocked: str = ""
    """The latest thing that the guard kept the original from doing."""

    @property
    def is_erratic(self) -> bool:
        return self.unrepeatable > self.checked / 10


@dataclass
class VariantTally:
    compared: dict[str, int] = field(default_factory=dict)
    """Inputs, by harness."""
    decided: int = 0
    unfinished: int = 0
    """Inputs without an obligation on which it was cut short and the original was not."""
    unconfirmed: int = 0
    excused: int = 0
    """Inputs on which it differed under a drafted harness, in a way that a fix may."""
    unweighed: bool = False
    """Whether there was no failing test to say what a fix may change."""
    error: str | None = None
    """The first error of the harness that only this variant caused."""
    blocked: str = ""
    """The first thing that the guard kept it from doing."""
    used: bool = False
    coverage: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Progress:
    """Everything so far. The last one also has the corpus."""

    seconds: float
    harnesses: Mapping[str, HarnessTally]
    variants: Mapping[int, VariantTally]
    coverage: Mapping[str, Any]
    corpus: tuple[Case, ...] | None = None
    entered: tuple[str, ...] = ()
    """The original's methods that ran, if the job inspects."""
    grouping: Grouping | None = None


@dataclass(frozen=True)
class Failed:
    message: str
    in_harness: bool
    missing_class: bool
