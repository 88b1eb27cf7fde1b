"""What the oracle's network is trained on, batch by batch, and its loss."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from torch import Tensor
from torch.nn import functional

from poracle_py.learning.neural.arrays import Array, batches
from poracle_py.learning.neural.tokenizer import Tokenizer, learn_merges
from poracle_py.learning.neural.training import Course, tensor
from poracle_py.learning.oracle.cases import Case, read_case
from poracle_py.learning.oracle.encoding import batch_of, ends_of, table
from poracle_py.learning.oracle.network import OracleNetwork
from poracle_py.learning.oracle.outcomes import Outcome, Row
from poracle_py.learning.oracle.words import Reach
from poracle_py.seeding import mutate

_BATCH_TOKENS = 3000
_CLASS_WEIGHTS = {Outcome.FAIL: 0.55, Outcome.PASS: 0.45}
"""A little over half for failing, since a new project's ways to fail are the part that is not recognised."""
_MERGES = 1200
_POINTING_WEIGHT = 0.3
_LONGEST_MUTATED = 1200


@dataclass(frozen=True)
class Sample:
    project: str
    case: Case
    label: Outcome | None
    """None for a bug that was seeded but not run, which teaches only where to look."""
    bug: int | None
    """The method's statement that holds a seeded bug."""

    @staticmethod
    def of(row: Row) -> Sample:
        case = read_case(row.prefix, row.method)
        return Sample(
            row.project, case, row.label, None if row.bug_at is None else case.method.statement_at(row.bug_at)
        )

    @property
    def is_misleading(self) -> bool:
        """A method with no statement cannot throw, so the test failed in another: mostly one that overrides it."""
        return self.label is Outcome.FAIL and len(self.case.method.statements) <= 1

    @property
    def cause(self) -> int | None:
        """The method's statement to attend to: the seeded one, or else the first that the text shows to throw."""
        if self.label is Outcome.PASS:
            return None
        throwing = (
            word.statement
            for word in self.case.method.words
            if (word.is_fault and word.reach is not Reach.NEVER) or (word.text == "throw" and word.reach is Reach.SURE)
        )
        return next(throwing, None) if self.bug is None and self.label else self.bug


@dataclass(frozen=True)
class Example:
    table: Array
    fails: bool
    weight: float
    cause: int
    """The statement to attend to, as the table numbers it, or -1."""


def unrun_bugs(rows: Iterable[Row], random: Random) -> Iterator[Sample]:
    """One seeded bug in each method of a few statements. Running tests is slow, and seeding alone is not."""
    for method, row in {row.method: row for row in rows if row.bug_at is None}.items():
        is_suitable = method.count(";") > 1 and len(method) <= _LONGEST_MUTATED
        if is_suitable and (bug := next(mutate(method, seed=random.getrandbits(32)), None)):
            case = read_case(row.prefix, bug.text)
            yield Sample(row.project, case, None, case.method.statement_at(bug.start))


def learn_tokenizer(samples: Sequence[Sample]) -> Tokenizer:
    """A word counts by the projects that use it, so that the pieces are ones that a new project will have too."""
    texts = defaultdict[str, set[str]](set)
    for sample in samples:
        texts[sample.project].update(word.text for word in (*sample.case.test.words, *sample.case.method.words))
    users = Counter(part for used in texts.values() for part in sorted({end for text in used for end in ends_of(text)}))
    return Tokenizer(learn_merges({part: count**2 for part, count in users.most_common(1500)}, _MERGES))


def course(samples: Sequence[Sample], tokenizer: Tokenizer, random: Random) -> Course[list[Example]]:
    """Classes are weighted, or it would learn that most tests pass, and so are projects, lest a large one rule."""
    sizes = Counter(sample.project for sample in samples if sample.label)
    shares = {project: min(1, (sizes.total() / len(sizes) / size) ** 0.5) for project, size in sizes.items()}
    totals = {label: sum(shares[sample.project] for sample in samples if sample.label is label) for label in Outcome}
    weights = {label: sizes.total() * _CLASS_WEIGHTS[label] / total for label, total in totals.items()}
    examples = []
    for sample in (sample for sample in samples if not sample.is_misleading):
        cause = sample.cause
        examples.append(
            Example(
                table(sample.case, tokenizer),
                sample.label is Outcome.FAIL,
                weights[sample.label] * shares[sample.project] if sample.label else 0,
                -1 if cause is None else 1 + len(sample.case.test.statements) + cause,
            )
        )

    def epoch(_: float) -> list[list[Example]]:
        shuffled = random.sample(examples, len(examples))
        parts = (shuffled[at : at + 3000] for at in range(0, len(shuffled), 3000))
        made = [batch for part in parts for batch in batches(part, lambda made: len(made.table), _BATCH_TOKENS)]
        return random.sample(made, len(made))

    return Course(epoch, _loss, held_out=[], rate=4e-3)


def _loss(network: OracleNetwork, examples: list[Example]) -> Tensor:
    batch = batch_of([example.table for example in examples])
    odds, attention = network(tensor(batch.rows), tensor(batch.groups))
    fails, weights = tensor(np.array([(example.fails, example.weight) for example in examples], np.float32)).T
    deciding = functional.binary_cross_entropy_with_logits(odds, fails, weights, reduction="sum")
    causes = tensor(batch.groups[..., 0] == np.array([example.cause for example in examples])[:, None])
    pointing = -((attention * causes).sum(1)[causes.any(1)] + 1e-6).log().sum()
    # Not the mean, or a batch of a few long cases would count as much as one of many short ones.
    return (deciding + _POINTING_WEIGHT * pointing) / 100
