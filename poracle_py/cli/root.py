"""The command groups, to which the other modules of this folder add their commands."""

from typing import Annotated

from typer import Exit, Option, Typer

from poracle_py import __version__

app = Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
train = Typer(no_args_is_help=True, rich_markup_mode=None, help="Train a model on your own data.")


def bug_names(incomplete: str) -> list[str]:
    """For shell completion."""
    from poracle_py.subjects import catalogue_dir

    return sorted(file.stem for file in catalogue_dir().glob("*.py") if file.stem.startswith(incomplete))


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
