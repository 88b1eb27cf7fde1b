"""What `seed` made, and its view in the terminal."""

from typing import Literal

from rich.console import Console

from poracle_py.reports.model import Model
from poracle_py.reports.terminal import plain, print_notes
from poracle_py.reports.wording import count

_MOST_SHOWN = 20


class SeededChange(Model):
    file: str
    line: int
    before: str
    """The whole lines that the bug changes, with their white space folded."""
    after: str
    pattern: str


class SeededDiff(SeededChange):
    name: str
    """Of its file in the output folder."""


class Seeding(Model):
    schema_version: Literal[1] = 1
    subject: str
    out: str
    seed: int
    bugs: list[SeededDiff]
    notes: list[str]


def print_change(change: SeededChange, label: str, out: Console) -> None:
    out.print(plain(f"{change.file.rpartition('/')[2]}:{change.line}  {label}", "bold"))
    for sign, text, style in (("-", change.before, "red"), ("+", change.after, "green")):
        if text:
            out.print(plain(f"  {sign} {text}", style), no_wrap=True, overflow="ellipsis")


def print_seeding(seeding: Seeding, out: Console) -> None:
    for bug in seeding.bugs[:_MOST_SHOWN]:
        print_change(bug, bug.name, out)
    if len(seeding.bugs) > _MOST_SHOWN:
        out.print(f"... and {len(seeding.bugs) - _MOST_SHOWN:,} more, which --json lists.")
    print_notes(seeding.notes, out)
    out.print(plain(f"Wrote {count(len(seeding.bugs), 'bug')} to {seeding.out}.", "bold"))
