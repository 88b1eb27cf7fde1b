"""Whether the test oracle predicts the same outcome when the test and the method are spelled otherwise."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from poracle_py.learning.audit.trials import Tallies, Trial
from poracle_py.learning.oracle.cases import LONGEST_TEXT
from poracle_py.learning.oracle.outcomes import Outcome
from poracle_py.source.transformations import transform

FailureChances = Callable[[Sequence[tuple[str, str]]], list[float]]


def audit_tests(chances_of: FailureChances, pairs: Mapping[str, tuple[str, str]], tallies: Tallies, seed: int) -> None:
    """Add a case for each named test and method, transforming both."""
    first = dict(zip(pairs, chances_of(list(pairs.values())), strict=True))
    for kind, tally in tallies.items():
        rewritten: dict[str, tuple[str, str]] = {}
        for at, (name, pair) in enumerate(pairs.items()):
            test, method = (transform(code, kind, seed=seed + at) for code in pair)
            if (test.sites or method.sites) and max(len(test.text), len(method.text)) <= LONGEST_TEXT:
                tally.sites += test.sites + method.sites
                rewritten[name] = test.text, method.text
        for (name, pair), chance in zip(rewritten.items(), chances_of(list(rewritten.values())), strict=True):
            code = partial(_code, pairs[name], pair)
            tally.add(Trial(name, _outcome(first[name]), _outcome(chance), abs(chance - first[name]), code))


def _code(before: tuple[str, str], after: tuple[str, str]) -> tuple[str, str]:
    return "\n".join(before), "\n".join(after)


def _outcome(chance_of_failing: float) -> Outcome:
    return Outcome.FAIL if chance_of_failing >= 0.5 else Outcome.PASS
