"""Asking the user's Defects4J installation, version 2 or 3."""

import os
import shutil
from pathlib import Path

from poracle_py.cache import cached_folder, digest
from poracle_py.errors import PoracleError
from poracle_py.subjects.jars import lasting_jars
from poracle_py.subjects.tools import ToolFailed, run_tool
from poracle_py.subjects.tree import scratch_copy, scratch_folder

CONFIG_FILE = ".defects4j.config"


def check_out(program: Path, project: str, number: int, version: str = "b") -> Path:
    """The buggy version, or with "f" the fixed one, in the cache."""

    def fill(folder: Path) -> None:
        # Defects4J passes the path to a shell unquoted, and the cache's path may hold a space.
        with scratch_folder() as scratch:
            work = scratch / "checkout"
            try:
                run_tool([program, "checkout", "-p", project, "-v", f"{number}{version}", "-w", work], scratch)
                if not (work / CONFIG_FILE).is_file():
                    raise ToolFailed(f"It wrote no {CONFIG_FILE}.")
            except ToolFailed as error:
                raise PoracleError(
                    f"Defects4J ({program}) could not check out {project}{number}. Check the bug's number and the"
                    f" installation, or give a checkout with --project.\n{error}"
                ) from error
            shutil.copytree(work, folder, symlinks=True, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git"))

    return cached_folder("checkouts", f"{project}{number}{version}-{digest(str(program.resolve()))[:12]}", fill)


def exported_libraries(program: Path, root: Path) -> list[Path]:
    """The libraries on the tests' classpath. Exporting rebuilds the checkout, so it runs on a copy."""
    with scratch_copy(root, "checkout") as copy:
        listing = copy.with_name("classpath.txt")
        run_tool([program, "export", "-p", "cp.test", "-w", copy, "-o", listing], copy)
        if not listing.is_file():
            raise ToolFailed("It wrote no classpath.")
        entries = os.fsdecode(listing.read_bytes()).strip().split(os.pathsep)
        return lasting_jars(root, copy, map(Path, filter(None, entries)))
