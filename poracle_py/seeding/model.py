"""What the seeder has learned, and the one safetensors file that holds it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, StringConstraints
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from poracle_py.cache import write_atomically
from poracle_py.errors import PoracleError
from poracle_py.seeding.lexing import Kind
from poracle_py.seeding.patterns import Pattern
from poracle_py.seeding.vectors import Vectors

VERSION = 1
SHIPPED = Path(__file__).with_name("seeder.safetensors")
_KEY = "poracle-seeder"
_TENSORS = ("whole", "pieces")
_Parts = Annotated[str, StringConstraints(pattern=r"^(?:(?:\$[vfmTnsc]\d{1,2}|[^$ ]+)(?: |$))+$")]


class _Tables(BaseModel):
    words: list[str]
    frequent: dict[Kind, list[str]]
    patterns: list[tuple[_Parts, _Parts, list[str]]]


@dataclass(frozen=True, eq=False)
class SeederModel:
    examples: Mapping[Pattern, Sequence[str]]
    """For each real fix with that pattern, the spellings of the names in its slots, joined by spaces."""
    frequent: Mapping[Kind, Sequence[str]]
    """Names and literals that so many projects use that they count as in scope anywhere."""
    vectors: Vectors

    def save(self, file: Path) -> None:
        tables = _Tables(
            words=list(self.vectors.words),
            frequent={kind: list(names) for kind, names in self.frequent.items()},
            patterns=[(" ".join(key.fixed), " ".join(key.buggy), list(rows)) for key, rows in self.examples.items()],
        )
        tensors = {name: getattr(self.vectors, name).astype(np.float16) for name in _TENSORS}
        tensors["tables"] = np.frombuffer(tables.model_dump_json().encode(), np.uint8)
        write_atomically(file, save(tensors, {_KEY: json.dumps({"version": VERSION})}))


def load_model(file: Path | None = None) -> SeederModel:
    """By default the one that ships."""
    return _read(file) if file else _shipped()


@cache
def _shipped() -> SeederModel:
    return _read(SHIPPED)


def _read(file: Path) -> SeederModel:
    try:
        with safe_open(file, "numpy") as stored:
            version = json.loads((stored.metadata() or {})[_KEY])["version"]
            if version != VERSION:
                raise PoracleError(f"The seeder model {file} has version {version}, not {VERSION}; train it again.")
            tables = _Tables.model_validate_json(stored.get_tensor("tables").tobytes())
            whole, pieces = (stored.get_tensor(key).astype(np.float32) for key in _TENSORS)
        if pieces.ndim != 2 or not pieces.size or whole.shape != (len(tables.words), pieces.shape[1]):
            raise ValueError("its vectors do not fit together")
        examples = {Pattern(tuple(old.split()), tuple(new.split())): rows for old, new, rows in tables.patterns}
    except OSError as error:
        raise PoracleError(f"The seeder model {file} cannot be read: {error}") from None
    except SafetensorError, KeyError, TypeError, ValueError:
        raise PoracleError(f"{file} is not a seeder model; `poracle train seeder` makes one.") from None
    return SeederModel(examples, tables.frequent, Vectors(tables.words, whole, pieces))
