"""The command that drafts a harness."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import live_progress, reporting_errors


@app.command()
def draft(
    bug: p.Bug = None,
    project: p.Project = None,
    test: p.Test = None,
    patches: Annotated[list[Path] | None, Option(help="Patches, which show what code the harness must reach.")] = None,
    out: Annotated[
        str, Option(metavar="FILE|-", help="A new file for the harness; - is standard output.")
    ] = "harness.py",
    base: p.Base = None,
    classpath: p.Classpath = None,
    java_home: p.JavaHome = None,
) -> None:
    """Write a harness from the failing test, for you to review."""
    with reporting_errors():
        from poracle_py.pipeline import drafts
        from poracle_py.reports.terminal import console, plain, print_notes, table

        with live_progress() as progress:
            drafting = drafts.draft(
                bug,
                project=project,
                test=test or (),
                patches=patches or (),
                out=out,
                base=base,
                classpath=classpath or (),
                java_home=java_home,
                progress=progress,
            )
        terminal = console(stderr=out == "-")
        print_notes(list(drafting.notes), terminal)
        if out == "-":
            sys.stdout.buffer.write(drafting.source.encode())
            return
        rows = table("Harness", "Drafted as", " Inputs", "From")
        for harness in drafting.harnesses:
            rows.add_row(harness.name, harness.drafted, str(len(harness.inputs)), plain(harness.about))
        terminal.print(rows)
        terminal.print(plain(f"\nWrote {out}. Review each condition marked REVIEW, then pass it with --harness."))
