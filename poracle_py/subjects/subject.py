"""What every later step needs to know about the buggy program."""

import os
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

CLASSES_PLACEHOLDER = "{classes}"


class SubjectKind(StrEnum):
    DEFECTS4J = "defects4j"
    MAVEN = "maven"
    GRADLE = "gradle"
    FOLDER = "folder"
    RELEASE = "release"
    BUNDLED = "bundled"


@dataclass(frozen=True)
class Generator:
    """A program of the subject's own that its build runs to make resources.

    In `arguments` and `folders` (which are created first), `CLASSES_PLACEHOLDER` stands for the compiled classes.
    """

    main_class: str
    arguments: tuple[str, ...] = ()
    properties: tuple[tuple[str, str], ...] = ()
    folders: tuple[str, ...] = ()


@dataclass(frozen=True)
class Subject:
    """A Java program on disk. Nothing ever writes below `root`.

    Roots are POSIX paths relative to `root` ("." for itself), or absolute for what a build tool generated elsewhere.
    Files that are not Java in a source or test root are resources too.
    """

    kind: SubjectKind
    origin: str
    """Where it came from, for the report: a path, or a release's coordinates."""
    root: Path
    source_roots: tuple[str, ...]
    bug: str | None = None
    resource_roots: tuple[str, ...] = ()
    test_roots: tuple[str, ...] = ()
    test_resource_roots: tuple[str, ...] = ()
    classpath: tuple[Path, ...] = ()
    """Libraries of the sources and of the tests. Entries may be missing from the disk."""
    failing_tests: tuple[str, ...] = ()
    """`Class::method` of each test that shows the bug, where that is known."""
    encoding: str = "utf-8"
    language_level: int | None = None
    """The Java release that the build asks for, where it says."""
    generators: tuple[Generator, ...] = ()
    notes: tuple[str, ...] = ()
    """What the user should know about how it was loaded."""

    @cached_property
    def source_files(self) -> tuple[str, ...]:
        return tuple(
            name for name in self.files_below(self.source_roots) if name.endswith(".java") and not self.is_test(name)
        )

    @cached_property
    def test_files(self) -> tuple[str, ...]:
        return tuple(name for name in self.files_below(self.test_roots) if name.endswith(".java"))

    def files_below(self, roots: tuple[str, ...]) -> list[str]:
        """The files below these roots, named as the roots are, in a fixed order. Hidden folders are left out."""
        found: set[str] = set()
        for root in roots:
            top = str(self.root / root)
            for folder, folders, files in os.walk(top):
                folders[:] = [name for name in folders if not name.startswith(".")]
                prefix = Path(root + folder[len(top) :]).as_posix() + "/"
                found.update(prefix.removeprefix("./") + name for name in files)
        return sorted(found)

    def is_test(self, name: str) -> bool:
        return any(name.startswith(root + "/") for root in self.test_roots + self.test_resource_roots)

    def read(self, name: str) -> str:
        """A file's text with its line ends as they are. `encode` gives the same bytes back."""
        return (self.root / name).read_bytes().decode(self.encoding, "surrogateescape")

    def encode(self, text: str) -> bytes:
        return text.encode(self.encoding, "surrogateescape")
