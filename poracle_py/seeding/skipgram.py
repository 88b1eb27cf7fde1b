"""Trains fastText's skip-gram model with PyTorch.

gensim has no build for Python 3.14, and fastText's own package leaves most of its matrix uninitialised on one thread.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from poracle_py.seeding.vectors import Vectors, ngrams

_DIMENSIONS, _BUCKETS, _MOST_WORDS = 48, 15_000, 5000
_WINDOW, _NEGATIVES, _EPOCHS, _BATCH, _RATE = 4, 5, 3, 4096, 0.1
_LEAST_READ, _MOST_EPOCHS = 400_000, 50
"""A short text is read more often: after only a few steps, all vectors point the same way."""
_COMMON = 1e-3
"""A word with a larger share of the text is often skipped."""


def train_vectors(sentences: Sequence[Sequence[str]], seed: int) -> Vectors:
    counts = Counter(word for sentence in sentences for word in sentence)
    words = [word for word, _ in counts.most_common()]
    numbers = {word: number for number, word in enumerate(words)}
    text = torch.tensor([(line, numbers[word]) for line, sentence in enumerate(sentences) for word in sentence])
    shares = torch.tensor([counts[word] / len(text) for word in words])
    bags, known = _bags(words), min(len(words), _MOST_WORDS)
    chance = torch.Generator().manual_seed(seed % 2**32)
    first = (torch.rand(_BUCKETS + known + 1, _DIMENSIONS, generator=chance) * 2 - 1) / _DIMENSIONS
    inputs, outputs = nn.Parameter(first), nn.Parameter(torch.zeros(len(words), _DIMENSIONS))
    optimiser = torch.optim.Adagrad([inputs, outputs], _RATE)
    for _ in range(min(max(_EPOCHS, _LEAST_READ // len(text)), _MOST_EPOCHS)):
        kept = text[torch.rand(len(text), generator=chance) < (_COMMON / shares[text[:, 1]]).sqrt()]
        pairs = _neighbours(kept)
        for batch in pairs[torch.randperm(len(pairs), generator=chance)].split(_BATCH) if len(pairs) else ():
            noise = torch.multinomial(shares**0.75, len(batch) * _NEGATIVES, True, generator=chance)
            others = torch.cat([batch[:, 1:], noise.view(-1, _NEGATIVES)], 1)
            centres = functional.embedding_bag(bags[batch[:, 0]], inputs, padding_idx=-1)
            scores = (functional.embedding(others, outputs) * centres[:, None]).sum(-1)
            optimiser.zero_grad()
            (functional.softplus(-scores[:, 0]).sum() + functional.softplus(scores[:, 1:]).sum()).backward()
            optimiser.step()
    table = inputs.detach().numpy()
    return Vectors(words[:known], table[_BUCKETS:-1], table[:_BUCKETS])


def _bags(words: Sequence[str]) -> torch.Tensor:
    """Each word's rows: its n-grams' buckets, then its own if it is common. The table's last row is padding."""
    buckets, fits, starts = ngrams(words, _BUCKETS)
    bags = [
        torch.tensor([*found[fitting].tolist(), *[_BUCKETS + number] * (number < _MOST_WORDS)])
        for number, (found, fitting) in enumerate(
            zip(np.split(buckets, starts[1:]), np.split(fits, starts[1:]), strict=True)
        )
    ]
    return nn.utils.rnn.pad_sequence(bags, batch_first=True, padding_value=_BUCKETS + min(len(words), _MOST_WORDS))


def _neighbours(text: torch.Tensor) -> torch.Tensor:
    """The pairs of words that stand near each other in one sentence, both ways round."""
    near = (torch.stack([text[:-gap], text[gap:]], 2) for gap in range(1, _WINDOW + 1))
    pairs = torch.cat([both[both[:, 0, 0] == both[:, 0, 1], 1] for both in near])
    return torch.cat([pairs, pairs.flip(1)])
