"""The commands that seed bugs, and that teach the seeder."""

from pathlib import Path
from typing import Annotated

from typer import Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app, train
from poracle_py.cli.session import live_progress, reporting_errors
from poracle_py.pipeline.options import DEFAULT_SEED, output_file
from poracle_py.pipeline.seeding_options import DEFAULT_COUNT, Operators


@app.command()
def seed(
    file: Annotated[list[Path], Option(help="A Java source: its path, or the end of it. May be repeated.")],
    out: Annotated[Path, Option(help="A folder for the diffs.")],
    project: p.Project = None,
    bug: p.Bug = None,
    base: Annotated[str | None, Option(metavar="REV", help="Use this git revision of the project.")] = None,
    count: Annotated[int, Option(help="How many bugs.")] = DEFAULT_COUNT,
    lines: Annotated[str | None, Option(help="Only on these lines, such as 10-40,55.")] = None,
    operators: Annotated[
        Operators, Option(case_sensitive=False, help="Patterns of real bugs, mutation operators, or both in turn.")
    ] = Operators.LEARNED,
    model: Annotated[Path | None, Option(help="From `poracle train seeder`. By default the one that ships.")] = None,
    classpath: p.Classpath = None,
    java_home: p.JavaHome = None,
    seed: Annotated[int, Option(help="Another seed gives other bugs.")] = DEFAULT_SEED,
    json: p.Json = None,
) -> None:
    """Seed realistic bugs into a file, each as a diff that compiles."""
    with reporting_errors():
        from poracle_py.pipeline.seeding import seed_project
        from poracle_py.reports.seeding import print_seeding
        from poracle_py.reports.terminal import console

        output_file("--json", json)
        with live_progress() as progress:
            seeding = seed_project(
                file,
                out,
                bug=bug,
                project=project,
                base=base,
                classpath=classpath or (),
                java_home=java_home,
                count=count,
                lines=lines,
                operators=operators,
                model=model,
                seed=seed,
                progress=progress,
            )
        seeding.deliver(json)
        if json != "-":
            print_seeding(seeding, console())


@train.command()
def seeder(
    out: Annotated[Path, Option(help="The model file, for `poracle seed --model`.")],
    history: Annotated[list[Path] | None, Option(help="A git repository to find fixes in. May be repeated.")] = None,
    fixes: Annotated[list[Path] | None, Option(help="Records of fixes, .jsonl or .jsonl.gz. May be repeated.")] = None,
    leave_out: Annotated[list[str] | None, Option(metavar="PROJECT", help="Skip this project's records.")] = None,
    shipped_patterns: Annotated[bool, Option(help="Whether to keep the patterns that ship, beside yours.")] = True,
    new_vectors: Annotated[
        bool, Option("--new-vectors", help="Train the vectors of names too, which takes thousands of fixes.")
    ] = False,
    seed: Annotated[int, Option(help="Seeds the training of vectors.")] = DEFAULT_SEED,
) -> None:
    """Learn bug patterns from a git history or from records of fixes."""
    with reporting_errors():
        from poracle_py.pipeline.seeding import train_seeder
        from poracle_py.reports.terminal import console, plain

        with live_progress() as progress:
            done = train_seeder(
                out,
                fixes=fixes or (),
                history=history or (),
                leave_out=leave_out or (),
                shipped_patterns=shipped_patterns,
                new_vectors=new_vectors,
                seed=seed,
                progress=progress,
            )
        learned = f"Fixes: {done.recorded:,} from records, {done.mined:,} from git. Patterns: {done.patterns:,}."
        console().print(plain(f"{learned} Wrote {done.file}."))
