"""A Defects4J checkout, described from its own files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.subjects.ant import AntBuild, Compilation, read_ant
from poracle_py.subjects.artifacts import fetch_libraries
from poracle_py.subjects.bugs import canonical_bug
from poracle_py.subjects.defects4j import CONFIG_FILE, exported_libraries
from poracle_py.subjects.folder import load_folder, resources_beside
from poracle_py.subjects.generated import cached_copy, library_sources, renamed_sources
from poracle_py.subjects.generators import ant_generators, pom_generators
from poracle_py.subjects.jars import is_junit4, shipped_jars, without_own_builds
from poracle_py.subjects.jdk import Jdk
from poracle_py.subjects.memory import Description
from poracle_py.subjects.pom import Pom, read_pom
from poracle_py.subjects.properties import first_known, read_properties
from poracle_py.subjects.subject import Subject, SubjectKind
from poracle_py.subjects.tools import ToolFailed
from poracle_py.subjects.tree import folders_in


def describe_checkout(root: Path, files: Sequence[str], framework: Path | None, jdk: Jdk) -> Description:
    subject = _declared(root)
    notes = list(subject.notes)
    poms, ant = _build_files(root, subject, notes)
    for pom in poms:
        subject = _with_pom(subject, pom)
    compilation = ant.compilation(subject.source_roots[0]) if ant else None
    inputs: list[str] = []
    if ant and compilation:
        subject = _with_ant(subject, ant, compilation, inputs)
    encodings = [*(pom.encoding for pom in poms), compilation.encoding if compilation else None]

    libraries, failures = None, []
    if framework:
        try:
            libraries = exported_libraries(framework, root)
        except ToolFailed as error:
            reason = str(error).splitlines()[-1]
            failures.append(f"`defects4j export` failed ({reason}), so the classpath comes from the checkout's files.")
    if libraries is None:
        declared = [artifact for pom in poms[:1] for artifact in pom.dependencies(with_tests=True)]
        libraries, unresolved = fetch_libraries([item for item in declared if item.name != "junit"], jdk)
        failures += unresolved
        if ant:
            subject = _with_renamed_libraries(subject, ant, files, inputs)
    libraries += [root / name for name in shipped_jars(files)]
    subject = replace(
        subject,
        classpath=without_own_builds(subject, (jar for jar in libraries if not is_junit4(jar))),
        encoding=first_known(*encodings) or subject.encoding,
        notes=(*notes, *failures),
    )
    return Description(subject, tuple(inputs), complete=not failures)


def _declared(root: Path) -> Subject:
    """What Defects4J's own two files say."""
    config = read_properties(root / CONFIG_FILE)
    build = read_properties(root / "defects4j.build.properties")
    project = config.get("pid") or build.get("d4j.project.id")
    version = config.get("vid") or build.get("d4j.bug.id")
    if not project or not version:
        raise PoracleError(f"{root / CONFIG_FILE} does not name a bug: check the bug out again.")
    if declared := build.get("d4j.dir.src.classes"):
        sources = folders_in(root, [declared])
        tests = folders_in(root, filter(None, [build.get("d4j.dir.src.tests")]))
        if not sources:
            raise PoracleError(f"The checkout {root} lacks its source folder {declared}: check the bug out again.")
    else:
        plain = load_folder(root)
        sources, tests = plain.source_roots, plain.test_roots
    fixed = f"This checkout is the fixed version ({version}), so the bug will not show on the original."
    return Subject(
        kind=SubjectKind.DEFECTS4J,
        origin=str(root),
        root=root,
        bug=canonical_bug(project + version.rstrip("bf")),
        source_roots=sources,
        resource_roots=resources_beside(root, sources),
        test_roots=tests,
        test_resource_roots=resources_beside(root, tests),
        failing_tests=tuple(filter(None, map(str.strip, build.get("d4j.tests.trigger", "").split(",")))),
        notes=(fixed,) if version.endswith("f") else (),
    )


def _build_files(root: Path, subject: Subject, notes: list[str]) -> tuple[list[Pom], AntBuild | None]:
    """The Maven files, those nearest to the sources first, and the Ant file. An unreadable one adds a note."""
    folders = [root / parent for parent in Path(subject.source_roots[0]).parents] or [root]
    poms, ant = [], None
    for path in [*(folder / name for folder in folders for name in ("pom.xml", "project.xml")), root / "build.xml"]:
        try:
            if path.name == "build.xml" and path.is_file():
                ant = read_ant(path)
            elif path.is_file():
                poms.append(read_pom(path))
        except PoracleError as error:
            notes.append(f"{error} It was passed over.")
    return poms, ant


def _with_pom(subject: Subject, pom: Pom) -> Subject:
    def resources(known: tuple[str, ...], tag: str) -> tuple[str, ...]:
        roots = folders_in(subject.root, [*known, *pom.resource_folders(tag)])
        return tuple(name for name in roots if name not in (".", *subject.source_roots, *subject.test_roots))

    return replace(
        subject,
        resource_roots=resources(subject.resource_roots, "resource"),
        test_resource_roots=resources(subject.test_resource_roots, "testResource"),
        language_level=subject.language_level or pom.language_level,
        generators=subject.generators or pom_generators(subject, pom),
    )


def _with_ant(subject: Subject, ant: AntBuild, compilation: Compilation, inputs: list[str]) -> Subject:
    roots = folders_in(subject.root, [*subject.source_roots, *compilation.source_roots])
    copies = {
        resource: name
        for resource, name in ant.copied_files(compilation.output).items()
        if not resource.startswith("META-INF/") and not any(name == f"{root}/{resource}" for root in roots)
    }
    inputs += copies.values()
    copied = [str(cached_copy(subject.root, copies))] if copies else []
    return replace(
        subject,
        source_roots=tuple(root for root in roots if root not in subject.test_roots),
        resource_roots=(*subject.resource_roots, *copied),
        language_level=subject.language_level or compilation.language_level,
        generators=subject.generators or ant_generators(subject, ant, compilation.output),
    )


def _with_renamed_libraries(subject: Subject, ant: AntBuild, files: Sequence[str], inputs: list[str]) -> Subject:
    own = tuple(f"{root}/" for root in subject.source_roots + subject.test_roots)
    others = [name for name in files if not name.startswith(own)]
    roots = []
    for old, new in ant.renamed_packages().items():
        if sources := library_sources(others, old):
            roots.append(str(renamed_sources(subject.root, sources, old, new)))
            inputs += sources.values()
    return replace(subject, source_roots=(*subject.source_roots, *roots))
