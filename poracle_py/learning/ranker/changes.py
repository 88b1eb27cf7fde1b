"""What a patch does to statements. This is all that the ranker sees of its text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from rapidfuzz.distance import Indel

from poracle_py.cache import digest
from poracle_py.errors import InvalidPatch
from poracle_py.learning.ranker.members import changed_members, in_one_style
from poracle_py.learning.ranker.names import with_plain_names
from poracle_py.learning.ranker.spelling import Tokens
from poracle_py.learning.ranker.statements import Kind, kind_of, statements_of
from poracle_py.patches.diff_parser import parse_diff
from poracle_py.patches.patch import Patch
from poracle_py.source.edits import changed_spans
from poracle_py.source.syntax import tokens

MOST_STEPS = 200
"""Of a larger change, only this many statements are looked at."""
_LEAST_LIKENESS = 0.5
_NEIGHBOURS = 2
_FARTHEST_MOVE = 12
_BY_PLACE = (Kind.IF, Kind.LOOP, Kind.RETURN, Kind.THROW)
"""One of these that stands where another of its kind stood is an edit of it, however unlike they are."""


@dataclass(frozen=True)
class Step:
    """One statement added, removed or edited. The side that it lacks is empty."""

    old: Tokens
    new: Tokens
    following: Tokens = ()
    """The next statement of the patched code, if there is a new one and the next is in sight."""

    @property
    def spans(self) -> tuple[tuple[slice, slice], ...]:
        """The loose edit operations: what each takes from `old`, and what it puts into `new`."""
        return _spans(self.old, self.new)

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
    is_empty: bool = False
    """Whether not one token changes. There may be no step even if some do, as when a brace moves."""

    @cached_property
    def distinct_steps(self) -> tuple[Step, ...]:
        return tuple({(step.old, step.new): step for step in self.steps}.values())

    @cached_property
    def key(self) -> str:
        """Equal for two spellings of one change."""
        return digest(*sorted(f"{' '.join(step.old)}\n{' '.join(step.new)}" for step in self.steps))


@lru_cache(maxsize=16384)
def _spans(old: Tokens, new: Tokens) -> tuple[tuple[slice, slice], ...]:
    spans = changed_spans(old, new) if old and new else [(0, len(old), 0, len(new))]
    return tuple((slice(*span[:2]), slice(*span[2:])) for span in spans)


def change_of_diff(diff: str) -> Change:
    """Raises `InvalidPatch` if it cannot be read as a diff."""
    files = parse_diff(diff)
    if not any(file.hunks for file in files):
        raise InvalidPatch("It holds no diff of any line.")
    files = [file for file in files if not _is_resource(file.new or file.old or "")]
    return change_of_code(
        ("\n".join([*hunk.side("-"), ""]), "\n".join([*hunk.side("+"), ""])) for file in files for hunk in file.hunks
    )


def change_of_files(files: Iterable[tuple[str | None, str | None]]) -> Change:
    """From Java files before and after, of which None stands for one that does not exist."""
    members = (member for before, after in files for member in changed_members(before or "", after or ""))
    return change_of_code(in_one_style(before, after) for before, after in members)


def change_of_patch(patch: Patch) -> Change:
    return change_of_files((file.before, file.after) for file in patch.changes if file.path.endswith(".java"))


def _is_resource(name: str) -> bool:
    """Tools also name Java files `Foo.java.orig`, or nothing at all, so it is the others that are listed."""
    return name.lower().endswith((".md", ".txt", ".xml", ".html", ".properties", ".json", ".yml", ".yaml", ".gradle"))


def change_of_code(pieces: Iterable[tuple[str, str]]) -> Change:
    """From pieces of code before and after: hunks, methods or files."""
    pieces = list(pieces)
    read = ((statements_of(before), statements_of(after)) for before, after in pieces)
    sides = with_plain_names((before, after) for before, after in read if before != after)
    moved = Counter(statement for before, _ in sides for statement in before)
    moved.subtract(statement for _, after in sides for statement in after)
    only_moves = not any(moved.values())
    steps: list[Step] = []
    around: list[Tokens] = []
    places = 0
    for before, after in sides:
        removed, added = list[int](), dict[int, range]()
        for old, new in _blocks(before, after):
            # A statement that is only moved is no step, unless moving is all that the patch does.
            removed += [at for at in old if only_moves or _take(moved, before[at], 1)]
            added |= {at: old for at in new if only_moves or _take(moved, after[at], -1)}
        room = MOST_STEPS - len(steps)
        removed, added = removed[:room], dict(islice(added.items(), room))
        partners = {} if only_moves else _partners(before, after, removed, added)
        for at in added:
            following = after[at + 1] if at + 1 < len(after) else ()
            steps.append(Step(before[partners[at]] if at in partners else (), after[at], following))
        steps += [Step(before[at], ()) for at in removed if at not in partners.values()]
        del steps[MOST_STEPS:]
        sites = {(at, at + 1) for at in removed} | {
            (old.start, old.stop) for at, old in added.items() if at not in partners
        }
        reached = -_NEIGHBOURS
        for start, stop in sorted(sites):
            around += [*before[max(start - _NEIGHBOURS, 0) : start], *before[stop : stop + _NEIGHBOURS]]
            places += start >= reached + _NEIGHBOURS
            reached = max(reached, stop)
    touched = {step.old for step in steps}
    around = [statement for statement in dict.fromkeys(around) if statement not in touched]
    is_empty = not steps and all(tokens(before) == tokens(after) for before, after in pieces)
    return Change(tuple(steps), tuple(around), places, only_moves, is_empty)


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


def _partners(
    before: Sequence[Tokens], after: Sequence[Tokens], removed: Sequence[int], added: Mapping[int, range]
) -> dict[int, int]:
    """Which removed statement each added one is an edit of. `added` gives the old range that it stands in."""
    pairs = sorted(
        (-likeness, before[old], after[new], old, new)
        for new, block in added.items()
        for old in removed
        if block.start - _FARTHEST_MOVE <= old < block.stop + _FARTHEST_MOVE
        and (likeness := _likeness(before[old], after[new], old in block)) >= _LEAST_LIKENESS
    )
    partners: dict[int, int] = {}
    for *_, old, new in pairs:
        if new not in partners and old not in partners.values():
            partners[new] = old
    return partners


def _likeness(old: Tokens, new: Tokens, in_its_place: bool) -> float:
    likeness, kind = Indel.normalized_similarity(old, new), kind_of(old)
    if kind is not kind_of(new):
        return likeness - 0.1
    same_role = in_its_place if kind in _BY_PLACE else old[0] == new[0]
    return likeness + _LEAST_LIKENESS * same_role
