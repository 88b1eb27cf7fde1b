"""A Gradle project, as Gradle itself describes it."""

import json
from pathlib import Path
from typing import Any

from poracle_py.errors import PoracleError
from poracle_py.subjects.built import Module, SourceSet
from poracle_py.subjects.jdk import Jdk, feature_of
from poracle_py.subjects.tools import ToolFailed, find_gradle, run_tool
from poracle_py.subjects.tree import scratch_folder

_INIT_SCRIPT = Path(__file__).with_name("describe.gradle")
# A daemon would outlive the run, and the configuration cache forbids the init script's task.
_OPTIONS = ("--no-daemon", "--quiet", "--console=plain", "-Dorg.gradle.configuration-cache=false")


def gradle_modules(copy: Path, jdk: Jdk, compiling: bool) -> list[Module]:
    """Ask the project's wrapper, since builds are tied to a version of Gradle, and then the installed Gradle."""
    programs: list[list[str | Path]] = [["sh", "gradlew"]] if (copy / "gradlew").is_file() else []
    if installed := find_gradle():
        programs.append([installed])
    if not programs:
        raise PoracleError("Gradle was not found, and the project has no `gradlew`: put `gradle` on PATH.")
    failures = []
    for program in programs:
        with scratch_folder() as folder:
            env = {"JAVA_HOME": str(jdk.home), "PORACLE_MODULES": str(folder), "PORACLE_COMPILING": str(compiling)}
            try:
                run_tool([*program, *_OPTIONS, "--init-script", _INIT_SCRIPT, "poracleDescribe"], copy, env)
            except ToolFailed as error:
                failures.append(f"{program[-1]}: {error}")
                continue
            files = sorted(folder.iterdir(), key=lambda path: int(path.stem))
            return [_module(json.loads(path.read_bytes())) for path in files]
    raise ToolFailed("\n".join(failures))


def _module(said: dict[str, Any]) -> Module:
    return Module(
        build_folder=Path(said["build_folder"]),
        main=_source_set(said["main"]),
        test=_source_set(said["test"]),
        classpath=tuple(map(Path, said["classpath"])),
        encoding=said["encoding"],
        language_level=feature_of(said["language_level"]),
    )


def _source_set(said: dict[str, Any]) -> SourceSet:
    return SourceSet(
        sources=tuple(map(Path, said["sources"])),
        processor_output=Path(said["processor_output"]) if said["processor_output"] else None,
        resources=tuple(map(Path, said["resources"])),
        outputs=tuple(map(Path, said["outputs"])),
    )
