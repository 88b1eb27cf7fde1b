"""Commands for the cache."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Typer

from poracle_py.cli.root import app
from poracle_py.cli.session import reporting_errors

if TYPE_CHECKING:
    from poracle_py.cache.upkeep import Removal

cache = Typer(rich_markup_mode=None)
app.add_typer(cache, name="cache")


@cache.callback(invoke_without_command=True)
def show_by_default(context: Context) -> None:
    """Show, clear or bound the cache of compiled subjects and witnesses."""
    if context.invoked_subcommand is None:
        show()


@cache.command()
def show() -> None:
    """Show what the cache holds."""
    with reporting_errors():
        from poracle_py.cache import cache_dir, upkeep
        from poracle_py.reports.terminal import console, plain, table

        entries, rows, out = upkeep.entries(), table("Kind", " Entries", " Size"), console()
        for kind in dict.fromkeys(entry.kind for entry in entries):
            sizes = [entry.size for entry in entries if entry.kind == kind]
            rows.add_row(plain(kind), f"{len(sizes):,}", _size(sum(sizes)))
        if entries:
            out.print(rows)
        total = _size(sum(entry.size for entry in entries))
        out.print(plain(f"{cache_dir()} holds {total}, and its bound is {_size(upkeep.limit())}."), soft_wrap=True)


@cache.command()
def clear() -> None:
    """Remove every entry that no run is using."""
    with reporting_errors():
        from poracle_py.cache import upkeep

        _print_removal(upkeep.clear())


@cache.command()
def limit(size: Annotated[str, Argument(help="Such as 500MB or 2GiB.")]) -> None:
    """Bound the cache from now on. The entries that were used longest ago go first."""
    with reporting_errors():
        from poracle_py.cache import upkeep

        removal = upkeep.set_limit(size)
        print(f"The bound is {_size(upkeep.limit())}.")
        _print_removal(removal)


def _print_removal(removal: Removal) -> None:
    print(f"Removed {_size(sum(entry.size for entry in removal.removed))}.")
    if removal.in_use:
        print(f"Kept {_size(sum(entry.size for entry in removal.in_use))} that a run in progress may need.")


def _size(size: int) -> str:
    from rich.filesize import decimal

    return decimal(size)
