"""Whether the ranker picks the same patch when the patched methods are spelled otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rapidfuzz.distance import Indel

from poracle_py.learning.audit.trials import Tallies, Trial
from poracle_py.learning.ranker.changes import Change, change_of_files
from poracle_py.learning.ranker.model import Judgement, Ranker
from poracle_py.patches import Patch
from poracle_py.source.transformations import Transformation, transform


@dataclass(frozen=True)
class _Version:
    change: Change
    sites: int


def audit_bug(ranker: Ranker, bug: str, patches: Sequence[Patch], tallies: Tallies, seed: int) -> bool:
    """Add one bug's cases. False if it has no two patches that differ, so that there is nothing to pick.

    The original stays as it is, as when a tool writes the same fix in its own style.
    """
    plain = [_change(patch) for patch in patches]
    # The ranker takes two spellings of one change as one patch, so either is the same pick.
    names: dict[str, str] = {}
    for patch, change in zip(patches, plain, strict=True):
        names.setdefault(change.key, patch.id)
    if len(names) < 2:
        return False
    first = ranker.judge(plain)
    top = _best(first)
    # Patch by patch, so that each file is parsed once for all transformations.
    rewritten = [{kind: _version(patch, kind, seed + at) for kind in tallies} for at, patch in enumerate(patches)]
    for kind, tally in tallies.items():
        versions = [of_patch[kind] for of_patch in rewritten]
        tally.sites += sum(version.sites for version in versions)
        touched = {at for at, version in enumerate(versions) if version.sites}
        best = {at for at in touched if plain[at].key == plain[top].key}
        for title, chosen in _cases(best, touched - best):
            judged = ranker.judge([versions[at].change if at in chosen else plain[at] for at in range(len(plain))])
            shifts = [abs(new.score - old.score) for old, new in zip(first, judged, strict=True)]
            picks = top, _best(judged)
            moved = max(chosen, key=lambda at: (at in picks, shifts[at]))
            before, after = (names[plain[at].key] for at in picks)
            code = partial(_code, patches[moved], kind, seed + moved)
            tally.add(Trial(f"{bug} with {title} transformed", before, after, max(shifts), code))
    return True


def _cases(best: set[int], others: set[int]) -> Iterator[tuple[str, set[int]]]:
    """A penalty that all patches pay alike would not show if they were only ever transformed together."""
    if best:
        yield "the top pick", best
    if others:
        yield "the other patches", others
    if best and others:
        yield "all patches", best | others


def _best(judgements: Sequence[Judgement]) -> int:
    return min(range(len(judgements)), key=lambda at: judgements[at].place)


def _version(patch: Patch, transformation: Transformation, seed: int) -> _Version:
    """Without the text, which for thousands of patches would fill the memory."""
    rewritten, sites = _transformed(patch, transformation, seed)
    return _Version(_change(rewritten), sites)


def _change(patch: Patch) -> Change:
    return change_of_files((file.before, file.after) for file in patch.changes if file.path.endswith(".java"))


def _code(patch: Patch, transformation: Transformation, seed: int) -> tuple[str, str]:
    versions = patch, _transformed(patch, transformation, seed)[0]
    before, after = ("\n".join(file.after or "" for file in version.changes) for version in versions)
    return before, after


def _transformed(patch: Patch, transformation: Transformation, seed: int) -> tuple[Patch, int]:
    """Only the patched methods, with the number of sites."""
    files, sites = [], 0
    for file in patch.changes:
        if file.after and file.path.endswith(".java"):
            lines = _patched_lines(file.before or "", file.after)
            found = transform(file.after, transformation, seed=seed, lines=lines)
            file, sites = replace(file, after=found.text), sites + found.sites
        files.append(file)
    return replace(patch, changes=tuple(files)), sites


def _patched_lines(before: str, after: str) -> list[int]:
    """With the line that follows a deletion."""
    edits = Indel.editops(before.split("\n"), after.split("\n"))
    return [edit.dest_pos + 1 for edit in edits]
