"""What a patch does to statements. This is all that the ranker sees of its text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import Indel

from poracle_py.cache import digest
from poracle_py.errors import InvalidPatch
from poracle_py.learning.ranker.members import changed_members
from poracle_py.learning.ranker.spelling import Tokens, shapes
from poracle_py.learning.ranker.statements import Kind, declared_name, kind_of, statements_of
from poracle_py.patches.diff_parser import parse_diff
from poracle_py.source.canonical import canonical
from poracle_py.source.edits import changed_spans

MOST_STEPS = 200
"""Of a larger change, only this many statements are looked at."""
_LEAST_LIKENESS = 0.5
_NEIGHBOURS = 2
_CONDITIONS = (Kind.IF, Kind.LOOP)


@dataclass(frozen=True)
class Step:
    """One statement added, removed or edited. The side that it lacks is empty."""

    old: Tokens
    new: Tokens
    following: Tokens = ()
    """The next statement of the patched code, if there is a new one and the next is in sight."""

    @cached_property
    def spans(self) -> tuple[tuple[slice, slice], ...]:
        """The loose edit operations: what each takes from `old`, and what it puts into `new`."""
        return tuple((slice(a, b), slice(c, d)) for a, b, c, d in changed_spans(self.old, self.new))

    @property
    def distance(self) -> int:
        return sum(max(gone.stop - gone.start, come.stop - come.start) for gone, come in self.spans)


@dataclass(frozen=True)
class Change:
    steps: tuple[Step, ...]
    around: tuple[Tokens, ...]
    """The unchanged statements next to the steps: no more than a diff's three lines would show."""
    places: int
    only_moves: bool = False

    @cached_property
    def distinct_steps(self) -> tuple[Step, ...]:
        return tuple({(step.old, step.new): step for step in self.steps}.values())

    @cached_property
    def key(self) -> str:
        """Equal for two spellings of one change."""
        return digest(*sorted(f"{' '.join(step.old)}\n{' '.join(step.new)}" for step in self.steps))


def change_of_diff(diff: str) -> Change:
    """Raises `InvalidPatch` if it cannot be read as a diff."""
    if not (files := parse_diff(diff)):
        raise InvalidPatch("It holds no diff.")
    files = [file for file in files if not is_resource(file.new or file.old or "")]
    return change_of_code(
        ("\n".join([*hunk.side("-"), ""]), "\n".join([*hunk.side("+"), ""])) for file in files for hunk in file.hunks
    )


def change_of_files(files: Iterable[tuple[str | None, str | None]]) -> Change:
    """From Java files before and after, of which None stands for one that does not exist."""
    members = (member for before, after in files for member in changed_members(before or "", after or ""))
    return change_of_code((canonical(before), canonical(after)) for before, after in members)


def is_resource(name: str) -> bool:
    """Tools also name Java files `Foo.java.orig`, or nothing at all, so it is the others that are listed."""
    return name.lower().endswith((".md", ".txt", ".xml", ".html", ".properties", ".json", ".yml", ".yaml", ".gradle"))


def change_of_code(pieces: Iterable[tuple[str, str]]) -> Change:
    """From pieces of code before and after: hunks, methods or files."""
    sides = [(statements_of(before), statements_of(after)) for before, after in pieces]
    sides = [(before, _with_old_names(before, after)) for before, after in sides if before != after]
    moved = Counter(statement for before, _ in sides for statement in before)
    moved.subtract(statement for _, after in sides for statement in after)
    only_moves = not any(moved.values())
    steps: list[Step] = []
    around: list[Tokens] = []
    places = 0
    for before, after in sides:
        for old, new in _blocks(before, after):
            # A statement that is only moved is no step, unless moving is all that the patch does.
            removed = [before[at] for at in old if only_moves or _take(moved, before[at], 1)]
            added = [at for at in new if only_moves or _take(moved, after[at], -1)]
            if (removed or added) and len(steps) < MOST_STEPS:
                steps += _paired(removed[:MOST_STEPS], added[:MOST_STEPS], after)
                around += (
                    before[max(old.start - _NEIGHBOURS, 0) : old.start] + before[old.stop : old.stop + _NEIGHBOURS]
                )
                places += 1
    touched = {step.old for step in steps}
    around = [statement for statement in dict.fromkeys(around) if statement not in touched]
    return Change(tuple(steps[:MOST_STEPS]), tuple(around), places, only_moves and bool(steps))


def _take(surplus: Counter[Tokens], statement: Tokens, sign: int) -> bool:
    if surplus[statement] * sign <= 0:
        return False
    surplus[statement] -= sign
    return True


def _blocks(before: Sequence[Tokens], after: Sequence[Tokens]) -> Iterator[tuple[range, range]]:
    old = new = 0
    for same in Indel.opcodes(before, after).as_matching_blocks():
        if (old, new) != (same.a, same.b):
            yield range(old, same.a), range(new, same.b)
        old, new = same.a + same.size, same.b + same.size


def _paired(removed: list[Tokens], added: list[int], after: Sequence[Tokens]) -> list[Step]:
    pairs = sorted(
        (-likeness, old, after[at], index, at)
        for index, old in enumerate(removed)
        for at in added
        if (likeness := _likeness(old, after[at])) >= _LEAST_LIKENESS
    )
    partners: dict[int, Tokens] = {}
    unpaired = dict(enumerate(removed))
    for *_, index, at in pairs:
        if index in unpaired and at not in partners:
            partners[at] = unpaired.pop(index)
    steps = [Step(partners.get(at, ()), after[at], after[at + 1] if at + 1 < len(after) else ()) for at in added]
    return steps + [Step(old, ()) for old in unpaired.values()]


def _likeness(old: Tokens, new: Tokens) -> float:
    likeness = Indel.normalized_similarity(old, new)
    if kind_of(old) is not kind_of(new):
        return likeness - 0.1
    same_role = kind_of(old) in (*_CONDITIONS, Kind.RETURN, Kind.THROW) or old[0] == new[0]
    return likeness + _LEAST_LIKENESS * same_role


def _with_old_names(before: Sequence[Tokens], after: Sequence[Tokens]) -> Sequence[Tokens]:
    """Undoes the renaming of variables whose declarations are in sight."""
    old, new = ([statement for statement in side if declared_name(statement)] for side in (before, after))
    if old == new:
        return after
    old_words, new_words = ({token for statement in side for token in statement} for side in (before, after))
    gone = [statement for statement in old if declared_name(statement) not in new_words]
    fresh = [statement for statement in new if declared_name(statement) not in old_words]
    names = {
        declared_name(fresh[same.b + offset]) or "": declared_name(gone[same.a + offset]) or ""
        for same in Indel.opcodes(list(map(shapes, gone)), list(map(shapes, fresh))).as_matching_blocks()
        for offset in range(same.size)
    }
    return [tuple(names.get(token, token) for token in statement) for statement in after] if names else after
