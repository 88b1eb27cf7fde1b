"""Looks up fastText vectors with numpy alone. A name that training never saw gets the vector of its pieces."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float32]

_SHORTEST_PIECE, _LONGEST_PIECE = 3, 5
_LONGEST_WORD, _LONGEST_STRING = 32, 12
_FNV_START, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


@lru_cache(maxsize=65_536)
def spelling(name: str) -> str:
    """The word that stands for a name or literal: short, lower-case ASCII. Of a string only a few letters count."""
    if name.startswith('"'):
        return '"' + re.sub(r"[^a-z]", "", name.lower())[:_LONGEST_STRING]
    return re.sub(r"[^!-~]", "?", name.lower())[:_LONGEST_WORD]


class Vectors:
    def __init__(self, words: Sequence[str], whole: Floats, pieces: Floats) -> None:
        self.words, self.whole, self.pieces = words, whole, pieces
        self._size = pieces.shape[1]
        self._rows = {word: row for row, word in enumerate(words)}
        self._known: dict[str, Floats] = {}

    def of(self, names: Sequence[str]) -> Floats:
        """A unit vector for each."""
        if new := list(set(names) - self._known.keys()):
            self._known.update(zip(new, unit(self._sums([spelling(name) for name in new])), strict=True))
        return np.array([self._known[name] for name in names], np.float32).reshape(len(names), self._size)

    def _sums(self, words: Sequence[str]) -> Floats:
        """As fastText has it: the word itself and its character n-grams."""
        buckets, fits, starts = ngrams(words, len(self.pieces))
        sums: Floats = np.add.reduceat((self.pieces[buckets] * fits[..., None]).sum(axis=1), starts)
        rows = np.array([self._rows.get(word, -1) for word in words])
        sums[rows >= 0] += self.whole[rows[rows >= 0]]
        return sums


def ngrams(words: Sequence[str], buckets: int) -> tuple[NDArray[np.uint32], NDArray[np.bool_], NDArray[np.int64]]:
    """By letter and length, each n-gram's FNV-1a bucket and whether it fits in its word; and where words start."""
    marked = [f"<{word}>".encode() for word in words]
    letters = np.frombuffer(b"".join(marked) + bytes(_LONGEST_PIECE), np.uint8)
    lengths = np.array([len(word) for word in marked])
    ends = lengths.cumsum()
    room = np.repeat(ends, lengths) - np.arange(ends[-1])
    hashes = [np.full(len(room), _FNV_START)]
    for offset in range(_LONGEST_PIECE):
        hashes.append((hashes[-1] ^ letters[offset : offset + len(room)]) * _FNV_PRIME)
    fits = room[:, None] >= np.arange(_SHORTEST_PIECE, _LONGEST_PIECE + 1)
    return np.column_stack(hashes[_SHORTEST_PIECE:]) % np.uint32(buckets), fits, ends - lengths


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
