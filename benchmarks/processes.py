"""Runs a command and measures its whole process tree."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from poracle_py.errors import PoracleError

_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Usage:
    started: float
    """Seconds since the epoch, which another process can compare with its own clock."""
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    """The largest sum of resident sizes, which counts shared pages more than once. 0 unless sampled."""


class _Sampler(threading.Thread):
    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self._root = psutil.Process(pid)
        self.finished = threading.Event()
        self.cpu_seconds: dict[psutil.Process, float] = {}
        self.peak_bytes = 0

    def run(self) -> None:
        while not self.finished.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                tree = (self._root, *self._root.children(recursive=True))
                self.peak_bytes = max(self.peak_bytes, sum(map(self._sample, tree)))

    def _sample(self, process: psutil.Process) -> int:
        with suppress(psutil.Error):
            times = process.cpu_times()
            self.cpu_seconds[process] = times.user + times.system
            return int(process.memory_info().rss)
        return 0


def measure(
    command: Sequence[str | Path],
    *,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    product: Path | None = None,
    sampled: bool = False,
) -> Usage:
    """The command must write `product` if one is named, and end with status 0 otherwise.

    Sampling takes a little from the cores, so short runs are timed without it.
    """
    with tempfile.TemporaryFile() as log:
        started, clock = time.time(), time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        sampler = _Sampler(process.pid)
        if sampled:
            sampler.start()
        try:
            _, status, used = os.wait4(process.pid, 0)
        except BaseException:
            process.kill()
            raise
        finally:
            sampler.finished.set()
        seconds = time.perf_counter() - clock
        process.returncode = os.waitstatus_to_exitcode(status)
        if not (product.exists() if product else process.returncode == 0):
            log.seek(0)
            said = log.read()[-3000:].decode(errors="replace")
            raise PoracleError(f"{Path(command[0]).name} ended with status {process.returncode}:\n{said}")
    if sampled:
        sampler.join()
    # The kernel's figure lacks descendants that nobody waited for; the samples lack each process's last moments.
    cpu_seconds = max(used.ru_utime + used.ru_stime, sum(sampler.cpu_seconds.values()))
    return Usage(started, seconds, cpu_seconds, sampler.peak_bytes)
