"""The toolchain JVM, as seen from the supervisor."""

import json
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from poracle_py.errors import PoracleError
from poracle_py.jvm.archive import ClassArchive
from poracle_py.jvm.launch import BRIDGE_JAR, jvm_environment, jvm_options
from poracle_py.subjects import Jdk

_ARCHIVE_SECONDS = 60
_MOST_CRASHES = 2
_MOST_KILLS = 4
_KILLED = -9
_EXIT_SECONDS = 1
_LEAST_FREE_BYTES = 1 << 20


class ToolchainLost(PoracleError):
    """The JVM ended while it was serving a call."""


@dataclass(frozen=True)
class CompilerError:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        message = "; ".join(" ".join(line.split()) for line in self.message.splitlines())
        return f"{self.file.rpartition('/')[2]}:{self.line}: {message}" if self.file else message


@dataclass(frozen=True)
class Compilation:
    errors: tuple[CompilerError, ...]
    origins: Mapping[str, str]
    """The source file of each class, by the class's name with slashes."""


class Toolchain:
    """Starts at once, and again after a `stop`. Calls may come from several threads."""

    def __init__(self, jdk: Jdk, scratch: Path) -> None:
        require_room(scratch)
        self.jdk, self.scratch = jdk, scratch
        self.work_folder = scratch / "work"
        """The JVM's working directory."""
        self.work_folder.mkdir()
        self._lock = threading.RLock()
        self._entry: Any = None
        self._gateway: Any = None
        self._worth_archiving = self._closed = False
        self._token = os.urandom(24).hex()
        self._log = scratch / "toolchain.log"
        self._archive = ClassArchive(jdk)
        self._process: subprocess.Popen[bytes] | None = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        options = [*jvm_options(self.scratch), "-XX:TieredStopAtLevel=1", "-Xms256m", "-Xmn128m", "-Xmx2g", "-Xss16m"]
        options += self._archive.options()
        with self._log.open("ab") as log:
            process = subprocess.Popen(
                [self.jdk.java, "-XX:+IgnoreUnrecognizedVMOptions", *options, "-jar", BRIDGE_JAR],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=self.work_folder,
                env=jvm_environment(),
                bufsize=0,
                start_new_session=True,
            )
        _tell(process, self._token)
        return process

    def _connect(self) -> tuple[Any, subprocess.Popen[bytes]]:
        from py4j import java_gateway

        # py4j reports a lost JVM to the root logger, which would print it and set up the caller's logging.
        java_gateway.logging = java_gateway.logger
        with self._lock:
            if self._entry is None:
                port = self._await_port()
                parameters = java_gateway.GatewayParameters(port=port, auth_token=self._token, auto_convert=True)
                self._gateway = java_gateway.JavaGateway(gateway_parameters=parameters)
                self._entry = self._gateway.entry_point
            assert self._process is not None
            return self._entry, self._process

    def _await_port(self) -> int:
        """A JVM that does not start is no patch's doing, so that ends the run."""
        if self._closed:
            raise PoracleError("The run has ended.")  # For a thread that is still at work after Ctrl-C.
        for _ in range(_MOST_KILLS):
            process = self._process = self._process or self._start()
            assert process.stdout is not None
            if (port := process.stdout.readline().strip()).isdigit():
                return int(port)
            if not _was_killed(process):
                self._archive.give_up()
            self.stop()
        said = (port + self._log.read_bytes()[-500:]).decode(errors="replace").strip() or "it was killed"
        raise PoracleError(f"The JVM of {self.jdk.home} did not start: {said}")

    def call[T](self, action: Callable[[Any], T], seconds: float | None = None) -> T:
        """Apply `action` to the JVM's `Toolchain` object. If the JVM is lost, try once more with a new one."""
        from py4j.protocol import Py4JError, Py4JJavaError

        crashes = kills = 0
        while crashes < _MOST_CRASHES:
            entry, process = self._connect()
            started = time.monotonic()
            try:
                try:
                    with _killed_after(seconds, process):
                        return action(entry)
                except Py4JJavaError as error:
                    raise PoracleError(f"The Java toolchain failed: {error.java_exception.toString()}") from None
                except (AttributeError, OSError) as error:
                    # py4j's own handler for Ctrl-C fails: it calls a method that its connections do not have.
                    raise error.__context__ if isinstance(error.__context__, KeyboardInterrupt) else error from None
            except Py4JError, OSError:
                killed = _was_killed(process)
                with self._lock:
                    if process is self._process:
                        self.stop()
            finally:
                require_room(self.scratch)
            if seconds and time.monotonic() - started >= seconds:
                raise ToolchainLost(f"javac did not finish with it within {seconds:.0f} s.")
            crashes, kills = crashes + (not killed), kills + killed
            if kills == _MOST_KILLS:
                raise PoracleError(f"The Java toolchain was killed {kills} times in a row; is memory short?")
        raise ToolchainLost("The Java toolchain ended twice in the middle of the same task.")

    def compile(
        self,
        sources: Mapping[str, str],
        classpath: Iterable[Path],
        level: int,
        out: Path,
        hidden: Collection[str] = (),
        seconds: float | None = None,
    ) -> Compilation:
        """Compile sources, given by name, into `out`. Nothing is written if there are errors."""
        if not sources:
            return Compilation((), {})
        texts = [_printable(text).removeprefix("\ufeff") for text in sources.values()]
        names = {_printable(name): name for name in sources}
        arguments = (list(names), texts, lines(classpath), lines(hidden), level, str(out))
        answer = json.loads(self.call(lambda entry: entry.compile(*arguments), seconds))
        errors = (CompilerError(names.get(e["file"], ""), e["line"], e["message"]) for e in answer["errors"])
        return Compilation(tuple(errors), {name: names[file] for name, file in answer["classes"].items()})

    def summarise(self, folder: Path, classes: Collection[str], original: Path | None = None) -> dict[str, Any]:
        """For each class: its `shape`, its `api`, and the `code` and `lines` of each of its `methods`.

        Against an `original`, an unchanged method is None, and a changed one has its `departures`.
        """
        if not classes:
            return {}
        self._worth_archiving = True
        arguments = (str(folder), lines(classes), str(original or ""))
        summaries: dict[str, Any] = json.loads(self.call(lambda entry: entry.summarise(*arguments)))
        return summaries

    def stop(self) -> None:
        with self._lock:
            process, self._process, self._entry = self._process, None, None
            if self._gateway is not None:
                # Otherwise the finalizers of its leftover objects would connect to the old port, at some later time.
                self._gateway._gateway_client.is_connected = False
                self._gateway.close()
            if process is not None:
                with process:
                    process.kill()
            self._archive.drop_draft()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        try:
            if kind is None and self._process and self._worth_archiving and self._archive.is_wanted:
                _tell(self._process, "archive")
                with suppress(subprocess.TimeoutExpired, OSError):
                    if self._process.wait(_ARCHIVE_SECONDS) == 0:
                        self._archive.keep_draft()
        finally:
            self._closed = True
            self.stop()


def lines(items: Iterable[object]) -> str:
    return "\n".join(map(str, items))


def _printable(text: str) -> str:
    """Bytes that were not valid in the file's encoding become U+FFFD, as they do for javac."""
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def require_room(scratch: Path) -> None:
    """On a full disk correct code fails too, so what has just run says nothing about a patch."""
    disk = shutil.disk_usage(scratch)
    if disk.free < _LEAST_FREE_BYTES < disk.total:
        raise PoracleError(f"The disk that holds {scratch.parent} is full: make room, or set TMPDIR to another folder.")


@contextmanager
def _killed_after(seconds: float | None, process: subprocess.Popen[bytes]) -> Iterator[None]:
    timer = threading.Timer(seconds or 0, process.kill)
    if seconds:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _was_killed(process: subprocess.Popen[bytes]) -> bool:
    """By a user, by the system for want of memory, or by another thread's `stop`: not by the code that it ran."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(_EXIT_SECONDS)
    return process.returncode == _KILLED


def _tell(process: subprocess.Popen[bytes], line: str) -> None:
    assert process.stdin is not None
    with suppress(BrokenPipeError):
        process.stdin.write(f"{line}\n".encode())
