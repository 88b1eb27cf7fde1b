"""The JVM inside a worker, and the versions of the subject that it loads."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from poracle_py.harness.java import Java
from poracle_py.jvm.launch import BRIDGE_JAR, jvm_options

type Place = tuple[str, int]
"""A method of the original, and the position of one of its instructions."""


@dataclass(frozen=True)
class VersionSpec:
    """How a variant differs from the original. A method is named `package/Class.name(descriptor)`."""

    overlay: str
    """A folder of the class files and resources that it replaces."""
    removed_files: tuple[str, ...]
    new_methods: Mapping[str, str]
    """With a hash of each one's code."""
    old_methods: tuple[str, ...]
    departures: frozenset[Place] | None
    """A run of the original that gets to none of these is the variant's run too. None if more than code changes."""


@dataclass(frozen=True)
class ProgramSpec:
    folders: tuple[str, ...]
    libraries: tuple[str, ...]


def start_jvm(libjvm: Path, scratch: Path) -> None:
    # With its own signal handlers the JVM would swallow the signals that end a worker.
    options = [*jvm_options(scratch), "-Xrs", "-XX:TieredStopAtLevel=1", "-Xms64m", "-Xmx1g", "-Xss4m"]
    # -javaagent would also add a module, which keeps the JVM from using its archived module graph.
    options.append(f"-agentlib:instrument={BRIDGE_JAR}")
    jpype = import_module("jpype")
    jpype.startJVM(*options, jvmpath=str(libjvm), classpath=[str(BRIDGE_JAR)], convertStrings=True, interrupt=False)
    bridge_class("guard.Guard").install()
    # JPype takes a `str` for an Object or a CharSequence, but not for String's other interfaces.
    for interface in ("java.lang.Comparable", "java.io.Serializable"):
        jpype.JConversion(interface, exact=str)(lambda _, text: jpype.JString(text))


def bridge_class(name: str) -> Any:
    return import_module("jpype").JClass(f"poracle.{name}")


def load_program(spec: ProgramSpec) -> Any:
    return bridge_class("loading.Program")(spec.folders, spec.libraries, True)


class Version:
    """The original or one variant, instrumented once and loaded as often as needed."""

    def __init__(self, program: Any, spec: VersionSpec | None, focus: Iterable[str]) -> None:
        self.instrumenter = bridge_class("loading.Instrumenter")(spec is None, *focus)
        overlay, removed = (spec.overlay, spec.removed_files) if spec else (None, ())
        self._version = bridge_class("loading.Version")(program, overlay, removed, self.instrumenter)
        self.java = self.fresh()
        """The loaded copy that the search uses."""

    def fresh(self) -> Java:
        return Java(self._version.newLoader())

    def coverage(self) -> dict[str, Any]:
        """For each focused method that was loaded: whether it was `entered`, and its `lines` and `branches`."""
        found: dict[str, Any] = json.loads(self.instrumenter.coverage())
        return found

    def was_used(self) -> bool:
        return bool(self._version.loadedOwnClass())
