"""Listing, fingerprinting and copying the files of a project."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from poracle_py.cache import cache_dir, digest
from poracle_py.errors import PoracleError
from poracle_py.subjects.undertaker import if_killed

GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
_BUILD_FILES = {"pom.xml", "build.xml", *GRADLE_FILES}
_HIDDEN_INPUTS = {".mvn"}


def _outputs(folder: str, names: Iterable[str]) -> set[str]:
    """The entries that tools wrote. `build` and `target` are also package names, so only beside a build file."""
    outputs = {".git", ".gradle", "node_modules"}
    if not _BUILD_FILES.isdisjoint(names):
        outputs.add("target")
        if not Path(folder, "pom.xml").exists():
            outputs.add("build")
    return outputs


def project_files(root: Path) -> list[str]:
    """The files that a build may read, relative to `root`, in a fixed order."""
    top, cache = str(root), str(cache_dir())
    found: list[str] = []
    for folder, folders, files in os.walk(top):
        outputs = _outputs(folder, files)
        folders[:] = [
            name
            for name in folders
            if name not in outputs and (name[0] != "." or name in _HIDDEN_INPUTS) and f"{folder}/{name}" != cache
        ]
        prefix = f"{folder[len(top) :]}/".lstrip("/")
        found.extend(prefix + name for name in files)
    return sorted(found)


def content_key(root: Path, names: Iterable[str]) -> str:
    """A key that changes with these files' names and bytes. Missing files count as absent."""
    keys = []
    # Every run hashes thousands of files, and pathlib would take longer than the hashing.
    for name in names:
        if os.path.isfile(path := os.path.join(root, name)):  # noqa: PTH113, PTH118
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                keys.append(digest(name, file.readall()))
    return digest(*keys)


def relative_to(root: Path, path: Path) -> str | None:
    """`path` as a name below `root`, or None if it lies elsewhere."""
    normal = Path(os.path.normpath(root / path))
    return normal.relative_to(root).as_posix() if normal.is_relative_to(root) else None


def folders_in(root: Path, paths: Iterable[str | Path]) -> tuple[str, ...]:
    """Those of `paths` that are folders below `root`, relative to it, once each."""
    names = (relative_to(root, Path(path)) for path in paths)
    return tuple(dict.fromkeys(name for name in names if name and (root / name).is_dir()))


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that goes even if this process is killed."""
    folder = tempfile.TemporaryDirectory(prefix="poracle-", ignore_cleanup_errors=True)
    # The processes that worked in it end at the same time, and may write there once more.
    with if_killed('rm -rf -- "$1"; sleep 1; rm -rf -- "$1"', folder.name), folder:
        yield Path(folder.name).resolve()


@contextmanager
def scratch_copy(root: Path, name: str) -> Iterator[Path]:
    """A copy for a build tool to write in. Links are followed, so that no write leads back to the user's files."""
    cache = cache_dir()

    def left_out(folder: str, names: list[str]) -> set[str]:
        here = Path(folder)
        real = here.resolve()
        unusable = {
            name
            for name in names
            if (path := here / name) == cache
            or not (path.is_dir() or path.is_file())
            or (path.is_symlink() and real.is_relative_to(path.resolve()))
        }
        return unusable | _outputs(folder, names)

    with scratch_folder() as scratch:
        try:
            shutil.copytree(root, scratch / name, ignore=left_out, copy_function=_copy_writable)
        except OSError as error:
            raise PoracleError(f"{root} could not be copied for its build tool to run on: {error}") from error
        for folder, _, _ in os.walk(scratch):
            Path(folder).chmod(0o700)
        yield scratch / name


def _copy_writable(source: str, target: str) -> None:
    shutil.copy(source, target)
    Path(target).chmod(Path(target).stat().st_mode | 0o200)
