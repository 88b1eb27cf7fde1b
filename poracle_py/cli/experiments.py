"""The commands that run many bugs."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import COULD_NOT_RUN, live_progress, reporting_errors
from poracle_py.pipeline.options import DEFAULT_SEED, Tests, output_file


@app.command()
def batch(
    patches: Annotated[list[Path], Option(help="A folder with a folder for each bug, or records that name their bug.")],
    out: Annotated[Path, Option(help="A folder for results.jsonl, results.csv and each bug's report.")],
    projects: p.Projects = None,
    harnesses: Annotated[Path | None, Option(help="Holds <bug>.py files, which come before the catalogue's.")] = None,
    auto: p.Auto = False,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")] = None,
    java_home: p.JavaHome = None,
    tests: p.TestSet = Tests.FAILING,
    test_timeout: p.TestTimeout = p.DEFAULT_TIMEOUT,
    budget: p.Budget = None,
    runs: p.Runs = None,
    seed: p.Seed = DEFAULT_SEED,
    jobs: p.BugsAtATime = None,
) -> None:
    """Validate the patches of many bugs. Run it again to resume. Exit status 2: some bug could not be run."""
    with reporting_errors():
        from poracle_py.pipeline import batching
        from poracle_py.reports.terminal import console, plain, print_notes
        from poracle_py.reports.wording import count

        with live_progress() as progress:
            summary = batching.batch(
                patches,
                out,
                projects=projects,
                harnesses=harnesses,
                auto=auto,
                scheduler=scheduler,
                java_home=java_home,
                tests=tests,
                test_timeout=test_timeout,
                budget=budget,
                runs=runs,
                seed=seed,
                jobs=jobs,
                progress=progress,
            )
        terminal = console()
        print_notes(list(summary.notes), terminal)
        for bug, error in summary.errors.items():
            terminal.print(plain(f"{bug or 'A patch'} could not be run: {error}", "red"))
        totals = ", ".join(f"{number:,} {verdict}" for verdict, number in summary.verdicts.most_common())
        terminal.print(plain(f"{count(summary.bugs, 'bug')}: {totals or 'no verdicts'}. The results are in {out}."))
    raise Exit(COULD_NOT_RUN if summary.errors else 0)


@app.command()
def evaluate(
    labels: Annotated[Path, Option(help="A CSV file with the columns bug, id and label (correct or incorrect).")],
    patches: Annotated[Path, Option(help="Holds a folder of patches for each bug.")],
    projects: p.Projects = None,
    out: Annotated[Path | None, Option(help="A folder for each bug's report. By default, in the cache.")] = None,
    plot: Annotated[Path | None, Option(help="A .png, .svg or .pdf file. By default, beside the reports.")] = None,
    java_home: p.JavaHome = None,
    budget: p.Budget = None,
    runs: p.Runs = None,
    seed: p.Seed = DEFAULT_SEED,
    jobs: p.BugsAtATime = None,
    expectations: p.Expectations = True,
    auto: p.Auto = False,
    json: p.Json = None,
) -> None:
    """Score the verdicts on labelled patches. Run it again to resume. Exit status 2: some bug could not be run."""
    with reporting_errors():
        from poracle_py.pipeline import evaluation
        from poracle_py.reports.evaluation import print_evaluation
        from poracle_py.reports.terminal import console

        output_file("--json", json)
        with live_progress() as progress:
            result = evaluation.evaluate(
                labels,
                patches,
                projects,
                out=out,
                plot=plot,
                java_home=java_home,
                budget=budget,
                runs=runs,
                seed=seed,
                jobs=jobs,
                expectations=expectations,
                auto=auto,
                progress=progress,
            )
        result.deliver(json)
        if json != "-":
            print_evaluation(result, console())
    raise Exit(COULD_NOT_RUN if any(bug.error for bug in result.bugs) else 0)
