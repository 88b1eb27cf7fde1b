"""The commands. Each imports what it needs when it runs, so that the others start fast."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from poracle_py import __version__
from poracle_py.cli import experiments
from poracle_py.cli import parameters as p
from poracle_py.cli.session import COULD_NOT_RUN, INTERRUPTED, NOTHING_LEFT, live_progress, reporting_errors
from poracle_py.pipeline.options import DEFAULT_SEED, Tests, output_file

app = Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"poracle {__version__}")
        raise Exit


@app.callback()
def poracle(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find the Java patches that pass the tests and are still wrong."""


@app.command()
def validate(
    bug: p.Bug = None,
    patches: Annotated[list[Path] | None, Option(help="A patch file or a folder of them. May be repeated.")] = None,
    project: p.Project = None,
    base: p.Base = None,
    revision: Annotated[list[str] | None, Option(help="Compare this with --base, and not the working tree.")] = None,
    harness: p.Harness = None,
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
    reference: Annotated[Path | None, Option(help="The real fix, to compare with in the original's place.")] = None,
    json: p.Json = None,
    keep: Annotated[Path | None, Option(help="A folder for the patches that are left, in rank order.")] = None,
) -> None:
    """Give each patch a verdict. Exit status: 0 some patch is left, 1 none is, 2 the run could not be made."""
    with reporting_errors():
        from poracle_py.pipeline import validation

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
                    reference=reference,
                    json=json,
                    keep=keep,
                    progress=progress,
                )
        except validation.Interrupted as interrupted:
            report = interrupted.report
        if json != "-":
            from poracle_py.reports.terminal import console, print_report

            print_report(report, console())
    raise Exit(INTERRUPTED if report.interrupted else 0 if report.left else NOTHING_LEFT)


@app.command()
def replay(
    report: Annotated[Path, Argument(help="A report that validate --json wrote.")],
    patch_id: Annotated[str, Argument(help="The id of a rejected patch.")],
    project: p.Project = None,
    harness: p.Harness = None,
    java_home: p.JavaHome = None,
) -> None:
    """Run a patch's witness again. Exit status: 0 it is still a witness, 1 it is not."""
    with reporting_errors():
        from poracle_py.pipeline import replaying
        from poracle_py.reports.terminal import console, describe_witness, plain, print_notes

        result = replaying.replay(report, patch_id, project=project, harness=harness, java_home=java_home)
        out, shown = console(), result.witness or result.recorded
        print_notes(list(result.notes), out)
        outcome = "is reproduced" if result.witness else "is NOT reproduced. The report has"
        out.print(plain(f"The witness against {patch_id} ({shown.harness}, line {shown.line}) {outcome}:", "bold"))
        out.print(plain(describe_witness(shown, 10_000)), soft_wrap=True)
    raise Exit(0 if result.witness else 1)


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
    all_lines: Annotated[bool, Option("--all-lines", help="Show every missed line.")] = False,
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
                progress=progress,
            )
        health.deliver(json)
        if json != "-":
            print_health(health, console(), all_lines)
    raise Exit(1 if health.problems else 0)


app.command()(experiments.batch)
app.command()(experiments.evaluate)


@app.command()
def bugs() -> None:
    """List the bugs that have a harness in the catalogue, and what stands in for each without Defects4J."""
    with reporting_errors():
        from poracle_py.pipeline.catalogue import catalogue
        from poracle_py.reports.terminal import console, plain, table

        rows = table("Bug", "Stand-in", "What is wrong")
        for entry in catalogue():
            stand_in = entry.stand_in.partition(":")[2] or entry.stand_in if entry.stand_in else "-"
            rows.add_row(entry.bug, plain(stand_in), plain(entry.summary))
        console().print(rows)


@app.command()
def doctor(java_home: p.JavaHome = None) -> None:
    """Check the JDK, atheris, Maven and Defects4J, and say how to mend what is missing."""
    with reporting_errors():
        from poracle_py.pipeline.doctor import diagnose
        from poracle_py.reports.terminal import console, plain, table

        rows, found = table("Part", "State", "Detail"), diagnose(java_home)
        for part in found:
            state = ("ok", "green") if part.ok else ("missing", "red") if part.required else ("optional", "yellow")
            rows.add_row(part.name, plain(*state), plain(part.detail))
        console().print(rows)
    raise Exit(0 if all(part.ok or not part.required for part in found) else COULD_NOT_RUN)


def main() -> None:
    app(prog_name="poracle")
