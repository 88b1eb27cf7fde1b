"""The toolchain JVM, as seen from the supervisor."""

import json
import os
import subprocess
import threading
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from poracle_py.cache import cache_dir, digest
from poracle_py.errors import PoracleError
from poracle_py.jvm.launch import BRIDGE_JAR, jvm_environment, jvm_options
from poracle_py.subjects import Jdk

T = TypeVar("T")
_FIRST_WITH_DYNAMIC_ARCHIVES = 13
_ARCHIVE_SECONDS = 60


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
        self.jdk, self.scratch = jdk, scratch
        self.work_folder = scratch / "work"
        """The JVM's working directory."""
        self.work_folder.mkdir()
        self._lock = threading.Lock()
        self._entry: Any = None
        self._gateway: Any = None
        self._worth_archiving = False
        self._token = os.urandom(24).hex()
        self._log = scratch / "toolchain.log"
        # Loading javac from an archive of its parsed classes halves the time to the first compiled patch.
        key = digest(str(jdk.home), jdk.version, str(BRIDGE_JAR), str(_stamp(BRIDGE_JAR)))
        self._archive = cache_dir() / "jvm" / f"{key}.jsa"
        self._draft = self._archive.with_suffix(f".{self._token[:8]}.part")
        self._process: subprocess.Popen[bytes] | None = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        options = [*jvm_options(self.scratch), "-XX:TieredStopAtLevel=1", "-Xms256m", "-Xmn128m", "-Xmx2g", "-Xss16m"]
        self._archiving = self.jdk.feature >= _FIRST_WITH_DYNAMIC_ARCHIVES and not self._archive.exists()
        if self._archiving:
            self._archive.parent.mkdir(parents=True, exist_ok=True)
            options.append(f"-XX:ArchiveClassesAtExit={self._draft}")
        elif self._archive.exists():
            options += [f"-XX:SharedArchiveFile={self._archive}", "-XX:+VerifySharedSpaces"]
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

    def _connect(self) -> Any:
        from py4j import java_gateway

        # py4j reports a lost JVM to the root logger, which would print it and set up the caller's logging.
        java_gateway.logging = java_gateway.logger
        with self._lock:
            if self._entry is None:
                process = self._process = self._process or self._start()
                assert process.stdout is not None
                port = process.stdout.readline().strip()
                if not port.isdigit():
                    said = (port + self._log.read_bytes()[-500:]).decode(errors="replace")
                    raise ToolchainLost(f"The JVM of {self.jdk.home} did not start: {said}")
                parameters = java_gateway.GatewayParameters(port=int(port), auth_token=self._token, auto_convert=True)
                self._gateway = java_gateway.JavaGateway(gateway_parameters=parameters)
                self._entry = self._gateway.entry_point
            return self._entry

    def call(self, action: Callable[[Any], T]) -> T:
        """Apply `action` to the JVM's `Toolchain` object. If the JVM is lost, try once more with a new one."""
        from py4j.protocol import Py4JError, Py4JJavaError

        for _ in range(2):
            entry = self._connect()
            try:
                return action(entry)
            except Py4JJavaError as error:
                raise PoracleError(f"The Java toolchain failed: {error.java_exception.toString()}") from None
            except (Py4JError, OSError):
                if entry is self._entry:
                    self.stop()
        raise ToolchainLost("The Java toolchain ended twice in the middle of the same task.")

    def compile(
        self, sources: Mapping[str, str], classpath: Iterable[Path], level: int, out: Path, hidden: Collection[str] = ()
    ) -> Compilation:
        """Compile sources, given by name, into `out`. Nothing is written if there are errors."""
        if not sources:
            return Compilation((), {})
        texts = [_printable(text).removeprefix("\ufeff") for text in sources.values()]
        names = {_printable(name): name for name in sources}
        arguments = (list(names), texts, lines(classpath), lines(hidden), level, str(out))
        answer = json.loads(self.call(lambda entry: entry.compile(*arguments)))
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
                self._gateway.close()
            if process is not None:
                with process:
                    process.kill()
            self._draft.unlink(missing_ok=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        try:
            if (
                kind is None
                and self._process
                and self._archiving
                and self._worth_archiving
                and not self._archive.exists()
            ):
                _tell(self._process, "archive")
                with suppress(subprocess.TimeoutExpired, OSError):
                    if self._process.wait(_ARCHIVE_SECONDS) == 0:
                        self._draft.replace(self._archive)
        finally:
            self.stop()


def lines(items: Iterable[object]) -> str:
    return "\n".join(map(str, items))


def _printable(text: str) -> str:
    """Bytes that were not valid in the file's encoding become U+FFFD, as they do for javac."""
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _stamp(file: Path) -> int:
    return file.stat().st_mtime_ns if file.exists() else 0


def _tell(process: subprocess.Popen[bytes], line: str) -> None:
    assert process.stdin is not None
    with suppress(BrokenPipeError):
        process.stdin.write(f"{line}\n".encode())
