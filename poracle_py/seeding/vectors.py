"""Looks up fastText vectors with numpy alone. A name that training never saw gets the vector of its pieces."""

import re
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

SHORTEST_PIECE, LONGEST_PIECE = 3, 5
_LONGEST_WORD, _LONGEST_STRING = 32, 12
_FNV_START, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


def spelling(name: str) -> str:
    """The word that stands for a name or literal: short, lower-case ASCII. Of a string only a few letters count."""
    if name.startswith('"'):
        return '"' + re.sub(r"[^a-z]", "", name.lower())[:_LONGEST_STRING]
    return re.sub(r"[^!-~]", "?", name.lower())[:_LONGEST_WORD]


class Vectors:
    def __init__(self, words: Sequence[str], whole: Floats, pieces: Floats, centre: Floats) -> None:
        self.words, self.whole, self.pieces, self.centre = words, whole, pieces, centre
        self._rows = {word: row for row, word in enumerate(words)}
        self._known: dict[str, Floats] = {}

    def of(self, names: Sequence[str]) -> Floats:
        """A unit vector for each. They are centred, since in a small corpus all words point much the same way."""
        if new := list(set(names) - self._known.keys()):
            found = self.uncentred([spelling(name) for name in new]) - self.centre
            self._known.update(zip(new, unit(found), strict=True))
        return np.array([self._known[name] for name in names], np.float32).reshape(len(names), len(self.centre))

    def uncentred(self, words: Sequence[str]) -> Floats:
        """As fastText has it: the mean over the word itself and its character n-grams, found by their FNV-1a hash."""
        marked = [f"<{word}>".encode() for word in words]
        letters = np.frombuffer(b"".join(marked) + bytes(LONGEST_PIECE), np.uint8)
        lengths = np.array([len(word) for word in marked])
        ends = lengths.cumsum()
        room = np.repeat(ends, lengths) - np.arange(ends[-1])
        hashes = np.full(len(room), _FNV_START)
        at_letter, counts = np.zeros((len(room), len(self.centre)), np.float32), np.zeros(len(words), np.float32)
        for size in range(1, LONGEST_PIECE + 1):
            hashes = (hashes ^ letters[size - 1 : size - 1 + len(room)]) * _FNV_PRIME
            if size >= SHORTEST_PIECE:
                at_letter += self.pieces[hashes % len(self.pieces)] * (room >= size)[:, None]
                counts += np.maximum(lengths - size + 1, 0)
        sums: Floats = np.add.reduceat(at_letter, ends - lengths)
        rows = np.array([self._rows.get(word, -1) for word in words])
        sums[rows >= 0] += self.whole[rows[rows >= 0]]
        sums /= np.maximum(counts + (rows >= 0), 1)[:, None]
        return sums


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
