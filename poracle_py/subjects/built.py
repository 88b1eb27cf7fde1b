"""One subject from what a build tool said about its modules, after it ran on a copy of the project."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.subjects.generated import cached_copy
from poracle_py.subjects.jars import lasting_jars, without_own_builds
from poracle_py.subjects.memory import Description
from poracle_py.subjects.properties import first_known
from poracle_py.subjects.subject import Subject, SubjectKind
from poracle_py.subjects.tree import project_files, relative_to

_PROSE = {".md", ".adoc", ".rst"}


@dataclass(frozen=True)
class SourceSet:
    """A module's main code, or its tests. The paths are those of the copy."""

    sources: tuple[Path, ...]
    processor_output: Path | None
    """Where annotation processors wrote their sources."""
    resources: tuple[Path, ...]
    outputs: tuple[Path, ...]
    """Where the build put classes and finished resources."""


@dataclass(frozen=True)
class Module:
    build_folder: Path
    main: SourceSet
    test: SourceSet
    classpath: tuple[Path, ...]
    encoding: str | None
    language_level: int | None


def describe_build(
    kind: SubjectKind, root: Path, copy: Path, modules: Sequence[Module], notes: tuple[str, ...]
) -> Description:
    """Roots that do not exist yet are listed too, because the description outlives edits to the sources."""
    roots = _Roots(root, copy, tuple(module.build_folder for module in modules))
    main, test = [module.main for module in modules], [module.test for module in modules]
    subject = Subject(
        kind=kind,
        origin=str(root),
        root=root,
        source_roots=roots.of_sources(main),
        resource_roots=roots.of_resources(main),
        test_roots=roots.of_sources(test),
        test_resource_roots=roots.of_resources(test),
        encoding=first_known(*(module.encoding for module in modules)) or "utf-8",
        language_level=max(filter(None, (module.language_level for module in modules)), default=None),
        notes=notes,
    )
    if not subject.source_files:
        raise PoracleError(f"The build in {root} has no Java sources: give --project the folder of a Java project.")
    jars = lasting_jars(root, copy, (entry for module in modules for entry in module.classpath))
    processed = any(part.processor_output and _files(part.processor_output) for part in main + test)
    return _watching(replace(subject, classpath=without_own_builds(subject, jars)), processed)


def _watching(subject: Subject, processed: bool) -> Description:
    """Name the files on which the generated ones may depend. Only annotation processors read the Java sources."""
    files = project_files(subject.root)
    if any(Path(name).is_absolute() for name in subject.source_roots + subject.test_roots):
        compiled = {*subject.source_files, *subject.test_files}
        inputs = [name for name in files if name not in compiled and Path(name).suffix not in _PROSE]
        suffixes = {Path(name).suffix for name in inputs} - {"", ".java"} | ({".java"} if processed else set())
        return Description(subject, tuple(inputs), tuple(sorted(suffixes)))
    resource_roots = subject.resource_roots + subject.test_resource_roots
    made = {Path(name).name for name in subject.files_below(tuple(filter(os.path.isabs, resource_roots)))}
    return Description(subject, tuple(name for name in files if Path(name).name in made))


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@dataclass(frozen=True)
class _Roots:
    """Tells the project's own folders from what its build made, and moves the latter into the cache."""

    root: Path
    copy: Path
    build_folders: tuple[Path, ...]

    def of_sources(self, parts: Iterable[SourceSet]) -> tuple[str, ...]:
        found = []
        for folder in (folder for part in parts for folder in (*part.sources, part.processor_output) if folder):
            name = self._own(folder)
            names = [file for file in _files(folder) if file.endswith(".java")]
            made = [file for file in names if not (name and (self.root / name / file).exists())]
            found += [name, self._keep(folder, made)]
        return tuple(dict.fromkeys(filter(None, found)))

    def of_resources(self, parts: Iterable[SourceSet]) -> tuple[str, ...]:
        """What the build filtered, moved or generated comes first, to hide the raw files."""
        found = []
        for part in parts:
            own = list(filter(None, map(self._own, part.resources)))
            raw = [self.root / name for name in filter(None, [*own, *map(self._own, part.sources)])]
            for output in part.outputs:
                names = [file for file in _files(output) if not file.endswith((".class", ".java"))]
                changed = [file for file in names if not any(_same(output / file, folder / file) for folder in raw)]
                found.append(self._keep(output, changed))
            found += own
        return tuple(dict.fromkeys(filter(None, found)))

    def _own(self, folder: Path) -> str | None:
        if any(folder.is_relative_to(build) for build in self.build_folders):
            return None
        return relative_to(self.copy, folder)

    @staticmethod
    def _keep(folder: Path, names: Sequence[str]) -> str | None:
        return str(cached_copy(folder, {name: name for name in names})) if names else None


def _same(made: Path, raw: Path) -> bool:
    return raw.is_file() and raw.read_bytes() == made.read_bytes()
