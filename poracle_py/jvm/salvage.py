"""Compiles as much of an old or incomplete program as javac accepts."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.jvm.toolchain import Toolchain


@dataclass(frozen=True)
class Compiled:
    folder: Path
    level: int
    origins: Mapping[str, str]
    """The source file of each class, by the class's name with slashes."""
    skipped: Mapping[str, str]
    """The files that are left out, each with the compiler's reason."""
    disabled: Mapping[str, Mapping[str, str]]
    """For each file with methods that throw instead: the errors in them, by the compiler's bare message."""

    @property
    def losses(self) -> tuple[int, int]:
        return len(self.skipped), sum(map(len, self.disabled.values()))


def compile_what_compiles(
    toolchain: Toolchain, sources: Mapping[str, str], classpath: Sequence[Path], levels: Sequence[int], entry: Path
) -> Compiled:
    """Compile into the folder `entry`, at the language level that loses the least."""
    attempts: list[Compiled] = []
    for level in dict.fromkeys(levels):
        attempts.append(_compile_at(toolchain, dict(sources), classpath, level, entry / f"level-{level}"))
        if not any(attempts[-1].losses):
            break
    best = min(attempts, key=lambda attempt: attempt.losses)
    best.folder.rename(entry / "classes")
    for unused in entry.glob("level-*"):
        shutil.rmtree(unused)
    (entry / "index.json").write_text(json.dumps([best.level, best.origins, best.skipped, best.disabled]))
    return read_compiled(entry)


def read_compiled(entry: Path) -> Compiled:
    return Compiled(entry / "classes", *json.loads((entry / "index.json").read_bytes()))


def _compile_at(
    toolchain: Toolchain, sources: dict[str, str], classpath: Sequence[Path], level: int, out: Path
) -> Compiled:
    """Leaving out a file takes every file that needs it along, so an error inside a method costs only that method."""
    out.mkdir()
    skipped: dict[str, str] = {}
    disabled: dict[str, dict[str, str]] = {}
    while (result := toolchain.compile(sources, classpath, level, out)).errors:
        from poracle_py.source.bodies import disable_bodies

        files = dict.fromkeys(error.file for error in result.errors if error.file)
        if not files:
            raise PoracleError(f"The subject does not compile: {result.errors[0]}.")
        for file in files:
            errors = [error for error in result.errors if error.file == file]
            text, lost = disable_bodies(sources[file], [error.line for error in errors])
            if text != sources[file] and all(error.line in lost for error in errors):
                sources[file] = text
                disabled.setdefault(file, {}).update({error.message: str(error) for error in errors})
            else:
                skipped[file] = next(iter(disabled.pop(file, {}).values()), str(errors[0]))
                del sources[file]
    return Compiled(out, level, result.origins, skipped, disabled)
