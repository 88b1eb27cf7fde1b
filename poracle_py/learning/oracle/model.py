"""A trained test oracle at work."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np

from poracle_py.errors import PoracleError
from poracle_py.learning.neural.arrays import Array, batches
from poracle_py.learning.neural.loading import Folder, Stored
from poracle_py.learning.oracle.cases import LONGEST_TEXT, Case, Side, read_case
from poracle_py.learning.oracle.encoding import STATEMENT, batch_of, table
from poracle_py.learning.oracle.outcomes import Outcome
from poracle_py.reports.model import Model

_BATCH_TOKENS = 2000
_SHOWN = 3


class Attended(Model):
    side: Literal["method", "test"]
    line: int
    text: str
    attention: float
    """Its share of the attention on its side."""


class Prediction(Model):
    schema_version: Literal[1] = 1
    outcome: Outcome
    probability: float
    """Of that outcome, if tests pass and fail equally often: so never below 0.5."""
    statements: tuple[Attended, ...]
    """The method's and then the test's, each from the most attended to the least."""
    warnings: tuple[str, ...] = ()

    def lines(self) -> Iterator[str]:
        yield f"{self.outcome} (probability {self.probability:.2f})"
        for side in ("method", "test"):
            for found in [found for found in self.statements if found.side == side][:_SHOWN]:
                yield f"{found.attention:5.0%}  {side}, line {found.line}: {found.text}"
        yield from (f"Warning: {warning}" for warning in self.warnings)


class Oracle:
    def __init__(self, folder: Folder | Mapping[str, bytes] | None = None) -> None:
        """Load what `poracle train oracle` wrote, or by default the model that ships with Poracle."""
        stored = Stored("oracle", folder)
        self._tokenizer, self._graph = stored.tokenizer, stored.graph("oracle")

    def failure_chances(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each test and method, the probability that the test fails. Text that does not parse is read in part."""
        return [chance for chance, _ in self.judge([read_case(*pair) for pair in pairs])]

    def predict(self, test: str, method: str) -> Prediction:
        case = read_case(test, method)
        if not case.method.statements:
            raise PoracleError("The method's text holds no Java method or constructor with a body.")
        if not case.test.calls:
            raise PoracleError("The test calls nothing: give its Java statements, or one test method.")
        [(chance, attention)] = self.judge([case])
        in_test, in_method = np.split(attention, [len(case.test.statements)])
        return Prediction(
            outcome=Outcome.FAIL if chance >= 0.5 else Outcome.PASS,
            probability=round(max(chance, 1 - chance), 4),
            statements=(*_attended("method", case.method, in_method), *_attended("test", case.test, in_test)),
            warnings=_warnings(case),
        )

    def judge(self, cases: Sequence[Case]) -> list[tuple[float, Array]]:
        """The chance of failing, and the attention on each of the test's statements and then the method's."""
        tables = [table(case, self._tokenizer) for case in cases]
        judged: dict[int, tuple[float, Array]] = {}
        for numbers in batches(range(len(cases)), lambda number: len(tables[number]), _BATCH_TOKENS):
            batch = batch_of([tables[number] for number in numbers])
            odds, attention = self._graph(rows=batch.rows, groups=batch.groups)
            for number, chance, shares in zip(numbers, (1 + np.tanh(odds / 2)) / 2, attention, strict=True):
                owners = tables[number][:, STATEMENT] - 1
                size = len(cases[number].test.statements) + len(cases[number].method.statements)
                judged[number] = float(chance), np.bincount(owners, shares[: len(owners)], size)
        return [judged[number] for number in range(len(cases))]


def predict(test: str | PathLike[str], method: str | PathLike[str], *, model: Folder | None = None) -> Prediction:
    """Whether the test in one file passes on the method in another, without running it. For text, use `Oracle`."""
    return Oracle(model).predict(_java_in(test), _java_in(method))


def _java_in(path: str | PathLike[str]) -> str:
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig") as stream:
            text = stream.read(LONGEST_TEXT + 1)
    except OSError as error:
        raise PoracleError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise PoracleError(f"{path} is not UTF-8 text.") from None
    if len(text) > LONGEST_TEXT:
        raise PoracleError(f"{path} is too long: it may have {LONGEST_TEXT:,} characters.")
    return text


def _attended(name: Literal["method", "test"], side: Side, shares: Array) -> Iterator[Attended]:
    for statement, share in sorted(zip(side.statements, shares, strict=True), key=lambda pair: -pair[1]):
        if share > 0:
            yield Attended(side=name, line=statement.line, text=statement.text, attention=round(float(share), 4))


def _warnings(case: Case) -> tuple[str, ...]:
    problems = {
        "The test has a syntax error, and was read only in part.": not case.test.parses,
        "The method has a syntax error, and was read only in part.": not case.method.parses,
        "The test does not call the method by name, so its arguments are unknown.": case.call is None,
        "The test has assertions, which the oracle does not judge.": any(
            name.startswith("assert") for name in case.test.calls
        ),
    }
    return tuple(problem for problem, holds in problems.items() if holds)
