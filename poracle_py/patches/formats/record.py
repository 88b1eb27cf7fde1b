"""The interface of a JSON format."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from pydantic import BaseModel, ConfigDict, ValidationError

from poracle_py.patches.candidate import Content, Unreadable


@dataclass(frozen=True)
class Entry:
    """One patch of a record."""

    content: Content
    id: str | None = None
    """None where the format has no ids: the patch is then named after its file."""
    label: str | None = None
    """What to add to the file's name for such an id, if not the patch's position."""


class Record(BaseModel):
    """A JSON object as one tool writes it. Fields that Poracle has no use for are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True, frozen=True)

    marks: ClassVar[tuple[str, ...]]
    """The keys that tell this format from the others."""
    bug_key: ClassVar[str] = "bug"
    """Read before validation, so that a bad record of another bug stays out of the run."""
    id_key: ClassVar[str] = "id"

    @classmethod
    def recognises(cls, record: Mapping[str, object]) -> bool:
        return all(mark in record for mark in cls.marks)

    @abstractmethod
    def entries(self) -> Iterator[Entry]: ...


def entry_of[Model: BaseModel](model: type[Model], value: object, entry: Callable[[Model], Entry]) -> Entry:
    """For one patch in a record's list, which must not spoil the others if it is malformed."""
    try:
        return entry(model.model_validate(value))
    except ValidationError as error:
        return Entry(malformed(error))


def malformed(error: ValidationError) -> Unreadable:
    first = error.errors(include_input=False)[0]
    field = ".".join(map(str, first["loc"])) or "patch"
    return Unreadable(f"The record is malformed at `{field}`: {first['msg'][0].lower()}{first['msg'][1:]}.")
