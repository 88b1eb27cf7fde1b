"""An exercise on disk: the sheet that students get, and the key that they do not."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ValidationError

from poracle_py.cache import digest
from poracle_py.errors import PoracleError
from poracle_py.pipeline.options import PathLike, paths
from poracle_py.reports.model import Model, Witness
from poracle_py.subjects import Generator, Subject, SubjectKind

STUDENT, INSTRUCTOR = "student", "instructor"
SHEET, KEY, HARNESS = "exercise.json", "key.json", "harness.py"
PATCHES, PROJECT = "patches", "project"


class Layout(Model):
    """How the copy of the subject is built. Paths are relative to it."""

    kind: SubjectKind
    source_roots: tuple[str, ...]
    resource_roots: tuple[str, ...]
    classpath: tuple[str, ...]
    encoding: str
    language_level: int | None
    generators: tuple[Generator, ...]


class Sheet(Model):
    schema_version: Literal[1] = 1
    title: str
    patches: list[str]
    layout: Layout


class Answer(Model):
    patch: str
    origin: str
    """The name of the instructor's own patch, or how it was made."""
    witness: Witness | None
    """None for the correct patch."""


class Key(Model):
    schema_version: Literal[1] = 1
    title: str
    seed: int
    correct: str
    answers: list[Answer]
    patches_digest: str
    """Ties the key to the patches that were handed out."""
    notes: list[str]


@dataclass(frozen=True)
class Handout:
    """The students' folder."""

    folder: Path
    sheet: Sheet

    @classmethod
    def open(cls, exercise: PathLike) -> Self:
        """From that folder, or from the one that holds it."""
        (given,) = paths(exercise)
        for folder in (given, given / STUDENT):
            if (folder / SHEET).is_file():
                return cls(folder, read(Sheet, folder / SHEET))
        raise PoracleError(f"{given} is not an exercise: it has no {SHEET}, and no {STUDENT}/{SHEET}.")

    def subject(self) -> Subject:
        root, layout = self.folder / PROJECT, self.sheet.layout
        if not root.is_dir():
            raise PoracleError(f"The exercise in {self.folder} has lost its {PROJECT}/ folder; get a new copy.")
        facts: dict[str, Any] = dict(layout) | {"classpath": tuple(root / entry for entry in layout.classpath)}
        return Subject(origin=str(root), root=root, **facts)

    def diffs(self) -> dict[str, bytes]:
        files = {name: self.folder / PATCHES / name for name in self.sheet.patches}
        if missing := [name for name, file in files.items() if not file.is_file()]:
            raise PoracleError(f"The exercise in {self.folder} has lost {PATCHES}/{missing[0]}; get a new copy.")
        return {name: file.read_bytes() for name, file in files.items()}

    def key(self) -> Key:
        file = self.folder.parent / INSTRUCTOR / KEY
        if not file.is_file():
            raise PoracleError(f"Grading needs the key, and there is no {file}.")
        key = read(Key, file)
        if key.patches_digest != patches_digest(self.diffs()):
            raise PoracleError(f"The patches in {self.folder / PATCHES} are not those for which {file} is the key.")
        return key


def patches_digest(diffs: dict[str, bytes]) -> str:
    # Git may change the line ends on the way to the grader.
    return digest(*(part for name, diff in diffs.items() for part in (name, diff.replace(b"\r", b""))))


def read[M: Model](model: type[M], file: Path) -> M:
    try:
        return model.model_validate_json(file.read_text("utf-8-sig"))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise PoracleError(f"{file} is not in a format that this release reads: {place} {first['msg']}.") from None
    except UnicodeError as error:
        raise PoracleError(f"{file} cannot be read: {error}.") from None
