"""Projects that have a build tool: which one, and when it has to be asked again."""

from dataclasses import replace
from pathlib import Path

from poracle_py.cache import digest
from poracle_py.errors import PoracleError
from poracle_py.subjects.jars import shipped_jars
from poracle_py.subjects.jdk import Jdk
from poracle_py.subjects.memory import Description, remembered
from poracle_py.subjects.revisions import lend_history
from poracle_py.subjects.subject import Subject, SubjectKind
from poracle_py.subjects.tools import ToolFailed
from poracle_py.subjects.tree import GRADLE_FILES, content_key, project_files, scratch_copy

_BUILD_FILES = ("pom.xml", ".gradle", ".gradle.kts", "gradle.properties", ".versions.toml", ".lockfile")
_BUILD_FOLDERS = (".mvn/", "gradle/", "buildSrc/", "build-logic/")


def build_tool_of(root: Path) -> SubjectKind | None:
    if (root / "pom.xml").is_file():
        return SubjectKind.MAVEN
    return SubjectKind.GRADLE if any((root / name).is_file() for name in GRADLE_FILES) else None


def load_build(tool: SubjectKind, root: Path, project: Path, jdk: Jdk) -> Subject:
    """`root` is the user's `project` itself, or an exported revision of it."""
    files = project_files(root)
    build_files = [file for file in files if file.endswith(_BUILD_FILES) or file.startswith(_BUILD_FOLDERS)]
    # The root is not in the key, so that all revisions with the same build files share one answer.
    key = digest(tool, project.name, str(jdk.feature), content_key(root, build_files), *shipped_jars(files))
    subject = remembered(key, root, lambda: _ask(tool, root, project, jdk))

    def present(roots: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(folder for folder in roots if (root / folder).is_dir())

    return replace(
        subject,
        source_roots=present(subject.source_roots),
        resource_roots=present(subject.resource_roots),
        test_roots=present(subject.test_roots),
        test_resource_roots=present(subject.test_resource_roots),
    )


def _ask(tool: SubjectKind, root: Path, project: Path, jdk: Jdk) -> Description:
    from poracle_py.subjects.built import describe_build
    from poracle_py.subjects.gradle import gradle_modules
    from poracle_py.subjects.maven import maven_modules

    modules_in = maven_modules if tool is SubjectKind.MAVEN else gradle_modules

    def describe(compiling: bool, notes: tuple[str, ...]) -> Description:
        # Gradle names a project after its folder.
        with scratch_copy(root, project.name) as copy:
            lend_history(project, copy)
            return describe_build(tool, root, copy, modules_in(copy, jdk, compiling), notes)

    # Compiling runs the annotation processors. Old sources that this JDK refuses can still be described without it.
    try:
        return describe(True, ())
    except ToolFailed as failure:
        note = (
            f"{tool.title()} could not compile the project ({' '.join(str(failure).splitlines()[:3])}),"
            " so whatever its compiler generates is missing."
        )
        try:
            return describe(False, (note,))
        except ToolFailed:
            raise PoracleError(
                f"{tool.title()} could not build a copy of {root}. Check that it builds with Java {jdk.feature}"
                f" (--java-home picks another), and that --project is the top folder of the build.\n{failure}"
            ) from failure
