"""Keeps the verdicts that a run has reached, whatever then becomes of the run."""

import os
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

from poracle_py.cache import cache_dir, kind_folder
from poracle_py.cache.files import is_stream
from poracle_py.errors import HarnessError, PoracleError
from poracle_py.pipeline import options
from poracle_py.pipeline.options import PathLike

if TYPE_CHECKING:
    from poracle_py.reports.model import Report

_KIND = "reports"
_CHECKPOINT_SECONDS = 1.0
_WAIT_PER_SECOND_SPENT = 30


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the verdicts that were reached before it."""

    def __init__(self, report: Report) -> None:
        self.report = report


class Unfinished(PoracleError):
    """A run that failed after it had reached verdicts, or whose outputs could not be written."""

    def __init__(self, cause: str, report: Report, saved_in: Path | None) -> None:
        what = "The verdicts reached so far are" if report.interrupted else "The report is"
        super().__init__(f"{cause.rstrip('.')}. {what} in {saved_in}." if saved_in else cause)
        self.report, self.saved_in = report, saved_in

    def __reduce__(self) -> tuple[Callable[..., PoracleError], tuple[str]]:
        """To cross from one process to another, as in a pool of them."""
        return PoracleError, (str(self),)


class Run(Protocol):
    @property
    def decided(self) -> int:
        """How many patches have a verdict."""

    def snapshot(self) -> Report:
        """The report of a run that was interrupted now. Called from another thread."""


class Safekeeping:
    """Saves a run's verdicts as they come: to its `--json` file, or else to a file in the cache."""

    def __init__(self, json: PathLike | None) -> None:
        file = options.output_file("--json", json)
        self._json, self._file = json, None if file and is_stream(file) else file
        self._spare: Path | None = None
        self._run: Run | None = None
        self._report: Report | None = None
        self._done, self._saver = threading.Event(), threading.Thread(target=self._checkpoints, daemon=True)

    def watch(self, run: Run) -> None:
        self._run = run
        self._saver.start()

    def deliver(self, report: Report) -> None:
        self._report = report
        self._stop()
        report.deliver(self._json)

    def _checkpoints(self) -> None:
        assert self._run is not None
        saved, pause = 0, _CHECKPOINT_SECONDS
        while not self._done.wait(pause):
            if (decided := self._run.decided) > saved:
                saved, started = decided, time.thread_time()
                self._save(self._run.snapshot())
                pause = max(_CHECKPOINT_SECONDS, _WAIT_PER_SECOND_SPENT * (time.thread_time() - started))

    def _stop(self) -> None:
        self._done.set()
        if self._saver.is_alive():
            self._saver.join()

    def _save(self, report: Report) -> Path | None:
        if self._file:
            with suppress(OSError):
                report.deliver(self._file)
                return self._file
        name = re.sub(r"\W", "_", report.bug or "subject", flags=re.ASCII)[:100]
        self._spare = self._spare or cache_dir() / _KIND / f"{name}-{os.urandom(6).hex()}.json"
        with suppress(OSError):
            report.deliver(kind_folder(_KIND) / self._spare.name)
            return self._spare
        return None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._stop()
        if isinstance(error, PoracleError | OSError) and not isinstance(error, HarnessError):
            if report := self._latest():
                raise Unfinished(str(error), report, self._save(report)) from error
        elif isinstance(error, Exception) and not isinstance(error, HarnessError):
            return
        if self._spare:
            with suppress(OSError):
                self._spare.unlink()
        if type(error) is KeyboardInterrupt and (report := self._latest()):
            if self._report is None:
                report.deliver(self._json)
            raise Interrupted(report) from None

    def _latest(self) -> Report | None:
        return self._report or (self._run.snapshot() if self._run and self._run.decided else None)
