"""One answer before and after a transformation, and the sums over many."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import unified_diff
from typing import Literal

from poracle_py.reports.audit import Example, ModelAudit, Sensitivity
from poracle_py.source.transformations import Transformation


@dataclass(frozen=True)
class Trial:
    case: str
    before: str
    after: str
    shift: float
    code: Callable[[], tuple[str, str]]
    """Before and after. It is asked for only if the answer changed."""


@dataclass
class Tally:
    """Of one transformation. It keeps only the examples that it will show: those with the largest shifts."""

    most_examples: int
    sites: int = 0
    changed: int = 0
    shifts: list[float] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)

    def add(self, trial: Trial) -> None:
        self.shifts.append(trial.shift)
        if trial.before != trial.after:
            self.changed += 1
            example = _example(trial)
            if all(example.diff != other.diff for other in self.examples):
                self.examples = sorted([*self.examples, example], key=lambda one: -one.shift)[: self.most_examples]


Tallies = dict[Transformation, Tally]


def tallies_for(transformations: Iterable[Transformation], examples: int) -> Tallies:
    return {transformation: Tally(examples) for transformation in transformations}


def summed(model: Literal["ranker", "oracle"], inputs: str, tallies: Tallies) -> ModelAudit:
    rows = [
        Sensitivity(
            transformation=transformation,
            sites=tally.sites,
            cases=len(tally.shifts),
            changed=tally.changed,
            rate=_rate(tally.changed, len(tally.shifts)),
            mean_shift=_rate(sum(tally.shifts), len(tally.shifts)) or 0,
            largest_shift=round(max(tally.shifts, default=0), 6),
            examples=tally.examples,
        )
        for transformation, tally in tallies.items()
    ]
    cases, changed = sum(row.cases for row in rows), sum(row.changed for row in rows)
    rate = _rate(changed, cases)
    return ModelAudit(model=model, inputs=inputs, cases=cases, changed=changed, rate=rate, transformations=rows)


def _rate(part: float, whole: int) -> float | None:
    return round(part / whole, 6) if whole else None


def _example(trial: Trial) -> Example:
    before, after = (text.splitlines() for text in trial.code())
    diff = "\n".join(list(unified_diff(before, after, n=1, lineterm=""))[2:])
    # A source's bytes that its encoding does not allow would not fit JSON.
    diff = diff.encode(errors="replace").decode()
    return Example(case=trial.case, before=trial.before, after=trial.after, shift=round(trial.shift, 6), diff=diff)
