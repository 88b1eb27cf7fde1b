"""A candidate fix as it was read, before it meets the subject."""

from dataclasses import dataclass, field
from typing import Protocol

from poracle_py.errors import InvalidPatch
from poracle_py.patches.draft import Draft
from poracle_py.patches.patch import Patch
from poracle_py.patches.subject_files import files_of
from poracle_py.subjects.subject import Subject


class Content(Protocol):
    """One way of writing a change down: a diff, a whole file, a method."""

    def apply(self, draft: Draft) -> None:
        """Make the change in `draft`, or raise `InvalidPatch`."""


@dataclass(frozen=True)
class Unreadable:
    """Stands for a bad file or record, so that it gets a verdict like any other patch."""

    reason: str

    def apply(self, draft: Draft) -> None:
        raise InvalidPatch(self.reason)


@dataclass(frozen=True)
class Steps:
    """Several changes that make one patch."""

    steps: tuple[Content, ...]
    note: str | None = None

    def apply(self, draft: Draft) -> None:
        for step in self.steps:
            step.apply(draft)
        if self.note:
            draft.note(self.note)


@dataclass(frozen=True)
class Candidate:
    id: str
    bug: str | None
    """As the record or the folder wrote it."""
    content: Content = field(repr=False)
    file_bytes: bytes | None = field(default=None, repr=False)
    """The user's own file, where the patch was one file."""


def apply_candidate(candidate: Candidate, subject: Subject) -> Patch:
    """Apply it in memory. Raises `InvalidPatch` with the cause."""
    draft = Draft(files_of(subject))
    candidate.content.apply(draft)
    return draft.finish(candidate.id)
