"""Learns patterns, frequent names and vectors from real fixes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.util import find_spec

from poracle_py.errors import PoracleError
from poracle_py.seeding.lexing import Kind
from poracle_py.seeding.model import SeederModel
from poracle_py.seeding.patterns import Pattern, changes_of
from poracle_py.seeding.records import Fix
from poracle_py.seeding.vectors import spelling

_FREQUENT_NAMES = 1000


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
    if not find_spec("torch"):
        raise PoracleError('Training vectors needs PyTorch: run `pip install ".[train-neural]"` in a clone.')
    from poracle_py.seeding.skipgram import train_vectors

    return SeederModel(examples, frequent, train_vectors(list(sentences), seed))
