"""Where tests run. They open files by relative paths and may write there, so it is a copy of the project's data."""

import shutil
import stat
from pathlib import Path

from poracle_py.subjects import Subject

_NOT_DATA = (".java", ".class", ".jar", ".html")
_LARGEST_DATA_FILE = 16 << 20
_BUILD_FOLDERS = {"pom.xml": "target", "build.gradle": "build", "build.gradle.kts": "build"}
"""Tests take these for granted."""


class WorkFolder:
    def __init__(self, subject: Subject, folder: Path, temporary: Path) -> None:
        self._root, self._folder, self._temporary = subject.root, folder, temporary
        sources = ((name, subject.root / name) for name in subject.files_below((".",)) if not name.endswith(_NOT_DATA))
        self._data = [name for name, file in sources if file.is_file() and file.stat().st_size <= _LARGEST_DATA_FILE]
        self._copied: dict[Path, int] = {}
        """When each copy last changed in any way."""
        self._fill()

    def restore(self) -> None:
        """Undo what a run did to the working and temporary folders, so that the next one finds them as new."""
        self._clear(self._temporary)
        self._clear(self._folder)
        self._fill()

    def _clear(self, folder: Path) -> None:
        folder.chmod(stat.S_IRWXU)
        for entry in list(folder.iterdir()):
            status = entry.lstat()
            if stat.S_ISDIR(status.st_mode):
                self._clear(entry)
                if not any(entry.iterdir()):
                    entry.rmdir()
            elif self._copied.get(entry) != status.st_ctime_ns:
                entry.unlink()

    def _fill(self) -> None:
        for name in self._data:
            copy = self._folder / name
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._root / name, copy)
            self._copied[copy] = copy.stat().st_ctime_ns
        for build_file, output in _BUILD_FOLDERS.items():
            if (self._root / build_file).is_file() and not (self._folder / output).exists():
                (self._folder / output).mkdir()
