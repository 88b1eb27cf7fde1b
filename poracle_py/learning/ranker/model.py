"""The ranker as it is stored and used."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import FiniteFloat, ValidationError, field_validator

from poracle_py.cache import write_atomically
from poracle_py.errors import PoracleError
from poracle_py.learning.ranker.changes import Change
from poracle_py.learning.ranker.evidence import Evidence
from poracle_py.learning.ranker.features import Row, describe, rows_among
from poracle_py.learning.ranker.forest import Forest
from poracle_py.learning.ranker.naturalness import RealFixes
from poracle_py.learning.ranker.reasons import reasons_for
from poracle_py.reports.model import Model

SHIPPED = Path(__file__).with_name("ranker.json")
_MOST_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Judgement:
    log_odds: float
    reasons: list[str]
    key: str

    @property
    def score(self) -> float:
        """The estimated probability that the patch is correct."""
        return (1 + math.tanh(self.log_odds / 2)) / 2

    @property
    def place(self) -> tuple[float, str]:
        """Sorts the best first, and breaks ties by what the patches do."""
        return -self.log_odds, self.key


class Ranker(Model):
    format: Literal["poracle-ranker"]
    version: Literal[1]
    fixes: RealFixes
    forest: Forest
    evidence: dict[str, FiniteFloat]
    """The log-odds that each kind of `Evidence` adds to the forest's."""

    @field_validator("evidence")
    @classmethod
    def _is_known(cls, weights: dict[str, float]) -> dict[str, float]:
        if unknown := weights.keys() - Evidence.__members__.keys():
            raise ValueError(f"the evidence {min(unknown)!r} is unknown")
        return weights

    def rows(self, changes: Sequence[Change], gone: Sequence[Change] = ()) -> list[Row]:
        described = {change: describe(change, self.fixes) for change in dict.fromkeys([*changes, *gone])}
        # Twins may differ in the code around them, and which of them is the rival must not depend on the order given.
        rivals = [described[change] for change in sorted(described, key=lambda change: change.around)]
        return rows_among([described[change] for change in changes], rivals)

    def judge(
        self, changes: Sequence[Change], gone: Sequence[Change] = (), evidence: Sequence[Row] = ()
    ) -> list[Judgement]:
        """Give all of one bug's patches at once. `gone` are those that passed its tests and were then rejected."""
        judgements = []
        for change, row, seen in zip(changes, self.rows(changes, gone), evidence or [{}] * len(changes), strict=True):
            log_odds, moved = self.forest.explain(row)
            effects = {name: value * self.evidence.get(name, 0) for name, value in seen.items()}
            reasons = reasons_for(self.forest, row, moved, effects)
            judgements.append(Judgement(log_odds + sum(effects.values()), reasons, change.key))
        return judgements

    def scores(self, changes: Sequence[Change]) -> list[float]:
        return [judgement.score for judgement in self.judge(changes)]

    def order(self, changes: Sequence[Change]) -> list[int]:
        """Their indexes, best first."""
        judgements = self.judge(changes)
        return sorted(range(len(changes)), key=lambda index: judgements[index].place)

    def save(self, file: Path) -> None:
        write_atomically(file, self.model_dump_json().encode() + b"\n")


def load_ranker(file: Path | None = None) -> Ranker:
    """The one in this file, or else the one that is shipped."""
    return _read(file) if file else _shipped()


def is_replaceable(file: Path) -> bool:
    """Whether it is absent, empty, or a ranker of any version."""
    if not file.exists():
        return True
    with suppress(OSError), file.open("rb") as stream:
        return not (start := stream.read(100)) or b'"poracle-ranker"' in start
    return False


@cache
def _shipped() -> Ranker:
    return _read(SHIPPED)


def _read(file: Path) -> Ranker:
    try:
        with file.open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise PoracleError(f"The ranker {file} is larger than {_MOST_BYTES >> 20} MiB.")
        return Ranker.model_validate_json(data.decode("utf-8-sig"))
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][:2]), first["msg"]])
        remedy = "Make one with `poracle train ranker`."
        raise PoracleError(f"{file} is not a ranker that this release reads ({cause}). {remedy}") from None
    except (OSError, UnicodeError) as error:
        raise PoracleError(f"The ranker {file} cannot be read: {error}.") from None
