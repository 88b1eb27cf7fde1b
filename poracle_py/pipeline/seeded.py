"""Seeded bugs as variants of a subject: those that compile, and whose bytecode is new."""

import math
import random
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, zip_longest

from poracle_py.errors import InvalidPatch
from poracle_py.jvm.variants import Uncheckable, Variant
from poracle_py.patches import FileChange, Patch
from poracle_py.pipeline.seeding_options import Operators
from poracle_py.pipeline.verdicts import storable
from poracle_py.pipeline.workspace import Workspace
from poracle_py.reports.seeding import SeededChange
from poracle_py.seeding import SeededBug, mutate, seed_bugs
from poracle_py.seeding.model import SeederModel

__all__ = ["Operators", "Places", "Seeded", "in_turn", "seeded_variants"]

type Places = Mapping[str, Collection[int] | None]
"""Source files, each with the lines that may get a bug, or None for all."""

_MOST_MISSES = 200


@dataclass(frozen=True)
class Seeded:
    file: str
    bug: SeededBug
    patch: Patch
    """From the original: the fix, if there is one, and the bug."""
    variant: Variant

    def describe(self) -> SeededChange:
        bug = self.bug
        head = re.split(r"[\r\n]", bug.source[: bug.start])[-1]
        tail = re.split(r"[\r\n]", bug.source[bug.end :], maxsplit=1)[0]
        before, after = (storable(" ".join((head + middle + tail).split())) for middle in (bug.old, bug.new))
        return SeededChange(file=storable(self.file), line=bug.line, before=before, after=after, pattern=bug.pattern)


def seeded_variants(
    workspace: Workspace,
    places: Places,
    *,
    fix: Patch | None = None,
    seed: int = 1,
    operators: Operators = Operators.MIXED,
    model: SeederModel | None = None,
    per_line: float = math.inf,
) -> Iterator[Seeded]:
    """Compiled as they are asked for, until there are no more or 200 in a row have been of no use.

    With a `fix`, the bugs go into the fixed code, whose lines `places` then counts. None has the bytecode of the
    original, the fix or an earlier one, and none changes only an exception's message.
    """
    changes = {change.path: change for change in fix.changes} if fix else {}
    originals = {file: changes[file].before if file in changes else workspace.subject.read(file) for file in places}
    streams = []
    for file in random.Random(seed).sample(sorted(places), len(places)):
        text = (changes[file].after if file in changes else originals[file]) or ""
        if operators is not Operators.CLASSIC:
            streams.append(_in_file(file, seed_bugs(text, lines=places[file], seed=seed, model=model)))
        if operators is not Operators.LEARNED:
            streams.append(_in_file(file, mutate(text, lines=places[file], seed=seed)))
    seen = {"", workspace.compiler.compile(fix).fingerprint if fix else ""}
    on_line: Counter[tuple[str, int]] = Counter()

    def compiled(file: str, bug: SeededBug) -> Seeded | None:
        edited = changes | {file: FileChange(file, originals[file], bug.text)}
        patch = Patch(f"seeded-{len(seen)}", tuple(edited[path] for path in sorted(edited)))
        try:
            variant = workspace.compiler.compile(patch)
        except InvalidPatch, Uncheckable:
            return None
        if variant.fingerprint in seen:
            return None
        seen.add(variant.fingerprint)
        on_line[file, bug.line] += 1
        return Seeded(file, bug, patch, variant)

    def usable(stream: Iterator[tuple[str, SeededBug]]) -> Iterator[Seeded]:
        wanted = ((file, bug) for file, bug in stream if on_line[file, bug.line] < per_line)
        while found := next(filter(None, (compiled(*pair) for pair in islice(wanted, _MOST_MISSES))), None):
            yield found

    return in_turn(map(usable, streams))


def _in_file(file: str, bugs: Iterable[SeededBug]) -> Iterator[tuple[str, SeededBug]]:
    return ((file, bug) for bug in bugs if not bug.in_message)


def in_turn(streams: Iterable[Iterator[Seeded]]) -> Iterator[Seeded]:
    return (found for turn in zip_longest(*streams) for found in turn if found)
