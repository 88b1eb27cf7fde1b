"""Commands for exercises."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import NOTHING_LEFT, live_progress, reporting_errors
from poracle_py.pipeline.options import output_file

exercise = Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Make, try and grade find-the-correct-patch exercises."
)
app.add_typer(exercise, name="exercise")


@exercise.command("list")
def list_() -> None:
    """List the bugs for which an exercise needs no other option, and no Defects4J."""
    with reporting_errors():
        from poracle_py.classroom.display import print_lessons
        from poracle_py.classroom.lessons import list_exercises
        from poracle_py.reports.terminal import console

        print_lessons(list_exercises(), console())


@exercise.command()
def new(
    out: Annotated[Path, Option(help="A folder for student/ and instructor/.")],
    bug: Annotated[
        str | None, Option(help="See `poracle exercise list`. With Defects4J, any of `poracle bugs`.")
    ] = None,
    count: Annotated[int | None, Option(help="Patches in all. By default 10, or fewer if --patches has fewer.")] = None,
    seed: Annotated[int | None, Option(help="Each seed gives another exercise. By default, a random one.")] = None,
    project: p.Project = None,
    patches: Annotated[list[Path] | None, Option(help="Your own patches, right and wrong. May be repeated.")] = None,
    reference: Annotated[Path | None, Option(help="The correct patch, if none is known for the bug.")] = None,
    harness: p.Harness = None,
    description: Annotated[str | None, Option(help="What students are told about the bug.")] = None,
    test: p.Test = None,
    verbatim: Annotated[bool, Option("--verbatim", help="Reformat the patches, but do not rephrase them.")] = False,
    replace: Annotated[bool, Option("--replace", help="Write over another exercise in --out.")] = False,
    classpath: p.Classpath = None,
    java_home: p.JavaHome = None,
) -> None:
    """Make an exercise: one correct patch among wrong ones that pass the failing test."""
    with reporting_errors():
        from poracle_py.classroom.display import print_exercise
        from poracle_py.classroom.making import new_exercise
        from poracle_py.reports.terminal import console

        with live_progress() as progress:
            key = new_exercise(
                bug,
                out=out,
                count=count,
                seed=seed,
                project=project,
                patches=patches or (),
                reference=reference,
                harness=harness,
                description=description,
                test=test or (),
                verbatim=verbatim,
                replace=replace,
                classpath=classpath or (),
                java_home=java_home,
                progress=progress,
            )
        print_exercise(key, out, console())


@exercise.command("try")
def try_(
    folder: Annotated[Path, Argument(metavar="[EXERCISE]", help="The folder that you were given.")] = Path(),
    harness: Annotated[Path | None, Option(help="By default, harness.py in that folder.")] = None,
    java_home: p.JavaHome = None,
    json: p.Json = None,
) -> None:
    """Show which patches your harness leaves. Exit status: 0 some patch is left, 1 none is, 2 it could not be run."""
    with reporting_errors():
        from poracle_py.classroom.display import print_trial
        from poracle_py.classroom.trying import try_exercise
        from poracle_py.reports.terminal import console

        output_file("--json", json)
        with live_progress() as progress:
            trial = try_exercise(folder, harness=harness, java_home=java_home, progress=progress)
        trial.deliver(json)
        if json != "-":
            print_trial(trial, console())
    raise Exit(0 if trial.left else NOTHING_LEFT)


@exercise.command()
def grade(
    folder: Annotated[Path, Argument(metavar="EXERCISE", help="The folder with student/ and instructor/.")],
    submissions: Annotated[Path, Argument(help="Holds a folder, a .py or a .zip file for each student.")],
    out: Annotated[Path, Option(help="A folder for grades.csv and Gradescope's results.json files.")] = Path("grades"),
    one: Annotated[bool, Option("--one", help="SUBMISSIONS is one student's folder, as on Gradescope.")] = False,
    timeout: Annotated[str, Option(help="How long one submission may take.")] = "30s",
    jobs: Annotated[int | None, Option(help="Submissions at a time. By default one for each core, up to 4.")] = None,
    java_home: p.JavaHome = None,
    json: p.Json = None,
) -> None:
    """Score submissions. This runs the students' code on this computer: use a container for code that you distrust."""
    with reporting_errors():
        from poracle_py.classroom.display import print_gradebook
        from poracle_py.classroom.grading import grade_exercise
        from poracle_py.reports.terminal import console

        output_file("--json", json)
        with live_progress() as progress:
            book = grade_exercise(
                folder,
                submissions,
                out=out,
                one=one,
                timeout=timeout,
                jobs=jobs,
                java_home=java_home,
                progress=progress,
            )
        book.deliver(json)
        if json != "-":
            print_gradebook(book, out, console())
