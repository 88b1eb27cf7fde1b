"""What training a ranker did, and how well it does on bugs that were held out."""

from typing import Literal

from rich.console import Console

from poracle_py.reports.model import Model
from poracle_py.reports.terminal import plain, print_notes, table
from poracle_py.reports.wording import count


class Estimate(Model):
    """With its 95% interval, from resampling bugs."""

    value: float
    low: float
    high: float

    def show(self, form: str) -> str:
        return f"{self.value:{form}} ({self.low:{form}} to {self.high:{form}})"


class Figures(Model):
    patches: int
    contested_bugs: int
    """Those with patches of both labels."""
    top1: Estimate | None
    """The share of those in which a correct patch comes first. Ties count as a random pick."""
    auc: Estimate | None
    auc_within_bugs: Estimate | None
    calibration_error: float | None = None
    """The mean distance between score and share of correct patches, over ten bins of equal size."""


class RankerTraining(Model):
    schema_version: Literal[1] = 1
    file: str
    patches: int
    bugs: int
    outcomes: int
    """Labelled patches that the reports leave."""
    settings: dict[str, float]
    evidence: dict[str, float]
    figures: dict[str, Figures]
    """By the name of the order. Empty unless they were asked for."""
    notes: list[str]
    seconds: float


def print_training(result: RankerTraining, out: Console) -> None:
    print_notes(result.notes, out)
    if result.figures:
        rows = table("Order", "Correct patch first", "AUC", "AUC within a bug")
        for name, one in result.figures.items():
            forms = ((one.top1, ".1%"), (one.auc, ".2f"), (one.auc_within_bugs, ".2f"))
            rows.add_row(name, *(estimate.show(form) if estimate else "-" for estimate, form in forms))
        out.print(rows)
        out.print(f"Cross-validated by bug, with 95% intervals; {count(one.contested_bugs, 'bug')} had both labels.")
    sources = [f"{count(result.patches, 'patch')} of {count(result.bugs, 'bug')}"] if result.patches else []
    sources += [f"runs on {count(result.outcomes, 'patch')}"] if result.outcomes else []
    out.print(plain(f"Learned from {', and '.join(sources)} in {result.seconds:.0f} s. Use --ranker {result.file}"))
