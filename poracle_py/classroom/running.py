"""Runs a harness on an exercise's patches, in the same way for the instructor, the student and the grader."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from poracle_py.cache import in_use
from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.fuzzing.engines import chosen_engine
from poracle_py.fuzzing.messages import Job
from poracle_py.fuzzing.process import WorkerPool
from poracle_py.fuzzing.supervisor import Results, Supervisor
from poracle_py.jvm.bridge import VersionSpec
from poracle_py.jvm.building import Build
from poracle_py.jvm.toolchain import Toolchain
from poracle_py.jvm.variants import Variant
from poracle_py.patches import apply_candidate, candidate_from_diff
from poracle_py.pipeline.options import DEFAULT_SEED
from poracle_py.pipeline.workspace import Workspace
from poracle_py.subjects import Jdk, Subject
from poracle_py.subjects.tree import scratch_folder

RUNS = 3000
"""A number of inputs, and not a time, so that a student sees the verdicts that the grader will."""
SECONDS = 8.0
"""Ends the search of a harness that is too slow for that many."""


@contextmanager
def workspace_for(subject: Subject, harness: Path | None, jdk: Jdk, build: Build | None = None) -> Iterator[Workspace]:
    """`build` is the subject's, if another process has compiled it."""
    with ExitStack() as stack:
        stack.enter_context(in_use())
        scratch = stack.enter_context(scratch_folder())
        toolchain = stack.enter_context(Toolchain(jdk, scratch))
        pool = stack.enter_context(WorkerPool(harness, jdk, scratch, chosen_engine())) if harness else None
        workspace = Workspace(subject, toolchain, pool, None, None, [])
        if build is not None:
            workspace.build = build
        yield workspace


def compile_diffs(workspace: Workspace, diffs: Mapping[str, bytes]) -> list[Variant]:
    subject, variants = workspace.subject, []
    for name, diff in diffs.items():
        candidate = candidate_from_diff(name, diff.decode(subject.encoding, "surrogateescape"))
        try:
            variants.append(workspace.compiler.compile(apply_candidate(candidate, subject)))
        except InvalidPatch as error:
            raise PoracleError(
                f"{name} no longer fits the exercise's project; undo any edit to them. {error}"
            ) from None
    return variants


def search(
    workspace: Workspace,
    variants: Mapping[int, VersionSpec],
    runs: int,
    seconds: float | None = None,
    seed: int = DEFAULT_SEED,
) -> Results:
    """It neither reads nor adds to the witnesses of earlier runs."""
    assert workspace.pool is not None
    hint = workspace.build.explain_missing_classes()
    job = Job(workspace.program, variants, seed, seconds, runs)
    return Supervisor(workspace.pool, 1, about_missing_classes=hint).run(job)
