"""Files that a build makes or moves, kept in the cache: plain copies, and libraries whose package it renames."""

import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from poracle_py.cache import cached_folder, digest
from poracle_py.subjects.tree import content_key


def cached_copy(root: Path, copies: Mapping[str, str]) -> Path:
    """A folder in the cache that holds, under each key of `copies`, the file below `root` that its value names."""

    def fill(folder: Path) -> None:
        for resource, name in copies.items():
            (folder / resource).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / name, folder / resource)

    return cached_folder("generated", digest(*copies, content_key(root, copies.values())), fill)


def library_sources(files: Sequence[str], package: str) -> dict[str, str]:
    """The files of the source root that holds most of `package`: each one's name in that root, and in the project."""
    suffix = "/" + package.replace(".", "/")
    folders = Counter(name.rpartition("/")[0] for name in files if name.endswith(".java"))
    folder = next((folder for folder, _ in folders.most_common() if folder.endswith(suffix)), None)
    if folder is None:
        return {}
    prefix = folder.removesuffix(suffix) + "/"
    return {name.removeprefix(prefix): name for name in files if name.startswith(prefix) and "/" in name[len(prefix) :]}


def renamed_sources(root: Path, sources: Mapping[str, str], old: str, new: str) -> Path:
    """A source root with package `old` renamed, in paths and in text, as Jar Jar Links renames it in bytecode."""
    old_path, new_path = old.replace(".", "/"), new.replace(".", "/")

    def fill(folder: Path) -> None:
        for inner, name in sources.items():
            data = (root / name).read_bytes()
            if name.endswith(".java"):
                data = data.replace(old.encode(), new.encode()).replace(old_path.encode(), new_path.encode())
            target = folder / inner.replace(f"{old_path}/", f"{new_path}/", 1)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)

    return cached_folder("generated", digest(old, new, content_key(root, sources.values())), fill)
