"""A trained repair model at work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from poracle_py.errors import PoracleError
from poracle_py.learning.neural.arrays import batches
from poracle_py.learning.neural.loading import Folder, Stored
from poracle_py.learning.repair.encoding import MARKERS, MOST_TOKENS, Style, Vocabulary
from poracle_py.learning.repair.grammar import Grammar
from poracle_py.learning.repair.scripts import Form, loose_changes
from poracle_py.learning.repair.search import Networks, best_fixes, likelihoods
from poracle_py.learning.repair.windows import changed_windows
from poracle_py.learning.repair.words import Tokens, with_new_marked, with_new_numbered
from poracle_py.source.abstraction import abstract_pair

_BEAM = 5
_BATCH_TOKENS = 10_000
_CONTEXT = 2


@dataclass(frozen=True)
class Proposal:
    tokens: Tokens
    """The fixed method. A placeholder that the buggy one lacks stands for some name from elsewhere."""
    log_likelihood: float


@dataclass(frozen=True)
class Likelihood:
    """How likely the model is to make a change. Both are 0 if no token changes."""

    total: float
    """The natural logarithm of its chance."""
    steps: int
    """The actions that the change takes to write."""

    @property
    def per_step(self) -> float:
        return self.total / max(self.steps, 1)


class RepairModel:
    def __init__(self, folder: Folder | Mapping[str, bytes] | None = None) -> None:
        """Load what `poracle train repair` wrote, or by default the model that ships with Poracle."""
        stored = Stored("repair", folder)
        self._networks = Networks(stored_grammar(stored), stored.graph("encode"), stored.graph("step"))

    def propose(
        self, methods: Sequence[Sequence[str]], *, count: int = 1, style: Style = Style.FIX
    ) -> list[list[Proposal]]:
        """Up to `count` fixes for each abstracted method, the likeliest first."""
        buggy = [tuple(method) for method in methods]
        if not all(0 < len(method) <= MOST_TOKENS for method in buggy):
            raise PoracleError(f"The repair model reads from 1 to {MOST_TOKENS} tokens at a time.")
        width = max(_BEAM, count)
        proposals: list[list[Proposal]] = [[] for _ in buggy]
        for batch in batches(range(len(buggy)), lambda number: len(buggy[number]), _BATCH_TOKENS // width):
            fixes = best_fixes(self._networks, [buggy[number] for number in batch], style, count, width)
            for number, found in zip(batch, fixes, strict=True):
                proposals[number] = [Proposal(with_new_numbered(buggy[number], fix), score) for fix, score in found]
        return proposals

    def likelihoods(self, changes: Sequence[tuple[str, str]]) -> list[Likelihood]:
        """For Java text before and after a patch: a file, a method or any lines. Layout and comments do not count."""
        return self.abstracted_likelihoods([abstract_pair(before, after)[:2] for before, after in changes])

    def abstracted_likelihoods(self, changes: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Likelihood]:
        """Each cluster of changes is scored in its own window, of which the first `MOST_TOKENS` tokens count."""
        windows = [
            (number, before[:MOST_TOKENS], self._output(before[:MOST_TOKENS], after[:MOST_TOKENS]))
            for number, change in enumerate(changes)
            for before, after in changed_windows(*change, _CONTEXT)
            if before[:MOST_TOKENS] != after[:MOST_TOKENS]
        ]
        totals, steps = [0.0] * len(changes), [0] * len(changes)
        for batch in batches(windows, lambda window: len(window[1]) + 1, _BATCH_TOKENS // _BEAM):
            numbers, methods, outputs = zip(*batch, strict=True)
            scores = likelihoods(self._networks, methods, Style.SOURCE, outputs)
            for number, output, score in zip(numbers, outputs, scores, strict=True):
                totals[number] += float(score)
                steps[number] += len(output)
        return [Likelihood(*found) for found in zip(totals, steps, strict=True)]

    def _output(self, buggy: Tokens, fixed: Tokens) -> list[int]:
        grammar = self._networks.grammar
        vocabulary = grammar.vocabulary
        # A token that the model cannot write counts as its rarest word.
        changes = [
            change._replace(
                tokens=tuple(
                    vocabulary.words[-1] if vocabulary.number(token, buggy) is None else token
                    for token in change.tokens
                )
            )
            for change in loose_changes(buggy, with_new_marked(buggy, fixed))
        ]
        actions = grammar.actions(buggy, changes)
        assert actions is not None
        return actions


def stored_grammar(stored: Stored) -> Grammar:
    manifest = stored.manifest
    if manifest.form not in tuple(Form) or manifest.words[: len(MARKERS)] != MARKERS:
        raise PoracleError("The repair model's model.json lacks its form or its words: train the model again.")
    return Grammar(Form(manifest.form), Vocabulary(stored.tokenizer, manifest.words))
