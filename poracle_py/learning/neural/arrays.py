"""The arrays that go into a network, alike for PyTorch and onnxruntime."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def padded(rows: Sequence[Array], fill: int = 0, multiple: int = 1) -> Array:
    """The rows as one array, each filled up to the longest."""
    length = -(-max(map(len, rows)) // multiple) * multiple
    block = np.full((len(rows), length, *rows[0].shape[1:]), fill, np.int64)
    for number, row in enumerate(rows):
        block[number, : len(row)] = row
    return block


def batches[T](items: Sequence[T], length: Callable[[T], float], tokens: int) -> Iterator[list[T]]:
    """Items of like length, about so many tokens at a time, so that little work goes into padding."""
    batch: list[T] = []
    for item in sorted(items, key=length):
        if batch and (len(batch) + 1) * length(item) > tokens:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(-1, keepdims=True)
    result: Array = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return result
