"""`validate`: from candidate patches to a report."""

import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from poracle_py.errors import PoracleError
from poracle_py.folders import own_files
from poracle_py.patches import Reading, candidate_from_diff, read_candidates
from poracle_py.pipeline import options
from poracle_py.pipeline.options import DEFAULT_SEED, DEFAULT_TEST_TIMEOUT, PathLike, Tests
from poracle_py.pipeline.safekeeping import Interrupted, Safekeeping
from poracle_py.pipeline.workspace import Workspace, open_workspace
from poracle_py.subjects import revision_diffs

if TYPE_CHECKING:
    from poracle_py.reports.model import Report


def validate(
    bug: str | None = None,
    patches: PathLike | Iterable[PathLike] | Reading = (),
    *,
    project: PathLike | None = None,
    base: str | None = None,
    revisions: Sequence[str] = (),
    harness: PathLike | None = None,
    auto: bool = False,
    classpath: PathLike | Iterable[PathLike] = (),
    java_home: PathLike | None = None,
    tests: str = Tests.FAILING,
    test: str | Sequence[str] = (),
    test_timeout: float | str = DEFAULT_TEST_TIMEOUT,
    budget: float | str | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    fresh: bool = False,
    expectations: bool = True,
    groups: bool = True,
    reference: PathLike | None = None,
    ranker: PathLike | None = None,
    json: PathLike | None = None,
    html: PathLike | None = None,
    keep: PathLike | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Report:
    """Give each patch a verdict. The options are those of `poracle validate`; no JVM starts in this process.

    `progress` receives a line of text now and then. Raises `PoracleError` if the run cannot be made.
    """
    started = time.monotonic()
    effort = options.effort(budget, runs, seed, jobs)
    patch_paths = [] if isinstance(patches, Reading) else options.paths(patches)
    safe = Safekeeping(json)
    page = options.output_file("--html", options.path(html))
    keep_folder = options.path(keep)
    named = [test] if isinstance(test, str) else list(test)
    testing = (Tests(tests), named, options.duration("--test-timeout", test_timeout))
    if not (patch_paths or isinstance(patches, Reading) or base):
        raise PoracleError("There are no patches: give --patches, or --base for a git revision.")
    if auto and harness:
        raise PoracleError("Give --harness or --auto, not both.")
    if revisions and base is None:
        raise PoracleError("--revision needs --base, the revision that has the bug.")
    progress("Loading the subject")
    project = project or (Path() if base else None)
    with safe, open_workspace(bug, project, base, harness, classpath, java_home, catalogue=not auto) as workspace:
        # These imports take as long as the JVMs do to start, so they come second.
        from poracle_py.pipeline.campaign import Campaign
        from poracle_py.reports import keeping

        if keep_folder:
            options.require_apart("--keep", keep_folder, patch_paths)
            options.output_file("--keep", keep_folder / "patch")
            own_files("--keep", keep_folder)
        if ranker is not None:
            from poracle_py.pipeline.ranking import preload

            preload(ranker)
        reading = patches if isinstance(patches, Reading) else _read(workspace, patch_paths, revisions)
        campaign = Campaign(workspace, reading, effort, started, progress)
        safe.watch(campaign)
        try:
            campaign.compile(reference)
            campaign.test(*testing)
            campaign.fuzz(fresh, expectations, groups)
        except KeyboardInterrupt:
            if not campaign.has_results:
                raise
            campaign.interrupted = True
        report = campaign.report()
        if report.left and not campaign.interrupted:
            from poracle_py.pipeline.ranking import preload, rank_report

            report = rank_report(report, workspace.subject, preload(ranker))
        safe.deliver(report)
        if page:
            from poracle_py.reports.html import write_html

            write_html(report, page)
        if campaign.interrupted:
            raise Interrupted(report)
        if keep_folder:
            keeping.keep(keep_folder, campaign.exports(report))
    return report


def _read(workspace: Workspace, patch_paths: Sequence[Path], revisions: Sequence[str]) -> Reading:
    reading = read_candidates(patch_paths, workspace.is_for_subject) if patch_paths else Reading((), ())
    if workspace.project is None or workspace.base is None or (patch_paths and not revisions):
        return reading
    candidates = (
        candidate_from_diff(
            name, diff.encode(errors="surrogateescape").decode(workspace.subject.encoding, "surrogateescape")
        )
        for name, diff in revision_diffs(workspace.project, workspace.base, revisions)
    )
    return Reading((*reading.candidates, *candidates), reading.notes)
