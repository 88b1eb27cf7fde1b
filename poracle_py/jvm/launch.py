"""What every JVM that Poracle starts has in common."""

import os
import sys
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.jvm import guard

_LIB = Path(__file__).parent / "lib"
BRIDGE_JAR = _LIB / "poracle-bridge.jar"
JUNIT_JAR = _LIB / "junit.jar"
HAMCREST_JAR = _LIB / "hamcrest-core.jar"

# Defects4J's bugs show under these, and a verdict should not depend on the machine's own.
TIME_ZONE = "America/Los_Angeles"
LOCALE = "en_US"
ENCODING = "UTF-8"


def temporary_folder(scratch: Path) -> Path:
    """The subject may write here, so it holds nothing of Poracle's."""
    folder = scratch / "tmp"
    folder.mkdir(exist_ok=True)
    return folder


def jvm_options(scratch: Path) -> list[str]:
    if not BRIDGE_JAR.is_file():
        raise PoracleError("The Java bridge is missing from this installation; install Poracle again with pip.")
    language, country = LOCALE.split("_")
    return [
        f"-Duser.timezone={TIME_ZONE}",
        f"-Duser.language={language}",
        f"-Duser.country={country}",
        f"-Dfile.encoding={ENCODING}",
        f"-Djava.io.tmpdir={temporary_folder(scratch)}",
        f"-Dporacle.allow={','.join(guard.allowed())}",
        "-Djava.awt.headless=true",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Xlog:disable",
    ]


def jvm_environment() -> dict[str, str]:
    """This process's environment without the variables that would undo `jvm_options`."""
    overriding = ("_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")
    # On Linux the JVM takes the encoding of file names from the locale, and no option overrides that.
    pinned = {"TZ": TIME_ZONE} | ({"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {})
    return {name: value for name, value in os.environ.items() if name not in overriding} | pinned
