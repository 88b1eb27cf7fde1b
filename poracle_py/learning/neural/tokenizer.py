"""Byte-pair encoding of single Java tokens. Every byte is a piece, so no token is out of vocabulary."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

PIECES = 4
"""The pieces kept of one token. A longer one keeps its last, which say what a Java name is: `...Exception`."""

Merge = tuple[str, str]


class Tokenizer:
    def __init__(self, merges: Sequence[Merge]) -> None:
        import tokenizers

        self.merges = tuple(merges)
        pieces = dict.fromkeys([*map(chr, range(256)), *map("".join, merges)])
        self.size = len(pieces) + 1
        model = tokenizers.models.BPE({piece: number for number, piece in enumerate(pieces)}, list(merges))
        self._encoder = tokenizers.Tokenizer(model).compile()
        self.pieces = lru_cache(maxsize=1 << 16)(self._pieces)

    def _pieces(self, token: str) -> tuple[int, ...]:
        """Exactly `PIECES` numbers, padded with 0."""
        found = [number + 1 for number in self._encoder.encode(_as_bytes(token)).ids[-PIECES:]]
        return (*found, *[0] * (PIECES - len(found)))


def learn_merges(counts: Mapping[str, int], most: int) -> list[Merge]:
    """Join the commonest adjacent pieces, again and again. Since 1.0, `tokenizers` applies merges but learns none."""
    spellings = {token: list(_as_bytes(token)) for token in counts}
    frequency: Counter[Merge] = Counter()
    holders: defaultdict[Merge, set[str]] = defaultdict(set)

    def count(token: str, sign: int) -> None:
        for pair in pairwise(spellings[token]):
            frequency[pair] += sign * counts[token]
            holders[pair].add(token)
            if not frequency[pair]:
                del frequency[pair]

    for token in counts:
        count(token, 1)
    merges: list[Merge] = []
    while frequency and len(merges) < most:
        best = max(frequency, key=frequency.__getitem__)
        merges.append(best)
        for token in sorted(holders.pop(best)):
            count(token, -1)
            spellings[token] = _joined(spellings[token], best)
            count(token, 1)
    return merges


def _joined(pieces: list[str], merge: Merge) -> list[str]:
    joined: list[str] = []
    for piece in pieces:
        if joined and (joined[-1], piece) == merge:
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


def _as_bytes(token: str) -> str:
    """One character for each byte."""
    return token.encode(errors="surrogatepass").decode("latin-1")
