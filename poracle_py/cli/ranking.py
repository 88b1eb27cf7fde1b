"""Commands that rank patches."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app, train
from poracle_py.cli.session import NOTHING_LEFT, live_progress, reporting_errors
from poracle_py.pipeline.options import DEFAULT_SEED, output_file


@app.command()
def rank(
    patches: Annotated[list[Path], Option(help="A patch file or a folder of them. May be repeated.")],
    project: p.Project = None,
    bug: Annotated[str | None, Option(help="Take only this bug's patches, where they name theirs.")] = None,
    test: p.Test = None,
    ranker: Annotated[Path | None, Option(help="Weights from `poracle train ranker`.")] = None,
    java_home: p.JavaHome = None,
    json: p.Json = None,
    html: Annotated[Path | None, Option(help="Write the report as one HTML page.")] = None,
) -> None:
    """Order patches by how likely each is correct, without running them. Exit status 1: none could be read."""
    with reporting_errors():
        from poracle_py.pipeline import ranking

        report = ranking.rank(
            patches, project=project, bug=bug, test=test or (), ranker=ranker, java_home=java_home, json=json, html=html
        )
        if json != "-":
            from poracle_py.reports.terminal import console, print_report

            print_report(report, console())
    raise Exit(0 if report.left else NOTHING_LEFT)


@train.command("ranker")
def train_ranker(
    out: Annotated[Path, Option(help="The file for the weights, which --ranker then takes.")],
    records: Annotated[list[Path] | None, Option(help="JSON lines with bug, diff and label. May be repeated.")] = None,
    labels: Annotated[Path | None, Option(help="A CSV file with the columns bug, id and label.")] = None,
    patches: Annotated[list[Path] | None, Option(help="Holds a folder of the labelled patches for each bug.")] = None,
    reports: Annotated[list[Path] | None, Option(help="A report on the labelled patches, or a folder of them.")] = None,
    fixes: Annotated[list[Path] | None, Option(help="JSON lines of real fixes, with project and diff.")] = None,
    extend: Annotated[bool, Option("--extend", help="Start from the shipped ranker. Best with few labels.")] = False,
    evaluate: Annotated[bool, Option("--evaluate", help="Also cross-validate by bug.")] = False,
    seed: Annotated[int, Option(help="Seeds the folds and the trees.")] = DEFAULT_SEED,
    json: p.Json = None,
) -> None:
    """Learn to rank from labelled patches, and from reports on them."""
    with reporting_errors():
        from poracle_py.pipeline import ranker_training
        from poracle_py.reports.terminal import console
        from poracle_py.reports.training import print_training

        output_file("--json", json)
        with live_progress() as progress:
            result = ranker_training.train_ranker(
                out,
                records or (),
                labels=labels,
                patches=patches or (),
                reports=reports or (),
                fixes=fixes or (),
                extend=extend,
                evaluate=evaluate,
                seed=seed,
                progress=progress,
            )
        result.deliver(json)
        if json != "-":
            print_training(result, console())
