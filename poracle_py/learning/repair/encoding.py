"""Abstracted methods as the arrays that the repair network reads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from poracle_py.learning.neural.arrays import Array, padded
from poracle_py.learning.neural.tokenizer import PIECES, Tokenizer
from poracle_py.learning.repair.words import CLOSING, ENDS_STATEMENT, OPENING, Tokens, kind_of

STOP, CLOSE = 0, 1
MARKERS = ("</s>", "</op>")
"""The first two words of every vocabulary: the end of the output, and of one operation."""

MOST_TOKENS = 200


class Style(IntEnum):
    """Where a method comes from. The network is told, so that it learns from all without confusing their habits."""

    FIX = 0
    """A short method before a bug fix, as Tufano et al. print it: with qualified names and added brackets."""
    LONG_FIX = 1
    REVIEW = 2
    SOURCE = 3
    """A method or some lines, as their author wrote them."""


TRAITS = (len(Style), 8, 4, 4, 8, 8, 8, 8)
GROUPS = 3


@dataclass(frozen=True)
class Sources:
    """A batch of methods, each followed by a place for the end."""

    rows: Array
    groups: Array
    words: Array
    """What copying a token writes: its number in the vocabulary, or past that its first place. -1 is padding."""
    depths: Array
    """How many brackets are open before each token."""
    lengths: Array


class Vocabulary:
    """The words that the model can write without copying them."""

    def __init__(self, tokenizer: Tokenizer, words: Sequence[str]) -> None:
        self.tokenizer = tokenizer
        self.words = tuple(words)
        self.numbers = {word: number for number, word in enumerate(words) if number > CLOSE}
        self.spellings = np.array([self._pieces(word) for word in words])

    def __len__(self) -> int:
        return len(self.words)

    def number(self, token: str, method: Tokens) -> int | None:
        if token in self.numbers:
            return self.numbers[token]
        return len(self) + method.index(token) if token in method else None

    def token(self, number: int, method: Tokens) -> str:
        return self.words[number] if number < len(self) else method[number - len(self)]

    def encode(self, methods: Sequence[tuple[Tokens, Style]]) -> Sources:
        table = padded([self._table(*method) for method in methods], multiple=4)
        lengths = np.array([len(tokens) for tokens, _ in methods])
        rows, groups, words, depths = np.split(table, np.cumsum([PIECES + len(TRAITS), GROUPS, 1]), -1)
        words = np.where(np.arange(table.shape[1]) <= lengths[:, None], words[..., 0], -1)
        return Sources(rows.copy(), groups.copy(), words, depths[..., 0], lengths)

    def _pieces(self, token: str) -> tuple[int, ...]:
        return self.tokenizer.pieces(kind_of(token) or token)

    def _table(self, tokens: Tokens, style: Style) -> Array:
        uses = Counter(tokens)
        statements = sum(uses[end] for end in ENDS_STATEMENT)
        first: dict[str, int] = {}
        opened: list[int] = []
        statement = column = braces = 0
        rows = []
        for place, token in enumerate((*tokens, MARKERS[STOP])):
            depth = len(opened)
            if token in OPENING:
                opened.append(place + 1)
            bracket = opened[-1] if opened else 0
            if token in CLOSING and opened:
                opened.pop()
            braces = max(0, braces + (token == "{") - (token == "}"))
            is_repeat = first.setdefault(token, place) < place
            traits = (
                style,
                min(uses[token], 3) + 4 * is_repeat,
                min(braces, 3),
                min(max(len(opened) - braces, 0), 3),
                min(statement, 7),
                min(statements - statement, 7),
                min(column, 7),
                min(len(tokens) // 8, 7),
            )
            word = self.numbers.get(token, len(self) + first[token]) if place < len(tokens) else STOP
            rows.append((*self._pieces(token), *traits, first[token] + 1, bracket, statement + 1, word, depth))
            statement, column = (statement + 1, 0) if token in ENDS_STATEMENT else (statement, column + 1)
        return np.array(rows)
