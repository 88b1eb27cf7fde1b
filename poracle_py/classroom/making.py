"""`exercise new`: one correct patch among wrong ones, with a key that is proved on the files that are handed out."""

import dataclasses
import random
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from poracle_py.cache import in_use
from poracle_py.classroom import lessons, running
from poracle_py.classroom.authoring.fixes import known_fix
from poracle_py.classroom.authoring.flaws import propose
from poracle_py.classroom.authoring.handout import instructor_files, student_files
from poracle_py.classroom.authoring.lineup import Entry, line_up
from poracle_py.classroom.authoring.screening import BugTests, Distractor, Sieve
from poracle_py.classroom.authoring.supplied import Supplied
from poracle_py.classroom.exercise import INSTRUCTOR, KEY, STUDENT, Answer, Key, patches_digest, read
from poracle_py.errors import HarnessError, InvalidPatch, PoracleError
from poracle_py.folders import own_files, write_folder
from poracle_py.jvm.variants import Variant
from poracle_py.patches import Patch, apply_candidate, read_candidates
from poracle_py.patches.draft import listing
from poracle_py.pipeline import options, verdicts
from poracle_py.pipeline.options import PathLike
from poracle_py.pipeline.workspace import Workspace
from poracle_py.reports.wording import count as counted
from poracle_py.subjects import Jdk, Subject, SubjectKind, find_jdk, load_subject

DEFAULT_COUNT = 10
MOST_PATCHES = 30
_SEEDS = 10**12


