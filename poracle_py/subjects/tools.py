"""Finding and running the user's build tools."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.subjects.undertaker import if_killed

_LINES_QUOTED = 8


class ToolFailed(PoracleError):
    """A tool ran and reported a failure. The message is the telling part of what it printed."""


def find_maven() -> Path | None:
    return _on_path("mvn") or _below("MAVEN_HOME", "bin/mvn") or _below("M2_HOME", "bin/mvn")


def find_gradle() -> Path | None:
    return _on_path("gradle") or _below("GRADLE_HOME", "bin/gradle")


def find_defects4j() -> Path | None:
    return _below("D4J_HOME", "framework/bin/defects4j") or _on_path("defects4j")


def _on_path(name: str) -> Path | None:
    found = shutil.which(name)
    return Path(found).absolute() if found else None


def _below(variable: str, program: str) -> Path | None:
    home = os.environ.get(variable)
    return _on_path(str(Path(home, program))) if home else None


def run_tool(command: Sequence[str | Path], cwd: Path, env: Mapping[str, str] | None = None) -> bytes:
    """What the command wrote to standard output. `env` adds to the environment."""
    # Inside a git hook, these would lead any git that is started to the user's own index.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_DIFF_OPTS")
    }
    try:
        tool = subprocess.Popen(
            command,
            cwd=cwd,
            env={**inherited, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        raise PoracleError(f"{command[0]} could not be started ({error.strerror}): check its installation.") from error
    with if_killed('kill -9 "-$1"', tool.pid), tool:
        try:
            out, errors = tool.communicate()
        except BaseException:
            _kill_with_children(tool)
            raise
    if not tool.returncode:
        return out
    output = (out + b"\n" + errors).decode("utf-8", "replace")
    # Callers work around a tool's failure and remember that, which these two causes do not warrant.
    if tool.returncode < 0:
        raise PoracleError(f"{command[0]} was killed by signal {-tool.returncode}.")
    if "No space left on device" in output:
        raise PoracleError(f"{command[0]} found the disk full: make room, or set TMPDIR to another folder.")
    raise ToolFailed(_complaint(output) or f"exit status {tool.returncode}")


def _kill_with_children(tool: subprocess.Popen[bytes]) -> None:
    if os.name == "posix":
        with suppress(ProcessLookupError):
            os.killpg(tool.pid, signal.SIGKILL)
    tool.kill()


def _complaint(output: str) -> str:
    output = re.sub(r"\x1b\[[0-9;]*m", "", output)
    if gradle := re.search(r"\* What went wrong:\n(.*?)\n\* Try:", output, re.DOTALL):
        output = gradle[1]
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    maven = [line.removeprefix("[ERROR]").split("-> [Help")[0].strip() for line in lines if line.startswith("[ERROR]")]
    advice = next((index for index, line in enumerate(maven) if line.startswith("To see the full stack")), None)
    return "\n".join([line for line in maven[:advice] if line][:_LINES_QUOTED] or lines[-_LINES_QUOTED:])
