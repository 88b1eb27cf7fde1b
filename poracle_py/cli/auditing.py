"""The command that tests the learned models."""

from pathlib import Path
from typing import Annotated

from typer import Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import live_progress, reporting_errors
from poracle_py.pipeline.options import DEFAULT_SEED

_TRANSFORMATIONS = "rename-variables, exchange-loops, swap-booleans, switch-to-if, permute-statements or add-comments"


@app.command()
def audit(
    patches: Annotated[list[Path] | None, Option(help="Audit the ranker on these patches. May be repeated.")] = None,
    bug: p.Bug = None,
    project: p.Project = None,
    projects: p.Projects = None,
    ranker: p.Ranker = None,
    outcomes: Annotated[
        list[Path] | None, Option(help="Audit the test oracle on these tests, as JSON lines. May be repeated.")
    ] = None,
    oracle: Annotated[
        Path | None, Option(help="A model from `poracle train oracle`. By default, the shipped one.")
    ] = None,
    sample: Annotated[int, Option(help="How many of the outcomes to draw.")] = 1000,
    transformation: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"Only {_TRANSFORMATIONS}. May be repeated.")
    ] = None,
    examples: Annotated[int, Option(help="Changed answers to show for each transformation.")] = 2,
    seed: Annotated[int, Option(help="Seeds the sample, the new names and the comments.")] = DEFAULT_SEED,
    java_home: p.JavaHome = None,
    json: p.Json = None,
) -> None:
    """Show how often rewrites that keep behaviour change a model's answer."""
    with reporting_errors():
        from poracle_py.pipeline import auditing
        from poracle_py.reports.audit import print_audit
        from poracle_py.reports.terminal import console

        with live_progress() as progress:
            result = auditing.audit(
                patches or (),
                bug=bug,
                project=project,
                projects=projects,
                ranker=ranker,
                outcomes=outcomes or (),
                oracle=oracle,
                sample=sample,
                transformations=transformation or (),
                examples=examples,
                seed=seed,
                java_home=java_home,
                json=json,
                progress=progress,
            )
        if json != "-":
            print_audit(result, console())
