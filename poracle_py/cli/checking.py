"""The command that shows a harness's health."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import live_progress, reporting_errors
from poracle_py.pipeline.options import DEFAULT_SEED, output_file
from poracle_py.pipeline.seeding_options import DEFAULT_STRENGTH_COUNT


@app.command()
def check(
    bug: p.Bug = None,
    project: p.Project = None,
    base: p.Base = None,
    harness: p.Harness = None,
    classpath: p.Classpath = None,
    java_home: p.JavaHome = None,
    test: p.Test = None,
    budget: p.Budget = None,
    runs: p.Runs = None,
    seed: p.Seed = DEFAULT_SEED,
    reference: Annotated[Path | None, Option(help="The real fix, which the harness must not reject.")] = None,
    strength: Annotated[bool, Option("--strength", help="Seed bugs, and show those that the harness misses.")] = False,
    count: Annotated[int, Option(help="How many bugs --strength seeds.")] = DEFAULT_STRENGTH_COUNT,
    all_lines: Annotated[bool, Option("--all-lines", help="Show every missed line and bug.")] = False,
    json: p.Json = None,
) -> None:
    """Show a harness's health. Exit status: 0 it is healthy, 1 it has a problem."""
    with reporting_errors():
        from poracle_py.pipeline import checking
        from poracle_py.reports.health import print_health
        from poracle_py.reports.terminal import console

        output_file("--json", json)
        with live_progress() as progress:
            health = checking.check(
                bug,
                project=project,
                base=base,
                harness=harness,
                classpath=classpath or (),
                java_home=java_home,
                test=test or (),
                budget=budget,
                runs=runs,
                seed=seed,
                reference=reference,
                strength=strength,
                count=count,
                progress=progress,
            )
        health.deliver(json)
        if json != "-":
            print_health(health, console(), all_lines)
    raise Exit(1 if health.problems else 0)
