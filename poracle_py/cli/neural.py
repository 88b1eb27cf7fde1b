"""Commands of the neural models."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TextIO

from typer import Exit, Option

from poracle_py.cli.parameters import DEFAULT_TIMEOUT, Base, Bug, Classpath, JavaHome, Json, Project, Test, TestTimeout
from poracle_py.cli.root import app, train
from poracle_py.cli.session import NOTHING_LEFT, live_progress, reporting_errors
from poracle_py.pipeline.options import output_file

Out = Annotated[Path, Option(help="The folder to write the model to.")]
Minutes = Annotated[float, Option(help="How long to train, in minutes of computing.")]
TrainingSeed = Annotated[int, Option(help="Seeds the first weights and the order of the data.")]
ModelFolder = Annotated[Path | None, Option(help="A model from `poracle train`. By default, the one that ships.")]


def _tell(line: str) -> None:
    """Training takes long and often runs unattended, so its progress goes to a log as well as to a terminal."""
    _show([line], sys.stderr)


def _show(lines: Iterable[str], stream: TextIO | None = None) -> None:
    from poracle_py.reports.terminal import plain

    for line in lines:
        print(plain(line), file=stream, flush=True)


@app.command()
def suggest(
    out: Annotated[Path, Option(help="The folder to write the patches to.")],
    bug: Bug = None,
    project: Project = None,
    base: Base = None,
    classpath: Classpath = None,
    java_home: JavaHome = None,
    test: Test = None,
    method: Annotated[
        list[str] | None, Option(metavar="CLASS::METHOD", help="Look only here for the bug. May be repeated.")
    ] = None,
    test_timeout: TestTimeout = DEFAULT_TIMEOUT,
    count: Annotated[int, Option(help="The most patches to write.")] = 20,
    tries: Annotated[int, Option(help="The most candidates to compile and test.")] = 300,
    model: ModelFolder = None,
    json: Json = None,
) -> None:
    """Write the repair model's candidate patches for a bug, for `poracle validate` to judge."""
    with reporting_errors():
        from poracle_py.pipeline import suggesting

        output_file("--json", json)
        with live_progress() as progress:
            result = suggesting.suggest(
                bug,
                out=out,
                project=project,
                base=base,
                classpath=classpath or (),
                java_home=java_home,
                test=test or (),
                method=method or (),
                test_timeout=test_timeout,
                count=count,
                tries=tries,
                model=model,
                progress=progress,
            )
        result.deliver(json)
        if json != "-":
            _show(result.lines())
    raise Exit(0 if result.patches else NOTHING_LEFT)


@app.command()
def predict(
    test: Annotated[Path, Option(help="A test without assertions: Java statements, or one test method.")],
    method: Annotated[Path, Option(help="The method that it calls, alone or in its class.")],
    model: ModelFolder = None,
    json: Json = None,
) -> None:
    """Predict whether a test passes on a method, without running it."""
    with reporting_errors():
        from poracle_py.learning.oracle import model as oracle

        output_file("--json", json)
        result = oracle.predict(test, method, model=model)
        result.deliver(json)
        if json != "-":
            _show(result.lines())


@train.command()
def oracle(
    out: Out,
    outcomes: Annotated[list[Path] | None, Option(help="Labelled tests, as JSON lines. May be repeated.")] = None,
    project: Annotated[
        list[Path] | None, Option(help="A project whose tests to run against seeded bugs. May be repeated.")
    ] = None,
    classpath: Classpath = None,
    java_home: JavaHome = None,
    bugs: Annotated[int, Option(help="The most bugs to seed in each project.")] = 500,
    labels: Annotated[Path | None, Option(help="A new file to keep those runs in, for --outcomes.")] = None,
    folds: Annotated[int, Option(help="Also measure it on unseen projects, with this many further models.")] = 0,
    minutes: Minutes = 3,
    seed: TrainingSeed = 1,
    json: Json = None,
) -> None:
    """Train the test oracle, which `poracle predict` uses."""
    with reporting_errors():
        from poracle_py.pipeline.oracle_training import train_oracle

        output_file("--json", json)
        result = train_oracle(
            out,
            outcomes=outcomes or (),
            project=project or (),
            classpath=classpath or (),
            java_home=java_home,
            bugs=bugs,
            labels=labels,
            folds=folds,
            minutes=minutes,
            seed=seed,
            progress=_tell,
        )
        result.deliver(json)
        if json != "-":
            _show(result.lines())


@train.command()
def repair(
    out: Out,
    pairs: Annotated[
        list[Path] | None, Option(help="Abstracted buggy methods, in a file beside its `fixed` twin. May be repeated.")
    ] = None,
    reviews: Annotated[list[Path] | None, Option(help="As --pairs, for changes that are no bug fixes.")] = None,
    fixes: Annotated[list[Path] | None, Option(help="Real fixes, as JSON lines. May be repeated.")] = None,
    history: Annotated[list[Path] | None, Option(help="A git repository to mine for fixes. May be repeated.")] = None,
    without: Annotated[list[str] | None, Option(help="A project whose fixes to leave out. May be repeated.")] = None,
    test: Annotated[list[Path] | None, Option(help="As --pairs, but kept out of training and scored after it.")] = None,
    form: Annotated[str, Option(metavar="tokens|basic|strict|loose", help="What the model writes.")] = "loose",
    minutes: Minutes = 30,
    start_from: Annotated[Path | None, Option(help="Go on from a model that this command wrote.")] = None,
    seed: TrainingSeed = 1,
    json: Json = None,
) -> None:
    """Train the repair model, which `poracle suggest` uses."""
    with reporting_errors():
        from poracle_py.pipeline.repair_training import train_repair

        output_file("--json", json)
        result = train_repair(
            out,
            pairs=pairs or (),
            reviews=reviews or (),
            fixes=fixes or (),
            history=history or (),
            without=without or (),
            test=test or (),
            form=form,
            minutes=minutes,
            start_from=start_from,
            seed=seed,
            progress=_tell,
        )
        result.deliver(json)
        if json != "-":
            _show(result.lines())
