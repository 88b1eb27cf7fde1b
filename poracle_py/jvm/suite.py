"""Compiles and runs a subject's own tests."""

import json
import re
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from poracle_py.cache import cached_folder, digest
from poracle_py.jvm.building import Build, copy_resources, words_in
from poracle_py.jvm.launch import BRIDGE_JAR, JUNIT_JAR, temporary_folder
from poracle_py.jvm.salvage import compile_what_compiles, read_compiled
from poracle_py.jvm.toolchain import Toolchain, ToolchainLost, lines
from poracle_py.jvm.variants import Variant
from poracle_py.jvm.work_folder import WorkFolder
from poracle_py.subjects import Subject, SubjectKind
from poracle_py.subjects.tree import content_key

_CUT_SHORT = {"exit": "it calls System.exit", "crash": "it crashes the JVM", "fuel": "it ran out of fuel"}
_TEST_NAME = re.compile(r"Test\w*|\w*(Test|Tests|TestCase)")


@dataclass(frozen=True)
class Failure:
    message: str
    types: tuple[str, ...] = ()
    """The classes of the exception and of its causes, with their superclasses."""
    repeatable: bool = True
    """Whether running the test again is worth the time."""


@dataclass(frozen=True)
class SuiteRun:
    tests: Mapping[str, Failure | None]
    methods: frozenset[str]
    """The methods that ran, on the original only."""
    seconds: float
    blocked: tuple[str, ...] = ()
    """What the guard stopped. A failure is then no evidence."""
    fuel: int = 0


class SuiteIndex:
    """Finds test classes by name and by what they use, without compiling them."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self.files = [name for name in subject.test_files if not name.endswith("-info.java")]
        self._headers: dict[str, tuple[str, tuple[str, ...]]] = {}
        self._declaring: dict[str, dict[str, list[str]]] = {}

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {name: self._subject.read(name) for name in self.files}

    def class_of(self, file: str) -> str:
        package, _ = self._header(file)
        return f"{package}.{Path(file).stem}" if package else Path(file).stem

    def file_of(self, selector: str) -> str | None:
        """The source of a `Class` or `Class::method`, whose package may be left out."""
        suffix = "/" + selector.partition("::")[0].partition("$")[0].replace(".", "/") + ".java"
        return next((name for name in self.files if f"/{name}".endswith(suffix)), None)

    def test_files(self) -> list[str]:
        # Defects4J's builds go by the name alone, and some of their other classes are benchmarks that take minutes.
        any_name = self._subject.kind is not SubjectKind.DEFECTS4J
        return [
            name
            for name in self.files
            if _TEST_NAME.fullmatch(Path(name).stem) or (any_name and "@Test" in self._texts[name])
        ]

    def using(self, changed: Iterable[str], build: Build) -> list[str]:
        """The test files that mention a changed file's class, directly or through other classes."""
        words = build.words | {name: words_in(text) for name, text in self._texts.items()}
        reached = set(changed)
        frontier = set(reached)
        while frontier:
            names = {Path(file).stem for file in frontier}
            frontier = {file for file, used in words.items() if file not in reached and not names.isdisjoint(used)}
            reached |= frontier
        return [name for name in self.test_files() if name in reached]

    def needed_by(self, files: Iterable[str]) -> dict[str, str]:
        """These files and the test files that they mention, directly or not."""
        needed: dict[str, str] = {}
        pending = list(files)
        while pending:
            if (name := pending.pop()) not in needed:
                needed[name] = self._texts[name]
                declaring = self._seen_from(self._header(name)[0])
                pending += [file for word in words_in(needed[name]) & declaring.keys() for file in declaring[word]]
        return dict(sorted(needed.items()))

    def _seen_from(self, package: str) -> dict[str, list[str]]:
        """The files of each top-level type. Only its own package sees one that is not named after its file."""
        if package not in self._declaring:
            declaring = self._declaring[package] = {}
            for file, text in self._texts.items():
                may_be_in_it = text.count(package) > text.count(f"{package}.")
                for name in {Path(file).stem, *(self._header(file)[1] if may_be_in_it else ())}:
                    declaring.setdefault(name, []).append(file)
        return self._declaring[package]

    def _header(self, file: str) -> tuple[str, tuple[str, ...]]:
        """The package and the top-level types."""
        # The parser takes a while to load, and a run without tests needs it only after its verdicts.
        from poracle_py.source.declarations import package_of, type_names
        from poracle_py.source.syntax import Syntax

        if file not in self._headers:
            syntax = Syntax(self._subject.read(file))
            self._headers[file] = package_of(syntax), type_names(syntax)
        return self._headers[file]


