"""The process that runs one submission, ends it at a limit, and leaves none of its processes behind.

A harness can take over the supervisor that it talks to. So that runs in a confined child, and neither knows the key.
"""

import json
import os
import pickle
import resource
import select
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from poracle_py.classroom import confinement, running
from poracle_py.errors import PoracleError
from poracle_py.jvm.bridge import VersionSpec
from poracle_py.jvm.building import Build
from poracle_py.subjects import Jdk

MOST_PROCESSES = 64
MOST_MEMORY = 4 << 30
LARGEST_FILE = 64 << 20
_LONGEST_ANSWER = 1 << 15
_LONGEST_MESSAGE = 400
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Order:
    harness: Path
    build: Build
    variants: Mapping[int, VersionSpec]
    jdk: Jdk
    scratch: Path
    hidden: tuple[Path, ...]
    timeout: float
    lifeline: int
    """A pipe that closes when the grader is gone."""


class _Process(NamedTuple):
    id: int
    group: int
    memory: int


def main() -> None:
    order = pickle.load(sys.stdin.buffer)
    confinement.adopt_orphans()
    answer, answering = os.pipe()
    if (child := os.fork()) == 0:
        _examine(order, answering)
    os.close(answering)
    try:
        said = _watch(order, answer)
    finally:
        _end_everything(child)
    sys.stdout.buffer.write(said)


def _examine(order: Order, answering: int) -> NoReturn:
    try:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        confinement.confine(order.hidden, order.scratch)
        os.write(answering, json.dumps(_observe(order)).encode())
    finally:
        os._exit(0)


def _observe(order: Order) -> dict[str, Any]:
    try:
        with running.workspace_for(order.build.subject, order.harness, order.jdk, order.build) as workspace:
            seconds = min(running.SECONDS, order.timeout / 3)
            results = running.search(workspace, order.variants, running.RUNS, seconds)
    except (PoracleError, OSError) as error:
        return {"error": str(error).replace(f"{order.harness.parent}{os.sep}", "")[:_LONGEST_MESSAGE]}
    tallies = [tally for part in results.progress for tally in part.harnesses.values()]
    compared = bool(results.findings) or any(tally.checked for tally in tallies)
    return {"rejected": list(results.findings), "compared": compared, "inputs": sum(each.inputs for each in tallies)}


def _watch(order: Order, answer: int) -> bytes:
    deadline = time.monotonic() + order.timeout
    while not (ready := select.select([answer, order.lifeline], [], [], _POLL_SECONDS)[0]):
        processes = _descendants()
        if time.monotonic() > deadline:
            return _stopped(f"It did not finish within {order.timeout:g} s.")
        if len(processes) > MOST_PROCESSES:
            return _stopped(f"It started more than {MOST_PROCESSES} processes.")
        if sum(process.memory for process in processes) > MOST_MEMORY:
            return _stopped(f"It used more than {MOST_MEMORY >> 30} GB of memory.")
    return os.read(answer, _LONGEST_ANSWER) if answer in ready else b""


def _stopped(why: str) -> bytes:
    return json.dumps({"error": why}).encode()


def _descendants() -> list[_Process]:
    children: dict[int, list[_Process]] = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            process = _Process(int(folder.name), int(fields[2]), int(fields[21]) * resource.getpagesize())
            children.setdefault(int(fields[1]), []).append(process)
    found = children.pop(os.getpid(), [])
    for process in found:
        found += children.pop(process.id, [])
    return found


def _end_everything(child: int) -> None:
    os.kill(child, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            for process in _descendants():
                # A whole group dies at once, however fast it forks.
                with suppress(OSError):
                    os.kill(process.id if process.group == os.getpgrp() else -process.group, signal.SIGKILL)
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            time.sleep(_POLL_SECONDS / 10)
