"""Finding the JDK."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.subjects.properties import read_properties

OLDEST_FEATURE = 11
_REMEDY = f"install a JDK, version {OLDEST_FEATURE} or later, and point JAVA_HOME or --java-home at it"
_LIBJVM = (
    "lib/server/libjvm.so",
    "lib/server/libjvm.dylib",
    "lib/client/libjvm.so",
    "lib/zero/libjvm.so",
    "bin/server/jvm.dll",
)
_EXE = ".exe" if os.name == "nt" else ""


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: str
    feature: int
    java: Path
    libjvm: Path


def feature_of(version: str | None) -> int | None:
    """8 for `1.8.0_292`, 17 for `17.0.15`."""
    match = re.match(r"(?:1\.)?([0-9]+)", version or "")
    return int(match[1]) if match else None


def find_jdk(java_home: Path | None = None) -> Jdk:
    """The JDK at `java_home`, else the one that JAVA_HOME names, else the one on PATH."""
    if java_home is not None:
        return _read_jdk(java_home, "--java-home")
    if variable := os.environ.get("JAVA_HOME"):
        return _read_jdk(Path(variable), "JAVA_HOME")
    if program := shutil.which("javac") or shutil.which("java"):
        return _read_jdk(Path(program).resolve().parent.parent, "PATH")
    raise PoracleError(f"No Java was found: {_REMEDY}.")


def _read_jdk(given: Path, named_by: str) -> Jdk:
    given = given.expanduser().resolve()
    where = f"{given} (from {named_by})"
    # macOS bundles and conda environments keep the real home further down; Java 8 keeps it above its `jre`.
    homes = [given, given / "Contents/Home", given / "lib/jvm", *([given.parent] if given.name == "jre" else [])]
    found = [home for home in homes if (home / f"bin/java{_EXE}").is_file()]
    home = next((home for home in found if (home / "release").is_file() or (home / "lib/modules").is_file()), None)
    version = _version_of(home) if home else ""
    feature = feature_of(version)
    if home is None or feature is None:
        raise PoracleError(f"There is no JDK at {where}: {_REMEDY}.")
    if feature < OLDEST_FEATURE:
        raise PoracleError(f"{where} is Java {version}, which is too old: {_REMEDY}.")
    if not (home / f"bin/javac{_EXE}").is_file():
        raise PoracleError(f"{where} is a Java runtime without a compiler: {_REMEDY}.")
    libjvm = next((home / name for name in _LIBJVM if (home / name).is_file()), None)
    if libjvm is None:
        raise PoracleError(f"The JDK at {where} has no {_LIBJVM[0]}: {_REMEDY}.")
    return Jdk(home, version, feature, home / f"bin/java{_EXE}", libjvm)


def _version_of(home: Path) -> str:
    if (home / "release").is_file():
        return read_properties(home / "release").get("JAVA_VERSION", "").strip('"')
    # Some builds, such as conda-forge's 11, leave that file out.
    done = subprocess.run([home / f"bin/java{_EXE}", "-version"], capture_output=True, text=True, check=False)
    quoted = re.search(r'version "([^"]+)"', done.stderr)
    return quoted[1] if quoted else ""
