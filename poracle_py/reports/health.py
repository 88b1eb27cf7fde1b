"""What `check` found out about a harness, and its view in the terminal."""

from enum import StrEnum
from typing import Literal

from pydantic import computed_field
from rich.console import Console

from poracle_py.reports.model import HarnessResult, Model, PatchResult, SourceLine
from poracle_py.reports.seeding import SeededChange, print_change
from poracle_py.reports.terminal import describe_line, describe_witness, plain, print_notes, table
from poracle_py.reports.wording import count

_MOST_METHODS = 25
_MOST_LINES = 40
_MOST_MISSED = 20


class MethodCoverage(Model):
    method: str
    file: str = ""
    last_line: int = 0
    lines: int
    lines_run: int
    branches: int
    branches_run: int
    missed_lines: list[SourceLine]
    partial_lines: list[SourceLine]
    """Lines that ran without taking all of their branches."""


class SeededOutcome(StrEnum):
    CAUGHT = "caught"
    UNNOTICED = "unnoticed"
    """Its line ran on inputs that were compared. It may behave just as the code without it does."""
    NOT_RUN = "not run"
    """Its line never ran on an input that was compared."""
    INCONCLUSIVE = "inconclusive"
    """Its line ran, but the harness failed on it or results did not repeat."""


class SeededResult(SeededChange):
    outcome: SeededOutcome
    diff: str
    """From the original, so it includes the fix."""


class Strength(Model):
    into_fix: bool
    """Whether the bugs were seeded into the real fix, and not into the original."""
    failing_tests: int
    """Bugs that were left out because the bug's own tests catch them."""
    bugs: list[SeededResult]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def caught(self) -> int:
        return sum(bug.outcome is SeededOutcome.CAUGHT for bug in self.bugs)


class Health(Model):
    schema_version: Literal[1] = 1
    bug: str | None
    subject: str
    harness_file: str
    harnesses: list[HarnessResult]
    methods: list[MethodCoverage]
    reference: PatchResult | None = None
    strength: Strength | None = None
    problems: list[str]
    """What makes the harness unfit. Empty if it is healthy."""
    notes: list[str]


def print_health(health: Health, out: Console, everything: bool) -> None:
    out.print(plain(f"{health.harness_file} on {health.subject}", "bold"))
    print_notes(health.notes, out)
    rows = table(
        "Harness", " Inputs", " Condition held", " Checked", " Discarded", " Unfinished", "Repeats", " Inputs/s"
    )
    for found in health.harnesses:
        shares = (
            _share(n, found.inputs) for n in (found.obligations, found.checked, found.discarded, found.unfinished)
        )
        repeats = "yes" if found.repeats else "NO"
        rows.add_row(plain(found.name), f"{found.inputs:,}", *shares, repeats, f"{found.inputs_per_second:,.0f}")
    out.print("", rows, sep="")
    _print_coverage(health.methods, out, everything)
    if health.reference:
        out.print(plain(f"\nVerdict on the reference: {health.reference.verdict}. {health.reference.reason}"))
        if health.reference.witness:
            out.print(plain(describe_witness(health.reference.witness, 1000), "cyan"), soft_wrap=True)
        for line in health.reference.lines_not_run:
            out.print(plain(f"never ran: {describe_line(line)}", "yellow"))
    if health.strength:
        _print_strength(health.strength, out, everything)
    out.print()
    for problem in health.problems:
        out.print(plain(f"Problem: {problem}", "bold red"))
    if not health.problems:
        out.print(plain("The harness is healthy.", "bold green"))


def _print_strength(strength: Strength, out: Console, everything: bool) -> None:
    total = len(strength.bugs)
    where = "the fix that pass the bug's tests" if strength.into_fix else "the original"
    if not total:
        out.print(f"\nStrength: no bugs could be seeded into {where}.")
        return
    summary = f"it catches {strength.caught:,} of {count(total, 'bug')} seeded into {where}"
    out.print(plain(f"\nStrength {_share(strength.caught, total)}: {summary}.", "bold"))
    if strength.failing_tests:
        out.print(f"The tests themselves catch {strength.failing_tests:,} more.")
    missed = [bug for bug in strength.bugs if bug.outcome is not SeededOutcome.CAUGHT]
    missed.sort(key=lambda bug: (bug.outcome, bug.file, bug.line))
    if missed:
        out.print("It misses these, of which some may not change behaviour:")
    for bug in missed if everything else missed[:_MOST_MISSED]:
        print_change(bug, bug.outcome, out)
    if not everything and len(missed) > _MOST_MISSED:
        out.print("... --all-lines shows the rest.")


def _print_coverage(methods: list[MethodCoverage], out: Console, everything: bool) -> None:
    if not methods:
        return
    lines, run = sum(method.lines for method in methods), sum(method.lines_run for method in methods)
    branches, taken = sum(method.branches for method in methods), sum(method.branches_run for method in methods)
    out.print(
        f"\nChecked inputs cover {run:,} of {lines:,} lines ({_share(run, lines)}) and {taken:,} of {branches:,} "
        f"branches ({_share(taken, branches)}) in {len(methods):,} methods."
    )
    gaps = [method for method in methods if method.missed_lines or method.partial_lines]
    budget = len(methods) * lines if everything else _MOST_LINES
    for method in gaps if everything else gaps[:_MOST_METHODS]:
        figures = f"{method.lines_run}/{method.lines} lines, {method.branches_run}/{method.branches} branches"
        out.print(plain(f"{method.method}: {figures}", "bold"))
        shown = [("missed ", line) for line in method.missed_lines if method.lines_run or everything]
        shown += [("partial", line) for line in method.partial_lines]
        for label, line in sorted(shown, key=lambda pair: pair[1].line)[: max(budget, 0)]:
            out.print(plain(f"  {label} {describe_line(line)}"), no_wrap=True, overflow="ellipsis")
        budget -= len(shown)
    if not everything and (budget < 0 or len(gaps) > _MOST_METHODS):
        out.print("... --all-lines shows the rest.")


def _share(part: int, whole: int) -> str:
    if not whole:
        return "-"
    return "<1%" if 0 < part < whole / 100 else f"{100 * part // whole}%"
