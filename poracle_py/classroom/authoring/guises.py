"""The ways in which one patch can be written: rephrased here and there, and always in the same style."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from poracle_py.classroom.authoring.rephrasing import Rephrasing, rephrase, rephrasings
from poracle_py.classroom.authoring.typesetting import typeset
from poracle_py.patches import FileChange, Patch, as_diff, changed_lines
from poracle_py.subjects import Subject

_AROUND = range(-3, 4)
_REPHRASINGS = (1, 1, 1, 2, 2, 3)


@dataclass(frozen=True)
class Guise:
    patch: Patch
    diff: bytes


def busy_lines(patches: Iterable[Patch]) -> dict[str, set[int]]:
    """The lines of the original at which any patch does something. Rephrasing there makes every patch look alike."""
    busy: dict[str, set[int]] = {}
    for change in (change for patch in patches for change in patch.changes):
        removed, added = changed_lines(change)
        busy.setdefault(change.path, set()).update(line + step for line in removed | added for step in _AROUND)
    return busy


def guises(
    patch: Patch, subject: Subject, busy: Mapping[str, set[int]], count: int, dice: random.Random
) -> list[Guise]:
    """The patch with its own tokens, and then up to `count` others."""
    options = [
        (change.path, option)
        for change in (patch.changes if count else ())
        if _is_code(change)
        for option in rephrasings(change.after or "", changed_lines(change)[1] | busy.get(change.path, set()))
    ]
    samples = [dice.sample(options, min(dice.choice(_REPHRASINGS), len(options))) for _ in range(count)]
    found: dict[bytes, Guise] = {}
    for sample in dict.fromkeys([(), *map(tuple, samples)]):
        written = replace(patch, changes=tuple(_written(patch.changes, sample)))
        diff = as_diff(written, subject)
        found.setdefault(diff, Guise(written, diff))
    return list(found.values())


def _written(changes: Sequence[FileChange], sample: Sequence[tuple[str, Rephrasing]]) -> Iterator[FileChange]:
    for change in changes:
        if _is_code(change):
            after = rephrase(change.after or "", (option for path, option in sample if path == change.path))
            change = replace(change, after=typeset(change.before or "", after))
        if change.before != change.after:
            yield change


def _is_code(change: FileChange) -> bool:
    return change.path.endswith(".java") and change.after is not None
