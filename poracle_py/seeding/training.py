"""Learns patterns, frequent names and vectors from real fixes."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence

from poracle_py.errors import PoracleError
from poracle_py.seeding.lexing import Kind
from poracle_py.seeding.model import SeederModel
from poracle_py.seeding.patterns import Pattern, changes_of
from poracle_py.seeding.records import Fix
from poracle_py.seeding.vectors import LONGEST_PIECE, SHORTEST_PIECE, Vectors, spelling

_FREQUENT_NAMES = 1000
_DIMENSIONS, _BUCKETS, _MOST_WORDS, _EPOCHS = 48, 15_000, 5000, 5


def train_model(
    fixes: Sequence[Fix],
    known: Mapping[Pattern, Sequence[str]] | None = None,
    names: SeederModel | None = None,
    seed: int = 1,
) -> SeederModel:
    """The examples are added to those `known`. Vectors and frequent names are taken from `names`, or else learned."""
    examples = {pattern: list(rows) for pattern, rows in (known or {}).items()}
    seen: set[tuple[str, Pattern, str]] = set()
    sentences: dict[tuple[str, ...], None] = {}
    used: dict[tuple[str, str, str], None] = {}
    for fix in fixes:
        for change in changes_of(fix):
            named = [token for token in change.fixed if token.is_name]
            sentences[tuple(spelling(token.text) for token in named)] = None
            used.update({(token.shape, token.text, fix.project): None for token in named})
            for pattern, slots in change.lessons():
                row = " ".join(map(spelling, slots))
                # A project that made one change in a hundred places has shown it once.
                if (fix.project, pattern, row) not in seen:
                    seen.add((fix.project, pattern, row))
                    examples.setdefault(pattern, []).append(row)
    if not seen:
        raise PoracleError(f"No fix changes just a few tokens, so there is no pattern; {len(fixes):,} were found.")
    if names:
        return SeederModel(examples, names.frequent, names.vectors)
    # A variable is in scope only where it is declared.
    projects = Counter((kind, text) for kind, text, _ in used if kind != Kind.VARIABLE)
    common = [key for key, _ in projects.most_common(_FREQUENT_NAMES)]
    frequent = {kind: [text for other, text in common if other == kind] for kind in Kind}
    return SeederModel(examples, frequent, _train_vectors(list(sentences), seed))


def _train_vectors(sentences: Sequence[Sequence[str]], seed: int) -> Vectors:
    try:
        from gensim.models import FastText
    except ImportError:
        raise PoracleError('Training vectors needs gensim: run `pip install ".[train]"` in a clone.') from None
    trained = FastText(
        [list(sentence) for sentence in sentences],
        sg=1,
        vector_size=_DIMENSIONS,
        window=4,
        min_count=1,
        min_n=SHORTEST_PIECE,
        max_n=LONGEST_PIECE,
        bucket=_BUCKETS,
        epochs=_EPOCHS,
        alpha=0.05,
        workers=1,  # More would make the result depend on their timing.
        seed=seed % 2**32,
        hashfxn=lambda word: zlib.crc32(word.encode()),
    ).wv
    words = trained.index_to_key[:_MOST_WORDS]
    return Vectors(words, trained.vectors_vocab[:_MOST_WORDS], trained.vectors_ngrams)
