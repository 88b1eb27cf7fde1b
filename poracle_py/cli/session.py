"""What surrounds every command: progress on a terminal, and errors as one sentence and an exit status."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from typer import Exit

from poracle_py.errors import PoracleError

NOTHING_LEFT = 1
COULD_NOT_RUN = 2
INTERRUPTED = 130


@contextmanager
def reporting_errors() -> Iterator[None]:
    # Being terminated should clean up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except Exit:
        raise
    except KeyboardInterrupt:
        raise Exit(INTERRUPTED) from None
    except (PoracleError, OSError) as error:
        from poracle_py.reports.terminal import plain

        print(f"poracle: {plain(error)}", file=sys.stderr)
        raise Exit(COULD_NOT_RUN) from None
    except Exception:
        import traceback

        # Python's own status for this would read as "no patch is left".
        traceback.print_exc()
        raise Exit(COULD_NOT_RUN) from None


@contextmanager
def live_progress() -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    spinner = Spinner("dots")
    with Live(spinner, console=Console(stderr=True), transient=True, refresh_per_second=8, redirect_stdout=False):
        yield lambda line: spinner.update(text=Text(line))
