"""Builds the Java bridge into the package, and ships the harness catalogue with it."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BridgeHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        maven = shutil.which("mvn")
        if maven is None:
            raise RuntimeError("Building Poracle needs Maven and a JDK (11 or later), and `mvn` is not on PATH.")
        libraries = root / "poracle_py" / "jvm" / "lib"
        command = [maven, "--batch-mode", "--quiet", "-Dmaven.test.skip=true", f"-Dlib.directory={libraries}"]
        subprocess.run([*command, "package"], cwd=root / "java-bridge", check=True)
        if version != "editable":
            build_data["force_include"][str(root / "harnesses")] = "poracle_py/harnesses"
