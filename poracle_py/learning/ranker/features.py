"""The numbers that describe a change: on its own, and beside the other candidates for its bug."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise
from math import fsum, log1p

from rapidfuzz.distance import Indel

from poracle_py.learning.ranker.changes import Change
from poracle_py.learning.ranker.naturalness import RealFixes
from poracle_py.learning.ranker.spelling import Tokens, is_literal, is_name
from poracle_py.learning.ranker.statements import declared_name
from poracle_py.learning.ranker.traits import Trait, traits_of, variables_in

type Row = dict[str, float]
"""Values by the name of a `Trait` or a `Measure`. One that is missing is zero."""


class Measure(Enum):
    """The value words it when it is higher than usual, and when it is lower."""

    INSERTED = ("adds much code", "adds little code")
    DELETED = ("removes much code", "removes little code")
    DISTANCE = ("is a large change", "is a small change")
    OPERATIONS = ("makes several edits", "makes few edits")
    PLACES = ("changes several places", "changes one place")
    REPEATS = ("repeats a step", "")
    ADDED = ("adds several statements", "adds no statement")
    REMOVED = ("removes statements", "")
    EDITED = ("edits several statements", "edits no statement")
    KEPT = ("keeps most of the code that it touches", "keeps little of the code that it touches")
    LOST_NAMES = ("stops using several names", "keeps using every name")
    LOST_SHARE = ("stops using names of the old code", "keeps the names of the old code")
    FOREIGN_VARIABLES = ("uses variables that nearby code does not", "")
    FOREIGN_NAMES = ("brings in several names", "brings in no name")
    FOREIGN_SHARE = ("uses names that nearby code does not", "uses the names of nearby code")
    FAMILIARITY = ("reads like the code around it", "reads unlike the code around it")
    SURPRISE = ("its new code is unusual Java", "its new code is ordinary Java")
    MORE_SURPRISE = ("makes the code less natural", "makes the code more natural")
    PEAK_SURPRISE = ("has a token that is unusual in its place", "has no token that is unusual in its place")
    PRECEDENT = ("its edits are common in real fixes", "its edits are rare in real fixes")
    LEAST_PRECEDENT = ("each of its edits occurs in real fixes", "has an edit that is rare in real fixes")
    RIVALS = ("is one of many different patches for this bug", "is one of few different patches for this bug")
    SHARED_SITE = ("other patches change the same statement", "few other patches change the same statement")
    SHARED_AREA = ("other patches change code nearby", "few other patches change code nearby")
    SHARED_EDITS = ("other patches make similar edits", "few other patches make similar edits")
    SHARED_CODE = ("other patches add similar code", "few other patches add similar code")
    SHARED_WORDS = ("other patches bring in the same names", "few other patches bring in the same names")
    SHARED_STEP = ("other patches contain one of its steps", "no other patch contains a step of it")
    EXTENDS_RIVAL = ("adds to what another patch does alone", "")
    RELATIVE_DISTANCE = ("is larger than the other patches", "is smaller than the other patches")
    RELATIVE_DELETED = ("removes more than the other patches", "removes less than the other patches")
    RELATIVE_INSERTED = ("adds more than the other patches", "adds less than the other patches")
    RELATIVE_PRECEDENT = ("is more like real fixes than the others", "is less like real fixes than the others")
    RELATIVE_SURPRISE = ("is less natural than the others", "is more natural than the others")
    RELATIVE_FAMILIARITY = (
        "fits its surroundings better than the others",
        "fits its surroundings less than the others",
    )
    RELATIVE_FOREIGN_SHARE = ("brings in more names than the others", "brings in fewer names than the others")


FEATURES = (*Trait.__members__, *Measure.__members__)
_RELATIVE = {name: name.removeprefix("RELATIVE_") for name in Measure.__members__ if name.startswith("RELATIVE_")}


@dataclass(frozen=True)
class Description:
    """All that depends on one change alone."""

    key: str
    row: Row
    parts: dict[str, frozenset[Hashable]]
    """What it may have in common with other changes, by the name of the measure for that."""


def describe(change: Change, fixes: RealFixes) -> Description:
    measures = _sizes(change) | _names(change) | _naturalness(change, fixes)
    row = {trait.name: 1.0 for trait in traits_of(change)} | {key.name: value for key, value in measures.items()}
    return Description(change.key, row, {key.name: frozenset(part) for key, part in _parts(change).items()})


def rows_among(described: Sequence[Description], rivals: Iterable[Description]) -> list[Row]:
    """Equal changes count as one rival, so a copy of a patch moves no score."""
    distinct = {rival.key: rival for rival in rivals}
    support = Counter((name, item) for one in distinct.values() for name, part in one.parts.items() for item in part)
    steps = (one.parts[Measure.SHARED_STEP.name] for one in distinct.values())
    alone = {step for part in steps if len(part) == 1 for step in part}
    totals = {name: fsum(one.row[name] for one in distinct.values()) for name in _RELATIVE.values()}
    rows = []
    for one in described:
        twin = distinct.get(one.key)
        size = len(distinct) + (twin is None)
        row = one.row | {Measure.RIVALS.name: size - 1}
        for name, part in one.parts.items():
            shares = [(support[name, item] - bool(twin and item in twin.parts[name])) / size for item in part]
            row[name] = max(shares, default=0) if name == Measure.SHARED_STEP.name else _mean(shares)
        own_steps = one.parts[Measure.SHARED_STEP.name]
        row[Measure.EXTENDS_RIVAL.name] = len(own_steps) > 1 and not alone.isdisjoint(own_steps)
        for relative, name in _RELATIVE.items():
            row[relative] = row[name] - (totals[name] + (0 if twin else row[name])) / size
        # Rounding keeps the order in which floats were summed from deciding which side of a threshold one is on.
        rows.append({name: round(float(value), 5) for name, value in row.items()})
    return rows


def _mean(values: Collection[float], otherwise: float = 0) -> float:
    return fsum(values) / len(values) if values else otherwise


def _sizes(change: Change) -> dict[Measure, float]:
    steps = change.distinct_steps
    spans = [span for step in steps for span in step.spans]
    counts = {
        Measure.INSERTED: sum(come.stop - come.start for _, come in spans),
        Measure.DELETED: sum(gone.stop - gone.start for gone, _ in spans),
        Measure.DISTANCE: sum(step.distance for step in steps),
        Measure.OPERATIONS: len(spans),
        Measure.PLACES: change.places,
        Measure.REPEATS: len(change.steps) - len(steps),
        Measure.ADDED: sum(not step.old for step in steps),
        Measure.REMOVED: sum(not step.new for step in steps),
        Measure.EDITED: sum(bool(step.old and step.new) for step in steps),
    }
    kept = _mean([Indel.normalized_similarity(step.old, step.new) for step in steps if step.old], 1)
    return {key: log1p(number) for key, number in counts.items()} | {Measure.KEPT: kept}


def _names(change: Change) -> dict[Measure, float]:
    steps = change.distinct_steps
    nearby = [*change.around, *(step.old for step in steps)]
    known = {token for statement in nearby for token in statement} | {declared_name(s.new) for s in steps if s.new}
    old = {token for step in steps for token in step.old if is_name(token)}
    new = {token for step in steps for token in step.new if is_name(token)}
    variables = {name for step in steps for name in variables_in(step.new)}
    pairs = {pair for statement in nearby for pair in pairwise(statement)}
    written = [pair for step in steps for _, come in step.spans for pair in _pairs(step.new, come)]
    return {
        Measure.LOST_NAMES: log1p(len(old - new)),
        Measure.LOST_SHARE: len(old - new) / max(len(old), 1),
        Measure.FOREIGN_VARIABLES: len(variables - known) / max(len(variables), 1),
        Measure.FOREIGN_NAMES: log1p(len(new - known)),
        Measure.FOREIGN_SHARE: len(new - known) / max(len(new), 1),
        Measure.FAMILIARITY: _mean([pair in pairs for pair in written if all(pair)], 0.3),
    }


def _naturalness(change: Change, fixes: RealFixes) -> dict[Measure, float]:
    bits = [(step, fixes.surprise(step.new)) for step in change.distinct_steps if step.new]
    uses = [log1p(number) for number in fixes.uses(change)]
    peaks = (peak for step, new in bits for _, come in step.spans for peak in new[come.start : come.stop + 1])
    return {
        Measure.SURPRISE: _mean([one for _, new in bits for one in new], 2),
        Measure.MORE_SURPRISE: _mean([_mean(new) - _mean(fixes.surprise(step.old)) for step, new in bits if step.old]),
        Measure.PEAK_SURPRISE: max(peaks, default=0),
        Measure.PRECEDENT: _mean(uses),
        Measure.LEAST_PRECEDENT: min(uses, default=0),
    }


def _parts(change: Change) -> dict[Measure, Iterable[Hashable]]:
    steps = change.distinct_steps
    sites = {step.old or step.following for step in steps} - {step.new for step in steps}
    written = {pair for step in steps for _, come in step.spans for pair in _pairs(step.new, come)}
    erased = {(*pair, "") for step in steps for gone, _ in step.spans for pair in _pairs(step.old, gone)}
    words = {token for step in steps for _, come in step.spans for token in step.new[come]}
    return {
        Measure.SHARED_SITE: (site for site in sites if len(site) > 1),
        Measure.SHARED_AREA: (statement for statement in sites.union(change.around) if len(statement) > 2),
        Measure.SHARED_EDITS: (*written, *erased),
        Measure.SHARED_CODE: written,
        Measure.SHARED_WORDS: (word for word in words if is_name(word) or is_literal(word) or word == "null"),
        Measure.SHARED_STEP: ((step.old, step.new) for step in steps),
    }


def _pairs(statement: Tokens, span: slice) -> Iterable[tuple[str, str]]:
    """The pairs of adjacent tokens that overlap a span. An empty string stands for an end of the statement."""
    return pairwise(("", *statement, "")[span.start : span.stop + 2]) if span.stop > span.start else ()
