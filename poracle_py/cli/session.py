"""What surrounds every command: progress on a terminal, and errors as one sentence and an exit status."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from typer import Exit

from poracle_py.errors import PoracleError

NOTHING_LEFT = 1
COULD_NOT_RUN = 2
INTERRUPTED = 130
_IMPORT_SECONDS = 0.02


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Put off until an import has ended: Python can swallow the exception there, and keep its import lock for ever."""
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    if frame is None:
        raise KeyboardInterrupt
    again = threading.Timer(_IMPORT_SECONDS, os.kill, (os.getpid(), number))
    again.daemon = True
    again.start()


@contextmanager
def reporting_errors() -> Iterator[None]:
    # Being terminated, or losing the terminal without nohup, should clean up as Ctrl-C does.
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        yield
    except Exit:
        raise
    except KeyboardInterrupt:
        raise Exit(INTERRUPTED) from None
    except (PoracleError, OSError) as error:
        from poracle_py.pipeline.safekeeping import Unfinished
        from poracle_py.reports.terminal import console, plain, print_report

        if isinstance(error, Unfinished) and not (error.saved_in and error.report.interrupted):
            print_report(error.report, console(stderr=True))
        print(f"poracle: {plain(error)}", file=sys.stderr)
        raise Exit(COULD_NOT_RUN) from None
    except MemoryError:
        print("poracle: There is not enough memory: split the patches over several runs.", file=sys.stderr)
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
