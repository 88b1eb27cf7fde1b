"""`replay`: runs a report's witness again."""

from dataclasses import dataclass, replace
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.fuzzing.corpus import decode_input
from poracle_py.fuzzing.messages import Job
from poracle_py.fuzzing.supervisor import Supervisor
from poracle_py.patches import apply_candidate, candidate_from_diff
from poracle_py.pipeline.options import PathLike
from poracle_py.pipeline.verdicts import witness_of
from poracle_py.pipeline.workspace import open_workspace
from poracle_py.reports.model import Report, Witness


@dataclass(frozen=True)
class Replay:
    recorded: Witness
    witness: Witness | None
    """What the same input shows now. None if it is no longer a witness."""
    notes: tuple[str, ...]


def replay(
    report: Report | PathLike,
    patch_id: str,
    *,
    project: PathLike | None = None,
    harness: PathLike | None = None,
    java_home: PathLike | None = None,
) -> Replay:
    """Rebuild the patch from the report and try its witness. The options replace paths that have moved."""
    if not isinstance(report, Report):
        report = Report.load(Path(report))
    result, about = report.patch(patch_id), report.subject
    if result.witness is None or result.diff is None:
        raise PoracleError(f"{patch_id} has no witness: it is {result.verdict}. {result.reason}")
    # On another machine the catalogue and the JDK are elsewhere, and the defaults find them.
    harness = harness or _if_present(report.harness_file)
    java_home = java_home or _if_present(report.environment.java_home)
    with open_workspace(report.bug, project or about.project, about.base, harness, about.classpath, java_home) as place:
        if place.pool is None:
            raise PoracleError(f"The harness {report.harness_file} is gone; give its new path with --harness.")
        variant = place.compiler.compile(apply_candidate(candidate_from_diff(patch_id, result.diff), place.subject))
        reference = report.reference and place.compile_reference(candidate_from_diff("reference", report.reference))
        case = (result.witness.harness, decode_input(result.witness.encoded))
        job = Job(place.program, {0: variant.spec}, report.seed, None, None, (case,), search=False)
        results = Supervisor(place.pool, 1).run(replace(job, reference=reference.spec if reference else None))
        notes = list(results.troubles.values())
        notes += [tally.error for part in results.progress for tally in part.variants.values() if tally.error]
        if place.build.key != about.content_hash:
            notes.append("The subject, its libraries or the JDK are not exactly those of the report.")
    return Replay(result.witness, witness_of(results.findings[0]) if results.findings else None, tuple(notes))


def _if_present(path: str | None) -> str | None:
    return path if path and Path(path).exists() else None
