"""A candidate fix after it was applied in memory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FileChange:
    """One file before and after. `None` means that the file does not exist on that side."""

    path: str
    """POSIX, relative to the subject's root."""
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Patch:
    id: str
    changes: tuple[FileChange, ...]
    """Only sources and resources of the program: never its tests."""
    notes: tuple[str, ...] = ()
    """What was left out, such as edits to tests."""
