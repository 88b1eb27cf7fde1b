"""The jars that lie in a project's own folders."""

import filecmp
import re
from collections.abc import Iterable
from pathlib import Path

from poracle_py.subjects.generated import cached_copy
from poracle_py.subjects.subject import Subject
from poracle_py.subjects.tree import relative_to

_LIBRARY_FOLDERS = {"lib", "libs", "jars", "deps", "dependencies", "third_party", "thirdparty", "third-party"}


def shipped_jars(files: Iterable[str]) -> list[str]:
    """Jars at the top or in a library folder, nearest first. The others are tools and test data."""
    jars = [name for name in files if name.lower().endswith(".jar")]
    kept = [name for name in jars if "/" not in name or not _LIBRARY_FOLDERS.isdisjoint(name.lower().split("/")[-3:])]
    return sorted(kept, key=lambda name: name.count("/"))


def is_junit4(jar: Path) -> bool:
    """Whether this is JUnit 3 or 4, which Poracle brings itself."""
    return re.fullmatch(r"junit(-dep)?(-?[0-9][\w.-]*)?\.jar", jar.name.lower()) is not None


def lasting_jars(root: Path, copy: Path, entries: Iterable[Path]) -> list[Path]:
    """The classpath of a `copy` of `root`, made to outlive the copy. Its folders of classes are dropped."""
    jars = []
    for entry in dict.fromkeys(entries):
        name = relative_to(copy, entry)
        if name is None:
            jars.append(entry)
        elif (copy / name).is_file():
            shipped = (root / name).is_file() and filecmp.cmp(root / name, copy / name, shallow=False)
            jars.append(root / name if shipped else cached_copy(copy, {entry.name: name}) / entry.name)
    return jars


def without_own_builds(subject: Subject, jars: Iterable[Path]) -> tuple[Path, ...]:
    """Leave out builds of the subject itself, whose stale classes would hide a file that a patch deletes."""
    import zipfile

    own = {
        name.removeprefix(f"{root}/").removesuffix(".java") + ".class"
        for root in subject.source_roots
        for name in subject.files_below((root,))
        if name.endswith(".java") and not name.endswith("-info.java")
    }

    def is_own(jar: Path) -> bool:
        try:
            with zipfile.ZipFile(jar) as archive:
                classes = {name for name in archive.namelist() if name.endswith(".class") and "$" not in name}
        except OSError, zipfile.BadZipFile:
            return jar.is_file()  # javac stops at a broken jar, but passes over a missing one.
        # A library of which the subject overrides a class or two is still a library.
        return len(own & classes) * 2 > min(len(own), len(classes))

    return tuple(jar for jar in dict.fromkeys(jars) if not is_own(jar))
