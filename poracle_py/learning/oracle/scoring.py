"""How well the oracle does on projects that it has not seen, beside two baselines."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Literal

import numpy as np

from poracle_py.learning.neural.arrays import Array
from poracle_py.learning.oracle.outcomes import Outcome, Row
from poracle_py.reports.model import Model
from poracle_py.source.syntax import tokens


class Rates(Model):
    failing: float | None
    """The share of the failing tests that were recognised, if there are any."""
    passing: float | None
    balanced: float | None

    def __str__(self) -> str:
        balanced, failing = ("none" if rate is None else f"{rate:.1%}" for rate in (self.balanced, self.failing))
        return f"{balanced} ({failing})"


class ProjectScore(Model):
    project: str
    tests: int
    failing: int
    oracle: Rates
    linear: Rates
    coin: Rates


class Pointing(Model):
    """Over the failing tests of seeded bugs, in methods with more than one statement."""

    cases: int
    top_statement: float
    """How often the method's most attended statement is the seeded one."""
    chance: float
    """How often a statement picked at random is."""


class Unseen(Model):
    """Each project, as judged by a model that was trained without it."""

    projects: tuple[ProjectScore, ...]
    overall: ProjectScore
    pointing: Pointing | None


class OracleTraining(Model):
    schema_version: Literal[1] = 1
    tests: int
    failing: int
    seeded: int
    """How many of the tests ran against a seeded bug."""
    unseen: Unseen | None

    def lines(self) -> Iterator[str]:
        yield f"Trained on {self.tests:,} tests, of which {self.failing:,} fail and {self.seeded:,} ran on seeded bugs."
        if self.unseen is None:
            return
        yield "On unseen projects, balanced accuracy (and failing tests recognised):"
        for found in (*self.unseen.projects, self.unseen.overall):
            yield f"{found.project}: oracle {found.oracle}, linear {found.linear}, coin {found.coin}"
        if top := self.unseen.pointing:
            yield f"Seeded statement on top: {top.top_statement:.1%} of {top.cases} (by chance {top.chance:.1%})."


def rates(fails: Array, said_to_fail: Array) -> Rates:
    """`said_to_fail` may hold chances, for a coin."""
    failing = float(said_to_fail[fails].mean()) if fails.any() else None
    passing = 1 - float(said_to_fail[~fails].mean()) if not fails.all() else None
    balanced = None if failing is None or passing is None else (failing + passing) / 2
    return Rates(failing=failing, passing=passing, balanced=balanced)


def project_score(project: str, fails: Array, verdicts: Array) -> ProjectScore:
    """`verdicts` has a column for the oracle, the linear model and the coin."""
    oracle, linear, coin = (rates(fails, column) for column in verdicts.T)
    return ProjectScore(project=project, tests=len(fails), failing=fails.sum(), oracle=oracle, linear=linear, coin=coin)


def pointing(seeded: Sequence[tuple[int, Array]]) -> Pointing | None:
    """From each seeded statement, with the attention on the method's statements; the first is its signature."""
    choices = [(bug, attention) for bug, attention in seeded if len(attention) > 2]
    if not choices:
        return None
    return Pointing(
        cases=len(choices),
        top_statement=fmean(int(attention.argmax()) == bug for bug, attention in choices),
        chance=fmean(1 / (len(attention) - 1) for _, attention in choices),
    )


class BagOfTokens:
    """Logistic regression with weighted classes on which tokens stand in the test, its last line and the method."""

    def __init__(self, rows: Sequence[Row]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self._bags = TfidfVectorizer(analyzer=_bag, binary=True).fit_transform(rows)
        self._fails = np.array([row.label is Outcome.FAIL for row in rows])

    def verdicts(self, known: Array) -> Array:
        """Train on the known rows, and say which of the others fail."""
        from sklearn.linear_model import LogisticRegression

        model = LogisticRegression(class_weight="balanced", solver="liblinear")
        return np.asarray(model.fit(self._bags[known], self._fails[known]).predict(self._bags[~known]))


def _bag(row: Row) -> list[str]:
    parts = (row.prefix, row.prefix.rstrip().rpartition("\n")[2], row.method)
    return [f"{number} {token}" for number, part in enumerate(parts) for token in tokens(part)]
