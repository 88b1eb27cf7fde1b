"""What `audit` found out about a model, and its view in the terminal."""

from typing import Literal

from rich.console import Console

from poracle_py.reports.model import Model
from poracle_py.reports.terminal import plain, print_notes, table
from poracle_py.reports.wording import count

_MOST_DIFF_LINES = 24
_ANSWERS = {"ranker": "top pick", "oracle": "predicted outcome"}
_LINE_STYLES = {"+": "green", "-": "red"}


class Example(Model):
    case: str
    before: str
    after: str
    shift: float
    diff: str
    """What the transformation did to the code whose score moved most."""


class Sensitivity(Model):
    transformation: str
    sites: int
    cases: int
    """Those in which the transformation found something to rewrite."""
    changed: int
    rate: float | None
    """None without cases."""
    mean_shift: float
    """Over the cases, of the largest change in a score or probability."""
    largest_shift: float
    examples: list[Example]


class ModelAudit(Model):
    model: Literal["ranker", "oracle"]
    inputs: str
    cases: int
    changed: int
    rate: float | None
    transformations: list[Sensitivity]


class Audit(Model):
    schema_version: Literal[1] = 1
    seed: int
    seconds: float
    models: list[ModelAudit]
    notes: list[str]


def print_audit(audit: Audit, out: Console) -> None:
    print_notes(audit.notes, out)
    for model in audit.models:
        out.print(plain(f"The {model.model}, on {model.inputs}", "bold"))
        rows = table("Transformation", " Sites", " Cases", " Changed", " Rate", " Mean shift", " Largest shift")
        for found in model.transformations:
            counts = (f"{number:,}" for number in (found.sites, found.cases, found.changed))
            shifts = (f"{shift:.3f}" if found.cases else "-" for shift in (found.mean_shift, found.largest_shift))
            rows.add_row(found.transformation, *counts, _percent(found.rate), *shifts)
        out.print(rows)
        for found in model.transformations:
            for example in found.examples:
                _print_example(found.transformation, example, out)
        total = f"changed in {model.changed:,} of {count(model.cases, 'case')} ({_percent(model.rate)})"
        verdict = f"The {_ANSWERS[model.model]} {total}." if model.cases else "Nothing could be transformed."
        out.print(plain(f"\n{verdict}", "bold"))


def _print_example(transformation: str, example: Example, out: Console) -> None:
    out.print(plain(f"\n{transformation}, {example.case}: {example.before} became {example.after}", "yellow"))
    lines = example.diff.splitlines()
    for line in lines[:_MOST_DIFF_LINES]:
        out.print(plain(line.expandtabs(4), _LINE_STYLES.get(line[:1], "")), soft_wrap=True)
    if len(lines) > _MOST_DIFF_LINES:
        out.print("... --json has the rest.")


def _percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1%}"
