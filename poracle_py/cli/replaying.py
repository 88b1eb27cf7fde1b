"""The command that runs a witness again."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import reporting_errors
from poracle_py.errors import PoracleError


@app.command()
def replay(
    report: Annotated[Path, Argument(help="A report that validate --json wrote.")],
    patch_id: Annotated[str, Argument(help="The id of a rejected or suspect patch.")],
    junit: Annotated[
        Path | None, Option(metavar="DIR", help="Write the witness as a JUnit test below this root of test sources.")
    ] = None,
    reference: Annotated[Path | None, Option(help="A correct fix, on which that test must pass.")] = None,
    project: p.Project = None,
    harness: p.Harness = None,
    java_home: p.JavaHome = None,
) -> None:
    """Run a patch's witness again, or make it a test. Exit status: 0 it is still a witness, 1 it is not."""
    with reporting_errors():
        from poracle_py.reports.terminal import console, describe_witness, plain, print_notes

        out, places = console(), {"project": project, "harness": harness, "java_home": java_home}
        if junit is not None:
            from poracle_py.pipeline.exporting import export_junit

            test = export_junit(report, patch_id, junit, reference=reference, **places)
            print_notes(list(test.notes), out)
            out.print(plain(f"Wrote {test.file} (JUnit {test.junit}).", "bold"), soft_wrap=True)
            out.print(plain(f"It fails on {patch_id}: {test.failure}"), soft_wrap=True)
            passing = ", ".join(test.passes_on) or "nothing that was at hand; --reference tries it on a correct fix"
            out.print(plain(f"It was seen to pass on {passing}."), soft_wrap=True)
            return
        if reference is not None:
            raise PoracleError("--reference is for checking a test, so it needs --junit.")
        from poracle_py.pipeline import replaying

        result = replaying.replay(report, patch_id, **places)
        shown = result.witness or result.recorded
        print_notes(list(result.notes), out)
        outcome = "is reproduced" if result.witness else "is NOT reproduced. The report has"
        out.print(plain(f"The witness against {patch_id} ({shown.harness}, line {shown.line}) {outcome}:", "bold"))
        out.print(plain(describe_witness(shown, 10_000)), soft_wrap=True)
    raise Exit(0 if result.witness else 1)
