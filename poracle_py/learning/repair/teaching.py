"""What the repair network is trained on, batch by batch, and its loss."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from torch import Tensor

from poracle_py.learning.neural.arrays import Array, batches, padded
from poracle_py.learning.neural.layers import NEVER
from poracle_py.learning.neural.tokenizer import Tokenizer, learn_merges
from poracle_py.learning.neural.training import Course, tensor
from poracle_py.learning.repair.corpus import Corpus, identity
from poracle_py.learning.repair.encoding import MARKERS, STOP, Style, Vocabulary
from poracle_py.learning.repair.grammar import Grammar, State
from poracle_py.learning.repair.network import RepairNetwork
from poracle_py.learning.repair.pairs import Pair
from poracle_py.learning.repair.scripts import Change
from poracle_py.learning.repair.words import Tokens, is_new, kind_of

_BATCH_TOKENS = 3000
_LONGEST = 100
_MOST_WRITTEN = 24
"""A fix that writes more new tokens is a rewrite, which costs much to train on and which no small model predicts."""

_SHARES = {Style.FIX: (1.0, 1.0), Style.LONG_FIX: (0.8, 0.5), Style.REVIEW: (0.4, 0.1), Style.SOURCE: (0.3, 0.2)}
"""The chance that an epoch takes a pair, at the start and at the end of training."""


@dataclass(frozen=True)
class Example:
    buggy: Tokens
    style: Style
    actions: list[int]

    def cost(self) -> float:
        """Sorts by the method's length first and the output's second, so that a batch pads neither much."""
        return (len(self.buggy) // 8 + 1) * 8 + len(self.actions) / 100


def learn_vocabulary(pairs: Sequence[Pair]) -> Vocabulary:
    read = Counter(kind_of(token) or token for pair in pairs for token in (*pair.buggy, MARKERS[STOP]))
    written = Counter(token for pair in pairs for change in pair.changes for token in change.tokens)
    words = [token for token, _ in written.most_common() if not kind_of(token) or is_new(token)][:510]
    return Vocabulary(Tokenizer(learn_merges(dict(read.most_common(2000)), 1500)), [*MARKERS, *words])


def course(grammar: Grammar, corpus: Corpus, random: Random) -> Course[list[Example]]:
    def example(pair: Pair, buggy: Tokens, changes: list[Change]) -> Iterator[Example]:
        if changes and len(buggy) <= _LONGEST and sum(len(change.tokens) for change in changes) <= _MOST_WRITTEN:
            actions = grammar.actions(buggy, changes)
            if actions and len(actions) <= _LONGEST:
                yield Example(buggy, pair.style, actions)

    def epoch(progress: float) -> list[list[Example]]:
        examples: list[Example] = []
        for pair in corpus.known:
            early, late = _SHARES[pair.style]
            if len(corpus.known) < 1000 or random.random() < early + (late - early) * progress:
                is_short = pair.style is Style.FIX
                buggy, changes = pair.cropped(random.randint(20, 100) if is_short else random.randint(30, 60), random)
                # A crop may happen to equal a method that is tested on.
                if buggy is pair.buggy or identity(buggy) not in corpus.held_back:
                    examples += example(pair, buggy, changes)
        random.shuffle(examples)
        # Sorting only within a part keeps batches from holding nothing but one kind of fix.
        parts = (examples[at : at + 2000] for at in range(0, len(examples), 2000))
        made = [batch for part in parts for batch in batches(part, Example.cost, _BATCH_TOKENS)]
        return random.sample(made, len(made))

    checks = [made for pair in corpus.held_out for made in example(pair, pair.buggy, pair.changes)]
    return Course(epoch, lambda network, batch: _loss(network, grammar, batch), [checks] if checks else [])


def _loss(network: RepairNetwork, grammar: Grammar, batch: list[Example]) -> Tensor:
    """The mean surprise at a whole fix."""
    sources = grammar.vocabulary.encode([(example.buggy, example.style) for example in batch])
    actions = padded([np.array(example.actions) for example in batch], fill=-1)
    states = [grammar.start(sources)]
    for action in np.maximum(actions, STOP).T[:-1]:
        states.append(grammar.advance(sources, states[-1], action[:, None]))
    # With the steps in the place of the beams, the grammar judges them all at once.
    steps = State.joined(states)
    words: Array = np.arange(len(grammar.vocabulary)) == actions[..., None]
    right = np.concatenate([words, grammar.meanings(sources, steps) == actions[..., None]], -1)
    memory, summary = network.encode(tensor(sources.rows), tensor(sources.groups))
    inputs = (steps.phase, steps.spelling, steps.touched, grammar.hints(sources, steps))
    real = actions >= 0
    scores = network(memory, summary, *map(tensor, inputs))[tensor(real)]
    chances = scores.masked_fill(tensor(~grammar.allowed(sources, steps)[real]), NEVER).log_softmax(-1)
    return -chances.masked_fill(tensor(~right[real]), NEVER).logsumexp(-1).sum() / len(batch)
