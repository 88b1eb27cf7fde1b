"""Why a patch has its score, in plain words."""

from collections.abc import Iterator, Sequence

from poracle_py.learning.ranker.evidence import Evidence
from poracle_py.learning.ranker.features import Measure, Row
from poracle_py.learning.ranker.forest import Forest
from poracle_py.learning.ranker.traits import Trait

_MOST_REASONS = 4
_LEAST_EFFECT = 0.02
# A trait overlaps several measures and tells a reader more, so it comes first unless they weigh clearly more.
_TRAIT_PREFERENCE = 2


def reasons_for(forest: Forest, row: Row, moved: Sequence[float], evidence: Row) -> list[str]:
    """The weightiest, each as `for: ...` or `against: ...`. `moved` and `evidence` are in log-odds."""
    effects = [*_static(forest, row, moved)]
    effects += [(effect, Evidence[name].wording) for name, effect in evidence.items()]
    effects.sort(key=lambda found: (-abs(found[0]), found[1]))
    strong = [(effect, wording) for effect, wording in effects if wording and abs(effect) >= _LEAST_EFFECT]
    return [f"{'for' if effect > 0 else 'against'}: {wording}" for effect, wording in strong[:_MOST_REASONS]]


def _static(forest: Forest, row: Row, moved: Sequence[float]) -> Iterator[tuple[float, str]]:
    for name, usual, effect in zip(forest.features, forest.usual, moved, strict=True):
        if name in row and name in Trait.__members__:
            yield effect * _TRAIT_PREFERENCE, Trait[name].value
        elif name in row and row[name] != usual:
            yield effect, Measure[name].value[row[name] < usual]
