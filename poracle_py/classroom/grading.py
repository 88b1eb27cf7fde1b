"""`exercise grade`: runs each submission under a warden, and holds what it rejected against the key."""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError
from rapidfuzz.fuzz import ratio

from poracle_py.classroom import confinement, running
from poracle_py.classroom.exercise import HARNESS, INSTRUCTOR, Handout, Key
from poracle_py.classroom.gradebook import TABLE, Grade, Gradebook
from poracle_py.classroom.submissions import Submission, find_submissions, read_submission
from poracle_py.classroom.warden import Order
from poracle_py.errors import PoracleError
from poracle_py.folders import own_files, write_folder
from poracle_py.patches.draft import listing
from poracle_py.pipeline import options
from poracle_py.pipeline.options import DEFAULT_SEED, PathLike
from poracle_py.reports.model import Model
from poracle_py.reports.terminal import plain
from poracle_py.subjects import find_jdk
from poracle_py.subjects.tree import scratch_folder

DEFAULT_TIMEOUT = 30.0
_GRACE_SECONDS = 30
_COPIED_FROM = 90
_BOOT = "import sys; sys.path.append(sys.argv[1]); from poracle_py.classroom.warden import main; main()"
_INHERITED = ("PATH", "HOME", "LANG", "LC_", "LD_LIBRARY_PATH", "PYTHON", "PORACLE_")
_UNCONFINED = (
    "This system has no Landlock, so submissions could read and change your files, the key among them."
    " Grade in a container or an account that holds nothing else."
)


class _Observation(Model):
    rejected: frozenset[int] = frozenset()
    compared: bool = False
    inputs: int = 0
    error: str | None = None


def grade_exercise(
    exercise: PathLike,
    submissions: PathLike,
    *,
    out: PathLike | None = None,
    one: bool = False,
    timeout: float | str = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    java_home: PathLike | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Gradebook:
    """Score a folder of submissions, or with `one` a folder that is a single submission. This runs students' code."""
    started, handout = time.monotonic(), Handout.open(exercise)
    key, instructor = handout.key(), handout.folder.parent / INSTRUCTOR
    limit, at_a_time = options.duration("--timeout", timeout), options.effort(None, None, DEFAULT_SEED, jobs).jobs
    (given,), folder = options.paths(submissions), options.path(out)
    private = [path.resolve() for path in (instructor, folder) if path]
    found, notes = _collect(given, one, handout, private)
    if folder:
        options.output_file("--out", folder / TABLE)
        own_files("--out", folder)
    jdk = find_jdk(options.path(java_home))
    progress("Compiling")
    with (
        running.workspace_for(handout.subject(), None, jdk) as workspace,
        scratch_folder() as desks,
    ):
        specs = {index: found.spec for index, found in enumerate(running.compile_diffs(workspace, handout.diffs()))}
        workspace.toolchain.stop()
        hidden = (*private, desks, *(submission.path for submission in found if not submission.path.is_symlink()))
        lifeline, alive = os.pipe()
        order = Order(Path(), workspace.build, specs, jdk, desks, hidden, limit, lifeline)
        model = (instructor / HARNESS).read_bytes() if (instructor / HARNESS).is_file() else b""
        threads, grades = ThreadPoolExecutor(at_a_time), []
        try:
            for grade in threads.map(lambda submission: _grade(submission, order, key, model), found):
                grades.append(grade)
                progress(f"Grading: {len(grades):,} of {len(found):,}")
        finally:
            os.close(alive)
            threads.shutdown(cancel_futures=True)
            os.close(lifeline)
    book = Gradebook(title=key.title, grades=grades, notes=notes, seconds=round(time.monotonic() - started, 1))
    if folder:
        write_folder("--out", folder, book.files())
    return book


def _collect(given: Path, one: bool, handout: Handout, private: Sequence[Path]) -> tuple[list[Submission], list[str]]:
    if not given.exists():
        raise PoracleError(f"The submissions {given} do not exist.")
    notes = [] if confinement.landlock_version() else [_UNCONFINED]
    if one or given.is_file():
        return [read_submission(given.resolve(), handout.sheet.patches)], notes
    found, others = find_submissions(given, handout.sheet.patches, [*private, handout.folder.resolve()])
    if others:
        notes.append(_printable(f"Passed over what is not a folder, a .py or a .zip file: {listing(others, 5)}."))
    if (given / HARNESS).is_file() and len(found) + len(others) > 1:
        notes.append(f"{HARNESS} was graded as one student's. If the whole folder is one student's, give --one.")
    uses = Counter(submission.name for submission in found)
    return [replace(each, name=each.path.name) if uses[each.name] > 1 else each for each in found], notes


def _grade(submission: Submission, order: Order, key: Key, model: bytes) -> Grade:
    started = time.monotonic()
    seen = _Observation(error=submission.problem) if submission.harness is None else _observe(submission, order)
    rejected = {answer.patch for index, answer in enumerate(key.answers) if index in seen.rejected}
    return Grade(
        student=_printable(submission.name),
        pick=submission.pick.patch,
        pick_correct=submission.pick.patch == key.correct,
        caught=len(rejected - {key.correct}),
        distractors=len(key.answers) - 1,
        correct_spared=None if seen.error else key.correct not in rejected,
        seconds=round(time.monotonic() - started, 1),
        notes=[_printable(note) for note in _notes(submission, seen, model, len(key.answers) - 1) if note],
    )


def _notes(submission: Submission, seen: _Observation, model: bytes, distractors: int) -> Iterator[str]:
    yield submission.pick.problem
    yield seen.error or ("" if seen.compared else "The harness compared nothing: its condition never held.")
    if seen.compared and seen.inputs < running.RUNS and len(seen.rejected) < distractors:
        yield f"Time ran out after {seen.inputs:,} of {running.RUNS:,} inputs, so a faster computer might catch more."
    if submission.harness and ratio(submission.harness.split(), model.split(), score_cutoff=_COPIED_FROM):
        yield "The harness is nearly the same as the instructor's."


def _observe(submission: Submission, order: Order) -> _Observation:
    assert submission.harness is not None
    with tempfile.TemporaryDirectory(dir=order.scratch, ignore_cleanup_errors=True) as name:
        desk = Path(name)
        (desk / "submission").mkdir()
        inherited = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
        try:
            for file, content in (submission.neighbours | {HARNESS: submission.harness}).items():
                (desk / "submission" / file).write_bytes(content)
            done = subprocess.run(
                [sys.executable, "-P", "-c", _BOOT, str(Path(__file__).parents[2])],
                input=pickle.dumps(replace(order, harness=desk / "submission" / HARNESS, scratch=desk)),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=desk,
                env=inherited | {"TMPDIR": name, "PORACLE_CACHE_DIR": str(desk / "cache")},
                pass_fds=[order.lifeline],
                start_new_session=True,
                timeout=order.timeout + _GRACE_SECONDS,
                check=False,
            )
            return _Observation.model_validate_json(done.stdout)
        except ValidationError, subprocess.TimeoutExpired:
            return _Observation(error="It ended the process that was running it.")
        except OSError as error:
            return _Observation(error=f"It could not be run: {error.strerror}.")


def _printable(text: str) -> str:
    return plain(text).plain.replace("\n", " ")
