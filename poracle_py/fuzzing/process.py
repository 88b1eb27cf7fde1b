"""A worker process, as seen from the supervisor."""

import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from poracle_py.errors import HarnessError, PoracleError
from poracle_py.fuzzing.engines import Engine
from poracle_py.fuzzing.messages import Declared, Failed, Job, Setup
from poracle_py.fuzzing.pulse import Pulse
from poracle_py.jvm.launch import jvm_environment
from poracle_py.subjects import Jdk, catalogue_dir

type Event = tuple["Worker", object]
"""A worker's message, or None once it has ended."""

_IMPORT_SECONDS = 120
_LOG_BYTES = 1 << 16
# The parent may have found the package by a path that a new interpreter does not have.
_BOOT = "import sys; sys.path.append(sys.argv[1]); from poracle_py.fuzzing.worker import main; main()"


class Worker:
    def __init__(self, pool: WorkerPool) -> None:
        folder = Path(tempfile.mkdtemp(prefix="worker-", dir=pool.scratch))
        self.pulse = Pulse(folder / "pulse")
        self._log = folder / "log"
        self._beat, self._beat_time = self.pulse.read()[0], time.monotonic()
        (folder / "work").mkdir()
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, str(Path(__file__).parents[2])],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=folder / "work",
                env=jvm_environment() | {"PYTHONHASHSEED": "0", "PYTHONFAULTHANDLER": "", "OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,
            )
        # A worker that is stuck must not be able to block the supervisor through a full pipe.
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, args=(pool.events,), daemon=True).start()
        self.send(
            Setup(
                pool.harness_file, (catalogue_dir(),), pool.jdk.libjvm, folder / "work", folder / "pulse", pool.engine
            )
        )

    def send(self, message: object) -> None:
        if isinstance(message, Job):
            self._beat_time = time.monotonic()
        self._outbox.put(message)

    def _write(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()

    def _read(self, events: queue.SimpleQueue[Event]) -> None:
        assert self._process.stdout is not None
        with suppress(EOFError, pickle.UnpicklingError), self._process.stdout as pipe:
            while True:
                events.put((self, pickle.load(pipe)))
        events.put((self, None))

    def stalled(self) -> tuple[int, float]:
        """What the worker is running, and for how many seconds it has been seen at that one run."""
        (beat, running), now = self.pulse.read(), time.monotonic()
        if beat != self._beat:
            self._beat, self._beat_time = beat, now
        return running, now - self._beat_time

    def last_words(self) -> str:
        lines = self._log.read_bytes()[-_LOG_BYTES:].decode(errors="replace").splitlines()
        said = next((line.strip()[:300] for line in reversed(lines) if "error" in line.lower()), "")
        return f"exit status {self._process.wait()}" + (f": {said}" if said else "")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._outbox.put(None)


@dataclass
class WorkerPool:
    """Spawns workers for one harness file. One is started at once, to be ready when the patches are."""

    harness_file: Path
    jdk: Jdk
    scratch: Path
    engine: Engine

    def __post_init__(self) -> None:
        self.events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._workers = [Worker(self)]
        self._spare = self._workers[:]
        self._declared: Declared | None = None

    def declared(self) -> Declared:
        """What the harness file holds."""
        if self._declared is None:
            worker, message = self._first_message()
            if message is None:
                # It may have been killed from outside.
                self.release(self._spare.pop())
                self._spare.append(self.take())
                worker, message = self._first_message()
            if isinstance(message, Failed):
                raise failure(message, "")
            if not isinstance(message, Declared):
                raise PoracleError(f"A worker ended while it was loading the harness ({worker.last_words()}).")
            self._declared = message
        return self._declared

    def _first_message(self) -> Event:
        try:
            return self.events.get(timeout=_IMPORT_SECONDS)
        except queue.Empty:
            raise HarnessError(f"{self.harness_file} was still loading after {_IMPORT_SECONDS} s.") from None

    def take(self) -> Worker:
        if not self._spare:
            self._workers.append(Worker(self))
            return self._workers[-1]
        return self._spare.pop()

    def release(self, worker: Worker) -> None:
        worker.kill()
        self._workers.remove(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.kill()


def failure(failed: Failed, about_missing_classes: str) -> PoracleError:
    if failed.in_harness:
        return HarnessError(failed.message + (about_missing_classes if failed.missing_class else ""))
    return PoracleError(f"A worker failed. This is a fault in Poracle or its installation.\n{failed.message}")
