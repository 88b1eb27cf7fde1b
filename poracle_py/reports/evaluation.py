"""Verdicts scored against labels, and the views of that."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Literal, Self

from rich.console import Console

from poracle_py.cache import write_atomically
from poracle_py.reports.model import Model, Report, Verdict
from poracle_py.reports.terminal import plain, table

_CAUGHT = (Verdict.REJECTED, Verdict.IMPLAUSIBLE, Verdict.SUSPECT)


class Disagreement(Model):
    """A correct patch that did not survive, or an incorrect one that was not caught."""

    id: str
    correct: bool
    verdict: Verdict | None
    reason: str


class Score(Model):
    incorrect: int
    caught: int
    """Incorrect patches that are `rejected`, `implausible` or `suspect`."""
    correct: int
    false_rejections: int
    """Correct patches that are `rejected`."""
    false_suspicions: int
    """Correct patches that are `suspect`."""
    correct_failing: int
    """Correct patches that are `implausible` or `invalid`."""
    review_before: float | None
    review_after: float | None
    """Incorrect patches read before the first correct one, in random order. None if no patch is correct."""
    seconds: float


class BugScore(Score):
    bug: str
    caught_at: list[float]
    """Seconds from the start of the bug's run."""
    disagreements: list[Disagreement]
    report: str | None = None
    error: str | None = None


class Evaluation(Model):
    schema_version: Literal[1] = 1
    seed: int
    budget: float | None
    runs: int | None
    expectations: bool
    wall_seconds: float
    """Of this call alone, without the bugs that an earlier one had finished."""
    recall: float | None
    total: Score
    bugs: list[BugScore]
    plot: str | None = None

    @classmethod
    def of(
        cls,
        bugs: Sequence[BugScore],
        seed: int,
        budget: float | None,
        runs: int | None,
        expectations: bool,
        wall: float,
    ) -> Self:
        total = Score(**{name: sum(getattr(bug, name) or 0 for bug in bugs) for name in Score.model_fields})
        recall = total.caught / total.incorrect if total.incorrect else None
        return cls(
            seed=seed,
            budget=budget,
            runs=runs,
            expectations=expectations,
            wall_seconds=round(wall, 1),
            recall=recall,
            total=total,
            bugs=list(bugs),
        )


def score(bug: str, labels: Mapping[str, bool], report: Report | None, source: str) -> BugScore:
    """`source` is the report's file, or the error if there is no report."""
    results = {patch.id: patch for patch in report.patches} if report else {}
    verdicts = {name: results[name].verdict if name in results else None for name in labels}
    good = [verdicts[name] for name, correct in labels.items() if correct]
    bad = [verdicts[name] for name, correct in labels.items() if not correct]

    def left(found: list[Verdict | None]) -> int:
        return sum(verdict is None or verdict.is_left for verdict in found)

    return BugScore(
        bug=bug,
        incorrect=len(bad),
        caught=sum(verdict in _CAUGHT for verdict in bad),
        correct=len(good),
        false_rejections=good.count(Verdict.REJECTED),
        false_suspicions=good.count(Verdict.SUSPECT),
        correct_failing=good.count(Verdict.IMPLAUSIBLE) + good.count(Verdict.INVALID),
        review_before=len(bad) / (len(good) + 1) if good else None,
        review_after=left(bad) / (left(good) + 1) if good else None,
        seconds=report.seconds if report else 0.0,
        caught_at=[results[name].seconds for name in labels if not labels[name] and verdicts[name] in _CAUGHT],
        disagreements=[
            Disagreement(id=name, correct=correct, verdict=verdict, reason=results[name].reason if verdict else "")
            for name, correct in labels.items()
            if (verdict := verdicts[name]) not in ((Verdict.SURVIVED,) if correct else _CAUGHT)
        ],
        report=source if report else None,
        error=None if report else source,
    )


def print_evaluation(evaluation: Evaluation, out: Console) -> None:
    rows = table("Bug", " Caught", " Recall", " False rejections", " Review before", " Review after", " Seconds")
    for name, found in [*((bug.bug, bug) for bug in evaluation.bugs), ("All", evaluation.total)]:
        rows.add_row(
            plain(name),
            f"{found.caught}/{found.incorrect}",
            f"{found.caught / found.incorrect:.0%}" if found.incorrect else "-",
            plain(f"{found.false_rejections}/{found.correct}", "red" if found.false_rejections else ""),
            *("-" if cost is None else f"{cost:.1f}" for cost in (found.review_before, found.review_after)),
            f"{found.seconds:.1f}",
            style="bold" if found is evaluation.total else None,
        )
    out.print(rows)
    if evaluation.total.false_suspicions:
        out.print(f"{evaluation.total.false_suspicions} of {evaluation.total.correct} correct patches are suspect.")
    for bug in evaluation.bugs:
        if bug.error:
            out.print(plain(f"{bug.bug} could not be run: {bug.error}", "red"))
        for patch in () if bug.error else bug.disagreements:
            what = f"{patch.verdict}. {patch.reason}" if patch.verdict else "not among the patches."
            label = "correct" if patch.correct else "incorrect"
            out.print(plain(f"{bug.bug} {patch.id} is labelled {label} and is {what}"))
    out.print(
        plain(f"This call took {evaluation.wall_seconds:.0f} s. The plot is in {evaluation.plot}"), soft_wrap=True
    )


def plot_evaluation(evaluation: Evaluation, file: Path) -> None:
    """Recall against time, and the patches caught and missed for each bug. The suffix picks the format."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 7), layout="constrained")
    by_time, by_bug = figure.subplots(2)
    times = sorted(seconds for bug in evaluation.bugs for seconds in bug.caught_at)
    end = max([1.0, *times, evaluation.budget or 0])
    shares = [100 * count / max(evaluation.total.incorrect, 1) for count in range(len(times) + 1)]
    by_time.step([0, *times, end], [*shares, shares[-1]], where="post")
    by_time.set(xlabel="Seconds from the start of the bug's run", ylabel="Incorrect patches caught (%)", ylim=(0, 100))
    total = evaluation.total
    by_time.set_title(
        f"{total.caught} of {total.incorrect} incorrect patches caught, "
        f"{total.false_rejections} of {total.correct} correct ones rejected"
    )
    bugs = [bug for bug in evaluation.bugs if bug.incorrect]
    caught, places = [bug.caught for bug in bugs], range(len(bugs))
    by_bug.bar(places, caught, label="caught")
    by_bug.bar(places, [bug.incorrect - bug.caught for bug in bugs], bottom=caught, label="missed")
    by_bug.set_xticks(places, [bug.bug for bug in bugs], rotation=90, fontsize=8, parse_math=False)
    by_bug.set_ylabel("Incorrect patches")
    by_bug.legend()
    picture = BytesIO()
    figure.savefig(picture, format=file.suffix[1:].lower())
    write_atomically(file, picture.getvalue())
