"""Commands that describe this installation."""

from typer import Exit

from poracle_py.cli import parameters as p
from poracle_py.cli.root import app
from poracle_py.cli.session import COULD_NOT_RUN, reporting_errors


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
    """Check the JDK, atheris, Maven, Defects4J and the extras, and say how to mend what is missing."""
    with reporting_errors():
        from poracle_py.pipeline.doctor import diagnose
        from poracle_py.reports.terminal import console, plain, table

        rows, found = table("Part", "State", "Detail"), diagnose(java_home)
        for part in found:
            state = ("ok", "green") if part.ok else ("missing", "red") if part.required else ("optional", "yellow")
            rows.add_row(part.name, plain(*state), plain(part.detail))
        console().print(rows)
    raise Exit(0 if all(part.ok or not part.required for part in found) else COULD_NOT_RUN)
