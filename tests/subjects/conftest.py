import os
import shlex
import sys
import zipfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import pytest

from poracle_py.subjects import Subject, find_defects4j, find_jdk, load_subject


@pytest.fixture(autouse=True)
def own_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """An empty cache, and no Defects4J even where the developer has one."""
    monkeypatch.setenv("PORACLE_CACHE_DIR", str(tmp_path / "the cache"))
    monkeypatch.delenv("D4J_HOME", raising=False)
    monkeypatch.setattr(
        "poracle_py.subjects.loading.find_defects4j",
        lambda: find_defects4j() if "D4J_HOME" in os.environ else None,
    )


@pytest.fixture
def root(tmp_path: Path) -> Path:
    folder = tmp_path / "my prøject"
    folder.mkdir()
    return folder


@pytest.fixture
def write(root: Path) -> Callable[..., Path]:
    """Write files below a folder. A value that is a dictionary makes a jar."""

    def write(files: Mapping[str, str | bytes | dict[str, str | bytes]], folder: Path = root) -> Path:
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, dict):
                with zipfile.ZipFile(path, "w") as jar:
                    for entry, data in content.items():
                        jar.writestr(entry, data)
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture
def load() -> Callable[..., Subject]:
    def load(
        project: Path | None = None, bug: str | None = None, base: str | None = None, classpath: Sequence[Path] = ()
    ) -> Subject:
        return load_subject(bug=bug, project=project, base=base, classpath=classpath, jdk=find_jdk(None))

    return load


@pytest.fixture
def no_processes(monkeypatch: pytest.MonkeyPatch) -> Callable[[], None]:
    """Once called, starting a process fails the test."""
    return lambda: monkeypatch.setattr("subprocess.Popen", lambda command, **_: pytest.fail(f"{command} was started"))


@pytest.fixture
def snapshot() -> Callable[[Path], dict[Path, bytes]]:
    return lambda folder: {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def program() -> Callable[[Path, str], None]:
    """Install Python source as an executable."""

    def program(path: Path, source: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -c {shlex.quote(source)} "$@"\n')
        path.chmod(0o755)

    return program
