"""The command that runs a witness again."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import reporting_errors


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