class Suite:
    """Some of a subject's test files, compiled against the original."""

    def __init__(self, build: Build, toolchain: Toolchain, index: SuiteIndex, files: Iterable[str]) -> None:
        self._build, self._toolchain, self._index, self._files = build, toolchain, index, sorted(set(files))
        # The subject's JUnit 3 or 4 may be too old for the runner.
        self._libraries = (JUNIT_JAR, *build.libraries, BRIDGE_JAR)
        self._bench: tuple[Any, Any] | None = None
        self._recompiled: dict[str, Mapping[str, str]] = {}
        subject = build.subject
        roots = subject.test_resource_roots + subject.test_roots
        names = subject.files_below(roots)

        def fill(entry: Path) -> None:
            classpath = (build.main.folder, *self._libraries)
            levels = (build.main.level, 8)
            compiled = compile_what_compiles(toolchain, index.needed_by(self._files), classpath, levels, entry)
            copy_resources(subject, names, roots, compiled.folder)

        key = digest(build.key, content_key(subject.root, names), *self._files)
        self.compiled = read_compiled(cached_folder("tests", key, fill))
        self._work = WorkFolder(subject, toolchain.work_folder, temporary_folder(toolchain.scratch))
        self._listens = False
        """Whether the original has opened a server socket, after which a patch may."""
        self._threads: dict[str, int] = {}
        """How many the original leaves running, by selector."""

    def run(self, selector: str, variant: Variant | None, timeout: float, fuel: int | None = None) -> SuiteRun:
        """Run a `Class` or a `Class::method` on a variant, or on the original.

        Running out of `fuel` is a failure that, unlike a timeout, does not cost a new JVM.
        """
        skipped = self._skipped_for(variant) if variant else self.compiled.skipped
        if why := skipped.get(self._index.file_of(selector) or ""):
            failure = Failure(f"the test does not compile: {why}", ("<compiler>",), repeatable=False)
            return SuiteRun({selector: failure}, frozenset(), 0.0)
        overlay, removed = (variant.spec.overlay, lines(variant.spec.removed_files)) if variant else ("", "")
        arguments = (overlay, removed, selector, int(timeout * 1000), -1 if fuel is None else fuel, self._listens)
        started = time.monotonic()
        answer: dict[str, Any] = {"ending": "crash", "tests": {}, "methods": [], "attempts": [], "wrote": True}
        with suppress(ToolchainLost):
            answer |= json.loads(self._toolchain.call(lambda entry: self._bench_of(entry).run(*arguments)))
        seconds = time.monotonic() - started
        self._tidy(selector, variant, answer)
        tests = {
            name: found and Failure(found["message"], tuple(found["types"])) for name, found in answer["tests"].items()
        }
        if answer["ending"] == "timeout":
            tests = {selector: Failure(f"it did not finish within {timeout:.0f} s", repeatable=False)}
        elif answer["ending"] != "done":
            tests = {selector: Failure(_CUT_SHORT[answer["ending"]], repeatable=False)}
        return SuiteRun(tests, frozenset(answer["methods"]), seconds, tuple(answer["attempts"]), answer.get("fuel", 0))

    def _tidy(self, selector: str, variant: Variant | None, answer: Mapping[str, Any]) -> None:
        """Leave nothing of a run for the next one to meet."""
        threads = answer.get("threads", 0)
        if variant is None:
            self._threads[selector] = threads
            self._listens = answer.get("listens", self._listens)
        if answer["ending"] == "timeout" or threads > self._threads.get(selector, 0):
            self._toolchain.stop()
        if answer["wrote"]:
            self._work.restore()

    def _bench_of(self, entry: Any) -> Any:
        if self._bench is None or self._bench[0] is not entry:
            # Maven and Gradle run tests with assertions on, and Defects4J does not.
            assertions = self._build.subject.kind is not SubjectKind.DEFECTS4J
            folders = lines((self.compiled.folder, self._build.main.folder))
            self._bench = (entry, entry.bench(folders, lines(self._libraries), assertions))
        return self._bench[1]

    def _skipped_for(self, variant: Variant) -> Mapping[str, str]:
        """Compile the tests into the variant if it changes what they were compiled against."""
        if not variant.changes_api:
            return self.compiled.skipped
        overlay = Path(variant.spec.overlay)
        if overlay.name not in self._recompiled:
            entry = overlay.with_name(f"{overlay.name}-tests")
            entry.mkdir()
            classpath = (overlay, self._build.main.folder, *self._libraries)
            sources = self._index.needed_by(self._files)
            compiled = compile_what_compiles(self._toolchain, sources, classpath, [self.compiled.level], entry)
            shutil.copytree(compiled.folder, overlay, dirs_exist_ok=True)
            self._recompiled[overlay.name] = compiled.skipped
        return self._recompiled[overlay.name]
