"""`replay`: runs a report's witness again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.fuzzing.corpus import decode_input
from poracle_py.fuzzing.messages import Case, Job
from poracle_py.fuzzing.process import WorkerPool
from poracle_py.fuzzing.supervisor import Supervisor
from poracle_py.jvm.variants import Variant
from poracle_py.patches import apply_candidate, candidate_from_diff
from poracle_py.pipeline.options import PathLike
from poracle_py.pipeline.verdicts import witness_of
from poracle_py.pipeline.workspace import Workspace, open_workspace
from poracle_py.reports.model import Report, Witness
from poracle_py.subjects.tree import scratch_folder


@dataclass(frozen=True)
class Replay:
    recorded: Witness
    witness: Witness | None
    """What the same input shows now. None if it is no longer a witness."""
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    """Everything that a witness was found with, built again."""

    report: Report
    witness: Witness
    place: Workspace
    pool: WorkerPool
    variant: Variant
    reference: Variant | None

    @property
    def case(self) -> Case:
        return self.witness.harness, decode_input(self.witness.encoded)

    @property
    def notes(self) -> list[str]:
        is_same = self.place.build.key == self.report.subject.content_hash
        return [] if is_same else ["The subject, its libraries or the JDK are not exactly those of the report."]


def replay(
    report: Report | PathLike,
    patch_id: str,
    *,
    project: PathLike | None = None,
    harness: PathLike | None = None,
    java_home: PathLike | None = None,
) -> Replay:
    """Rebuild the patch from the report and try its witness. The options replace paths that have moved."""
    with reopen(report, patch_id, project, harness, java_home) as scene:
        place, spec = scene.place, scene.reference.spec if scene.reference else None
        job = Job(place.program, {0: scene.variant.spec}, scene.report.seed, None, None, (scene.case,), search=False)
        results = Supervisor(scene.pool, 1).run(replace(job, reference=spec))
        notes = list(results.troubles.values())
        notes += [tally.error for part in results.progress for tally in part.variants.values() if tally.error]
    return Replay(scene.witness, witness_of(results.findings[0]) if results.findings else None, (*notes, *scene.notes))


@contextmanager
def reopen(
    report: Report | PathLike,
    patch_id: str,
    project: PathLike | None,
    harness: PathLike | None,
    java_home: PathLike | None,
) -> Iterator[Scene]:
    if not isinstance(report, Report):
        report = Report.load(Path(report).expanduser())
    result, about = report.patch(patch_id), report.subject
    if result.witness is None or result.diff is None:
        raise PoracleError(f"{patch_id} has no witness: it is {result.verdict}. {result.reason}")
    # On another machine the catalogue and the JDK are elsewhere, and the defaults find them.
    harness = harness or _if_present(report.harness_file)
    java_home = java_home or _if_present(report.environment.java_home)
    with ExitStack() as stack:
        if harness is None and report.harness_source is not None:
            harness = stack.enter_context(scratch_folder()) / "drafted.py"
            harness.write_text(report.harness_source, "utf-8")
        subject = (report.bug, project or about.project, about.base)
        place = stack.enter_context(open_workspace(*subject, harness, about.classpath, java_home))
        if place.pool is None:
            raise PoracleError(f"The harness {report.harness_file} is gone; give its new path with --harness.")
        variant = compile_diff(place, patch_id, result.diff)
        fix = place.compile_reference(candidate_from_diff("reference", report.reference)) if report.reference else None
        yield Scene(report, result.witness, place, place.pool, variant, fix)


def compile_diff(place: Workspace, patch_id: str, diff: str) -> Variant:
    return place.compiler.compile(apply_candidate(candidate_from_diff(patch_id, diff), place.subject))


def _if_present(path: str | None) -> str | None:
    return path if path and Path(path).exists() else None
