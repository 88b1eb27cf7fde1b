"""What `check` found out about a harness, and its view in the terminal."""

from typing import Literal

from rich.console import Console

from poracle_py.reports.model import HarnessResult, Model, PatchResult, SourceLine
from poracle_py.reports.terminal import describe_line, describe_witness, plain, print_notes, table

_MOST_METHODS = 25
_MOST_LINES = 40


class MethodCoverage(Model):
    method: str
    lines: int
    lines_run: int
    branches: int
    branches_run: int
    missed_lines: list[SourceLine]
    partial_lines: list[SourceLine]
    """Lines that ran without taking all of their branches."""


class Health(Model):
    schema_version: Literal[1] = 1
    bug: str | None
    subject: str
    harness_file: str
    harnesses: list[HarnessResult]
    methods: list[MethodCoverage]
    reference: PatchResult | None = None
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
    out.print()
    for problem in health.problems:
        out.print(plain(f"Problem: {problem}", "bold red"))
    if not health.problems:
        out.print(plain("The harness is healthy.", "bold green"))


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
