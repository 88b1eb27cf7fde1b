"""Compiles the original once for each content, into the cache."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from poracle_py.cache import cached_folder, digest
from poracle_py.errors import PoracleError
from poracle_py.jvm.launch import HAMCREST_JAR, JUNIT_JAR
from poracle_py.jvm.salvage import Compiled, compile_what_compiles, read_compiled
from poracle_py.jvm.toolchain import Toolchain, lines
from poracle_py.subjects import CLASSES_PLACEHOLDER, Generator, Subject, SubjectKind
from poracle_py.subjects.tree import content_key

_FORMAT = "build 2"
_OLDEST_LEVEL = 8
_WORD = re.compile(r"[\w$]+")


@dataclass(frozen=True)
class Build:
    subject: Subject
    key: str
    main: Compiled
    libraries: tuple[Path, ...]
    notes: tuple[str, ...]

    @property
    def classpath(self) -> tuple[Path, ...]:
        return (self.main.folder, *self.libraries)

    @cached_property
    def words(self) -> dict[str, frozenset[str]]:
        """The names that each compiled source file mentions."""
        return {name: words_in(self.subject.read(name)) for name in sorted(set(self.main.origins.values()))}

    def explain_missing_classes(self) -> str:
        """What may be behind a class that is not found."""
        causes = [f"{name} does not compile ({why})" for name, why in list(self.main.skipped.items())[:2]]
        causes += [f"{entry} is missing from the disk" for entry in self.subject.classpath if not entry.exists()][:3]
        return f" Note that {'; '.join(causes)}. --classpath adds libraries." if causes else ""


def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


def build_subject(subject: Subject, toolchain: Toolchain) -> Build:
    own = tuple(entry for entry in subject.classpath if entry.exists())
    # Some programs keep test support among their sources.
    libraries = (*own, JUNIT_JAR, HAMCREST_JAR)
    names = subject.files_below(subject.source_roots + subject.resource_roots)
    names = [name for name in names if not subject.is_test(name)]
    key = digest(
        _FORMAT,
        toolchain.jdk.version,
        repr((subject.encoding, _levels(subject, toolchain), subject.generators, subject.source_roots)),
        *_stamps(own),
        content_key(subject.root, names),
    )

    def fill(entry: Path) -> None:
        sources = {name: subject.read(name) for name in subject.source_files if not name.endswith("module-info.java")}
        compiled = compile_what_compiles(toolchain, sources, libraries, _levels(subject, toolchain), entry)
        if not compiled.origins:
            why = next(iter(compiled.skipped.values()), "it has no Java sources")
            raise PoracleError(f"{subject.origin} does not compile: {why}. --classpath adds libraries.")
        copy_resources(subject, names, subject.resource_roots + subject.source_roots, compiled.folder)
        failures = (_generate(generator, compiled.folder, libraries, toolchain) for generator in subject.generators)
        (entry / "notes.json").write_text(json.dumps(list(filter(None, failures))))

    entry = cached_folder("builds", key, fill)
    main = read_compiled(entry)
    notes = json.loads((entry / "notes.json").read_bytes())
    if main.skipped:
        first = next(iter(main.skipped.values()))
        notes.append(f"{len(main.skipped)} of the original's files do not compile and are left out, such as {first}.")
    if refused := [error for errors in main.disabled.values() for error in errors.values()]:
        notes.append(
            f"Methods of the original that do not compile will throw instead: {len(refused)}, such as {refused[0]}."
        )
    return Build(subject, key, main, libraries, tuple(notes))


def _stamps(libraries: Iterable[Path]) -> Iterator[str]:
    for library in libraries:
        for file in sorted(library.rglob("*")) if library.is_dir() else [library]:
            status = file.stat()
            yield f"{file} {status.st_size} {status.st_mtime_ns}"


def _levels(subject: Subject, toolchain: Toolchain) -> list[int]:
    """The language levels to try. Old sources may need the oldest; patches are freest at the newest."""
    newest = toolchain.jdk.feature
    if subject.language_level and subject.kind in (SubjectKind.MAVEN, SubjectKind.GRADLE):
        return [min(max(subject.language_level, _OLDEST_LEVEL), newest)]
    return [newest, _OLDEST_LEVEL]


def resource_name(name: str, roots: Iterable[str]) -> str | None:
    """The name under which a class loader finds this file of the subject."""
    root = _root_of(name, roots)
    return None if root is None else name if root == "." else name[len(root) + 1 :]


def _root_of(name: str, roots: Iterable[str]) -> str | None:
    return max((root for root in roots if root == "." or name.startswith(root + "/")), key=len, default=None)


def copy_resources(subject: Subject, names: Iterable[str], roots: Sequence[str], out: Path) -> None:
    """Of two files with one resource name, the one below the earlier root stays."""
    order = {root: place for place, root in reversed(list(enumerate(roots)))}
    for name in sorted(names, key=lambda found: order.get(_root_of(found, roots) or "", 0), reverse=True):
        # A class file among the sources is left over from another compilation.
        if not name.endswith((".java", ".class")) and (resource := resource_name(name, roots)):
            (out / resource).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(subject.root / name, out / resource)


def _generate(generator: Generator, classes: Path, libraries: Sequence[Path], toolchain: Toolchain) -> str | None:
    def filled(text: str) -> str:
        return text.replace(CLASSES_PLACEHOLDER, str(classes))

    for folder in generator.folders:
        Path(filled(folder)).mkdir(parents=True, exist_ok=True)
    arguments = list(map(filled, generator.arguments))
    properties = {name: filled(value) for name, value in generator.properties}
    failure = toolchain.call(
        lambda entry: entry.bench(str(classes), lines(libraries), False).runMain(
            generator.main_class, arguments, properties
        )
    )
    return f"The build's {generator.main_class} failed, so resources may be missing: {failure}" if failure else None
