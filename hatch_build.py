"""Builds the Java bridge into the package, and ships the harness catalogue with it."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BridgeHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        maven, java_home = shutil.which("mvn"), os.environ.get("JAVA_HOME")
        # SystemExit is shown as its message, without a traceback.
        if maven is None:
            raise SystemExit("Building Poracle needs Maven: install it and put `mvn` on PATH, or install a wheel.")
        if shutil.which("javac", path=Path(java_home, "bin") if java_home else None) is None:
            raise SystemExit(
                "Building Poracle needs a JDK, version 11 or later: install one and point JAVA_HOME at it."
            )
        libraries = root / "poracle_py" / "jvm" / "lib"
        command = [maven, "--batch-mode", "--quiet", "-Dmaven.test.skip=true", f"-Dlib.directory={libraries}"]
        if subprocess.run([*command, "package"], cwd=root / "java-bridge", check=False).returncode:
            raise SystemExit("Maven could not build Poracle's Java bridge, for the reason above.")
        if version != "editable":
            build_data["force_include"][str(root / "harnesses")] = "poracle_py/harnesses"
