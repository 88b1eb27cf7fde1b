"""The command that gives verdicts."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import INTERRUPTED, NOTHING_LEFT, live_progress, reporting_errors
from poracle_py.pipeline.options import DEFAULT_SEED, Tests


@app.command()
def validate(
    bug: p.Bug = None,
    patches: Annotated[list[Path] | None, Option(help="A patch file or a folder of them. May be repeated.")] = None,
    project: p.Project = None,
    base: p.Base = None,
    revision: Annotated[list[str] | None, Option(help="Compare this with --base, and not the working tree.")] = None,
    harness: p.Harness = None,
    auto: p.Auto = False,
    classpath: p.Classpath = None,
    java_home: p.JavaHome = None,
    tests: p.TestSet = Tests.FAILING,
    test: p.Test = None,
    test_timeout: p.TestTimeout = p.DEFAULT_TIMEOUT,
    budget: p.Budget = None,
    runs: p.Runs = None,
    seed: p.Seed = DEFAULT_SEED,
    jobs: p.Jobs = None,
    fresh: Annotated[bool, Option("--fresh", help="Ignore the witnesses and corpora of earlier runs.")] = False,
    expectations: p.Expectations = True,
    groups: Annotated[bool, Option(help="Whether a sixth of the budget groups the patches left by behaviour.")] = True,
    reference: Annotated[Path | None, Option(help="The real fix, to compare with in the original's place.")] = None,
    ranker: p.Ranker = None,
    json: p.Json = None,
    html: Annotated[Path | None, Option(help="Write the report as one self-contained web page.")] = None,
    keep: Annotated[Path | None, Option(help="A folder for the patches that are left, in rank order.")] = None,
) -> None:
    """Give each patch a verdict. Exit status: 0 some patch is left, 1 none is, 2 the run could not be made."""
    with reporting_errors():
        from poracle_py.pipeline import validation
        from poracle_py.pipeline.safekeeping import Interrupted

        try:
            with live_progress() as progress:
                report = validation.validate(
                    bug,
                    patches or (),
                    project=project,
                    base=base,
                    revisions=revision or (),
                    harness=harness,
                    classpath=classpath or (),
                    java_home=java_home,
                    tests=tests,
                    test=test or (),
                    test_timeout=test_timeout,
                    budget=budget,
                    runs=runs,
                    seed=seed,
                    jobs=jobs,
                    fresh=fresh,
                    expectations=expectations,
                    groups=groups,
                    reference=reference,
                    ranker=ranker,
                    json=json,
                    html=html,
                    auto=auto,
                    keep=keep,
                    progress=progress,
                )
        except Interrupted as interrupted:
            report = interrupted.report
        if json != "-":
            from poracle_py.reports.terminal import console, print_report

            print_report(report, console())
    raise Exit(INTERRUPTED if report.interrupted else 0 if report.left else NOTHING_LEFT)
