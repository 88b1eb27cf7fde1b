"""A seeded bug, as an edit of the text that it was seeded into."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SeededBug:
    source: str = field(repr=False)
    start: int
    end: int
    new: str
    """What replaces `source[start:end]`."""
    line: int
    """Where the edit starts, from 1."""
    pattern: str
    """A learned pattern such as `$v0 < $v1  =>  $v0 <= $v1`, or the name of a mutation operator."""
    in_message: bool = False
    """Whether it changes only what a new exception is given. Poracle compares exceptions by class."""

    @property
    def old(self) -> str:
        return self.source[self.start : self.end]

    @property
    def text(self) -> str:
        """The whole source with the bug in it."""
        return self.source[: self.start] + self.new + self.source[self.end :]
