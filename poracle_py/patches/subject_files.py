"""Which file of the subject a patch means by a path."""

import os
import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import takewhile

from poracle_py.errors import InvalidPatch
from poracle_py.subjects.subject import Subject

Parts = tuple[str, ...]

_TEST_FOLDERS = frozenset({"test", "tests"})
_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")
# Unlike the methods of Path, these answer False for a name that the file system cannot hold.
_is_file, _is_folder = os.path.isfile, os.path.isdir


class Area(Enum):
    PROGRAM = auto()
    TESTS = auto()
    ELSEWHERE = auto()


@dataclass(frozen=True)
class Target:
    path: str
    area: Area


class SubjectFiles:
    """The subject's files, listed and read once for all patches."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        # What a build generated outside the root is not the user's to patch.
        self._roots = tuple(root for root in subject.source_roots + subject.resource_roots if not _ABSOLUTE.match(root))
        self._test_roots = subject.test_roots + subject.test_resource_roots
        self._texts: dict[str, str | None] = {}
        self._found: dict[str, Target | None] = {}

    def text(self, path: str) -> str | None:
        if path not in self._texts:
            try:
                self._texts[path] = self.subject.read(path) if _is_file(self.subject.root / path) else None
            except OSError as error:
                raise InvalidPatch(f"{path} cannot be read: {error.strerror}.") from error
        return self._texts[path]

    def sources_with(self, word: str) -> list[tuple[str, str]]:
        """The path and text of each Java source that holds this word."""
        texts = ((path, self.text(path) or "") for path in self.subject.source_files if not _ABSOLUTE.match(path))
        return [(path, text) for path, text in texts if word in text]

    def has_failing_test(self, path: str) -> bool:
        """Whether a test that shows the bug is named after this source, which tells twins apart."""
        stem = "/" + path.removesuffix(".java").removesuffix("Impl")
        classes = (test.partition("::")[0] for test in self.subject.failing_tests)
        # JUnit 3 projects often keep a package's tests in `junit` below it.
        return any(stem.endswith("/" + re.sub(r"Tests?$|junit\.", "", name).replace(".", "/")) for name in classes)

    def existing(self, written: str) -> Target | None:
        """The file that a path names, however much of its front was added or cut off."""
        if written not in self._found:
            self._found[written] = self._search(written)
        return self._found[written]

    def place(self, written: str) -> Target:
        """Where a file belongs that the subject does not have."""
        parts = _parts(written)
        if any(_from_root(parts, root) for root in self._test_roots):
            return Target("/".join(parts), Area.TESTS)
        for root in sorted(self._roots, key=len, reverse=True):
            if path := _from_root(parts, root):
                return Target(path, Area.PROGRAM)
        for start in range(len(parts) - 1):
            if parts[start] in _TEST_FOLDERS:
                return Target("/".join(parts), Area.TESTS)
            if target := self._in_package(parts[:start], parts[start:]):
                return target
        if _ABSOLUTE.match(written):
            raise InvalidPatch(f"The path {written} leaves the subject.")
        return self._target("/".join(parts))

    def _search(self, written: str) -> Target | None:
        parts = _parts(written)
        in_tests = any(_from_root(parts, root) for root in self._test_roots)
        for start in range(len(parts)):
            path = "/".join(parts[start:])
            if _is_file(self.subject.root / path):
                target = self._target(path)
                # A stray namesake at the top must not hide the source that the whole path names.
                if start == 0 or target.area is (Area.TESTS if in_tests else Area.PROGRAM):
                    return target
        if in_tests:
            return None
        shared = {path: self._shared_suffix(parts, path) for path in self._by_name.get(parts[-1], ())}
        longest = max(shared.values(), default=0)
        best = [path for path, length in shared.items() if length == longest > 0]
        if len(best) > 1:
            raise InvalidPatch(f"The path {written} is ambiguous: it fits {best[0]} and {best[1]}.")
        return self._target(best[0]) if best else None

    def _shared_suffix(self, parts: Parts, path: str) -> int:
        """How many trailing parts agree, if they make up all that was written or the file's whole package path."""
        own = path.split("/")
        length = sum(takewhile(bool, map(str.__eq__, reversed(own), reversed(parts), strict=False)))
        front = "/".join(own[: len(own) - length])
        covers_package = any(f"{root}/".startswith(f"{front}/") for root in self._roots) or not front
        return length if length == len(parts) or (covers_package and not _TEST_FOLDERS & {*parts[:-length]}) else 0

    def _in_package(self, front: Parts, rest: Parts) -> Target | None:
        """The new file's place, if `rest` starts at one of the program's top packages."""
        top = self.subject.root
        if front and _is_folder(top.joinpath(*front)):
            return None
        roots = [root for root in self._roots if _is_folder(top / root / rest[0])]
        roots = [root for root in roots if (root in self.subject.source_roots) == rest[-1].endswith(".java")] or roots
        roots = [root for root in roots if _is_folder(top.joinpath(root, *rest[:-1]))] or roots
        if len(roots) > 1:
            raise InvalidPatch(f"The path {'/'.join(rest)} is ambiguous: it fits below {roots[0]} and {roots[1]}.")
        return self._target(posixpath.normpath(posixpath.join(roots[0], *rest))) if roots else None

    def _target(self, path: str) -> Target:
        if self.subject.is_test(path):
            return Target(path, Area.TESTS)
        inside = any(root == "." or path.startswith(root + "/") for root in self._roots)
        hidden = any(part.startswith(".") for part in path.split("/"))
        return Target(path, Area.PROGRAM if inside and not hidden else Area.ELSEWHERE)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self.subject.files_below(self._roots + self._test_roots):
            paths[posixpath.basename(path)].append(path)
        return paths


def files_of(subject: Subject) -> SubjectFiles:
    # Keyed by identity too, because an equal Subject of a later run may see edited files.
    return _files_of(subject, id(subject))


@lru_cache(maxsize=4)
def _files_of(subject: Subject, identity: int) -> SubjectFiles:
    return SubjectFiles(subject)


def leaves_subject(written: str) -> bool:
    return ".." in re.split(r"[/\\]", written)


def _parts(written: str) -> Parts:
    if leaves_subject(written):
        raise InvalidPatch(f"The path {written} leaves the subject.")
    parts = tuple(part for part in re.split(r"[/\\]", written) if part not in ("", "."))
    if not parts or "\0" in written or len(written) > 4096:
        raise InvalidPatch(f"{written[:80]!r} is not a file's path.")
    return parts


def _from_root(parts: Parts, root: str) -> str | None:
    """The end of the path from where it spells out `root`."""
    _, found, rest = ("/" + "/".join(parts)).partition(f"/{root}/")
    return f"{root}/{rest}" if found else None