def new_exercise(
    bug: str | None = None,
    *,
    out: PathLike,
    count: int | None = None,
    seed: int | None = None,
    project: PathLike | None = None,
    patches: PathLike | Iterable[PathLike] = (),
    reference: PathLike | None = None,
    harness: PathLike | None = None,
    description: str | None = None,
    test: str | Sequence[str] = (),
    verbatim: bool = False,
    replace: bool = False,
    classpath: PathLike | Iterable[PathLike] = (),
    java_home: PathLike | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Key:
    """Write `out/student` and `out/instructor`, and return the key. The options are those of `exercise new`."""
    if count is not None and not (isinstance(count, int) and 2 <= count <= MOST_PATCHES):
        raise PoracleError(f"--count must be a whole number from 2 to {MOST_PATCHES}, not {count!r}.")
    # With a fixed default, any student could make the same exercise and read its key.
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    (folder,), patch_paths, jdk = options.paths(out), options.paths(patches), find_jdk(options.path(java_home))
    options.require_apart("--out", folder, patch_paths)
    progress("Loading the subject")
    with in_use():
        subject = _load(bug, options.path(project), options.classpath_entries(classpath), jdk)
        title = verdicts.storable(subject.bug or subject.root.name)
        _check_out_folder(folder, subject, (title, seed), replace)
        harness_file, dice = _harness(harness, subject), random.Random(f"{title} {seed}")
        with running.workspace_for(subject, harness_file, jdk) as workspace:
            named = [test] if isinstance(test, str) else list(test)
            material = _Material(workspace, patch_paths, options.path(reference), named, progress)
            count = count or min(len(material.own) + 1 if material.own else DEFAULT_COUNT, DEFAULT_COUNT)
            distractors = material.distractors(count - 1, dice)
            progress("Disguising the patches and proving the key")
            entries = line_up(workspace, material.tests, material.fix, distractors, count, verbatim, dice)
        key = _key(title, seed, entries, material.notes)
        about = description or lessons.summary_of(subject) or "See the failing test and the code's documentation."
        parts = {
            STUDENT: student_files(subject, key, [entry.guise for entry in entries], material.tests, about),
            INSTRUCTOR: instructor_files(key, harness_file),
        }
    write_folder("--out", folder, {f"{part}/{name}": data for part in parts for name, data in parts[part].items()})
    return key


def _load(bug: str | None, project: Path | None, classpath: list[Path], jdk: Jdk) -> Subject:
    if project is None and (ready := lessons.ready_folder(bug)):
        return lessons.ready_subject(ready)
    if bug is None and project is None:
        raise PoracleError("Name a bug from `poracle exercise list` with --bug, or give your own with --project.")
    return lessons.with_failing_test(load_subject(bug=bug, project=project, base=None, classpath=classpath, jdk=jdk))


def _harness(given: PathLike | None, subject: Subject) -> Path:
    file = options.path(given) or lessons.harness_of(subject)
    if file is None:
        raise PoracleError("There is no harness for this subject to prove patches wrong with; give one with --harness.")
    if not file.is_file():
        raise HarnessError(f"The harness {file} is not a file.")
    return file


def _check_out_folder(folder: Path, subject: Subject, identity: tuple[str, int], replace: bool) -> None:
    options.output_file("--out", folder / STUDENT / KEY)
    if subject.kind is not SubjectKind.BUNDLED and folder.resolve().is_relative_to(subject.root):
        raise PoracleError(f"--out {folder} is inside the project, which would then have each class twice.")
    own_files("--out", folder)
    if (folder / INSTRUCTOR / KEY).exists() and not replace:
        with suppress(PoracleError):
            old = read(Key, folder / INSTRUCTOR / KEY)
            if (old.title, old.seed) == identity:
                return
        raise PoracleError(
            f"--out {folder} holds another exercise, whose key would be lost; add --replace to allow it."
        )


class _Material:
    """The correct patch, the tests that it passes, and the instructor's own wrong patches."""

    def __init__(
        self,
        workspace: Workspace,
        patch_paths: Sequence[Path],
        reference: Path | None,
        named: Sequence[str],
        progress: Callable[[str], None],
    ) -> None:
        self._workspace, self._progress = workspace, progress
        progress("Compiling")
        supplied = Supplied()
        if patch_paths:
            reading = read_candidates(patch_paths, workspace.is_for_subject)
            supplied.notes += reading.notes
            supplied.compile(workspace, reading.candidates)
        fix = self._given(reference) if reference else None if supplied.compiled else self._known([])
        progress("Running the failing test")
        self.tests = BugTests(workspace, named, [fix[1]] if fix else [variant for _, variant in supplied.compiled])
        supplied.judge(workspace, self.tests)
        self.own, self.notes = supplied.wrong, [*workspace.subject.notes, *supplied.notes]
        if fix is None and len(supplied.unrefuted) == 1:
            fix = supplied.unrefuted[0]
            self.notes.append(f"{fix[0].id} is taken to be correct, as the only one of your patches with no witness.")
        self.fix, self._variant = fix or self._known([patch.id for patch, _ in supplied.unrefuted])
        others = [patch.id for patch, variant in supplied.unrefuted if variant.fingerprint != self._variant.fingerprint]
        if others:
            self.notes.append(f"Left out, because no witness proves them wrong: {listing(others, 10)}.")
        if not self.tests.failures:
            self.notes.append("No test fails on the original, so the students get none, and no patch had to pass one.")

    def _given(self, reference: Path) -> tuple[Patch, Variant]:
        candidates = read_candidates([reference], self._workspace.is_for_subject).candidates
        if len(candidates) != 1:
            raise PoracleError(f"--reference takes one patch, and {reference} holds {len(candidates)}.")
        variant = self._workspace.compile_reference(candidates[0])
        return apply_candidate(candidates[0], self._workspace.subject), variant

    def _known(self, unrefuted: Sequence[str]) -> tuple[Patch, Variant]:
        subject = self._workspace.subject
        if fix := known_fix(subject, self._workspace.toolchain.jdk):
            with suppress(InvalidPatch):
                return fix, self._workspace.compiler.compile(fix)
        if unrefuted:
            raise PoracleError(f"The harness leaves {listing(unrefuted, 5)}: name the correct one with --reference.")
        raise PoracleError(
            f"No correct patch is known for {subject.bug or subject.origin}: give one with --reference."
            " `poracle exercise list` shows the bugs that need none."
        )

    def distractors(self, needed: int, dice: random.Random) -> list[Distractor]:
        """The instructor's own if they are enough, else those and new ones."""
        if len(self.own) >= needed:
            return dice.sample(self.own, min(len(self.own), 3 * needed))
        if not self.tests.failures:
            raise PoracleError(
                "No test fails on the original, and wrong patches are made to pass one."
                " Name it with --test, or give enough of your own with --patches."
            )
        sieve, missing = Sieve(self._workspace, self.tests, self._variant, self._progress), needed - len(self.own)
        for far in (False, True):
            sieve.gather(propose(self.fix, "\n".join(self.tests.methods()), dice, far), missing)
        if (found := len(self.own) + len(sieve.found)) < needed:
            raise PoracleError(
                f"Only {counted(found, 'patch')} could be found that passed the failing test and had a witness,"
                f" and {needed} are needed. Give a smaller --count, a stronger --harness, or more with --patches."
            )
        return [dataclasses.replace(own, required=True) for own in self.own] + sieve.found[: 3 * missing]


def _key(title: str, seed: int, entries: Sequence[Entry], notes: Sequence[str]) -> Key:
    named = {f"patch-{number:02}.diff": entry for number, entry in enumerate(entries, 1)}
    answers = [
        Answer(
            patch=name,
            origin=verdicts.storable(entry.origin),
            witness=verdicts.witness_of(entry.finding) if entry.finding else None,
        )
        for name, entry in named.items()
    ]
    return Key(
        title=title,
        seed=seed,
        correct=next(answer.patch for answer in answers if answer.witness is None),
        answers=answers,
        patches_digest=patches_digest({name: entry.guise.diff for name, entry in named.items()}),
        notes=list(map(verdicts.storable, notes)),
    )
