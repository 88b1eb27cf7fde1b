"""`batch`: validates the patches of many bugs."""

from collections.abc import Callable, Iterable

from poracle_py.errors import PoracleError
from poracle_py.pipeline import options
from poracle_py.pipeline.options import DEFAULT_SEED, DEFAULT_TEST_TIMEOUT, PathLike, Tests
from poracle_py.pipeline.tasks import plan_tasks, run_tasks
from poracle_py.reports.streams import BatchSummary, open_streams


def batch(
    patches: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    projects: PathLike | None = None,
    harnesses: PathLike | None = None,
    auto: bool = False,
    scheduler: str | None = None,
    java_home: PathLike | None = None,
    tests: str = Tests.FAILING,
    test_timeout: float | str = DEFAULT_TEST_TIMEOUT,
    budget: float | str | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> BatchSummary:
    """Validate each bug with one worker, `jobs` bugs at a time or on a Dask cluster, and write the results to `out`.

    A later call with the same `out` takes each finished bug from there. No run uses another's witnesses, so where and
    when a bug is run does not change its verdicts.
    """
    effort, folder = options.effort(budget, runs, seed, jobs), options.paths(out)[0]
    settings = effort.for_one_bug(auto) | {
        "java_home": options.path(java_home),
        "tests": Tests(tests),
        "test_timeout": options.duration("--test-timeout", test_timeout),
    }
    if auto and harnesses:
        raise PoracleError("Give --harnesses or --auto, not both.")
    options.require_apart("--out", folder, options.paths(patches))
    tasks, notes = plan_tasks(options.paths(patches), options.path(projects), options.path(harnesses), settings)
    with open_streams(folder, notes) as streams:
        progress(f"0 of {len(tasks)} bugs")
        for done, (task, result, _) in enumerate(run_tasks(tasks, folder / "reports", effort.jobs, scheduler), 1):
            streams.add(task.bug, [candidate.id for candidate in task.candidates], result)
            progress(f"{done} of {len(tasks)} bugs")
    return streams.summary
