"""Choosing where the subject comes from. Modules that a remembered subject does not need are imported late."""

import codecs
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from poracle_py.cache import digest
from poracle_py.errors import PoracleError
from poracle_py.subjects.bugs import canonical_bug, split_bug
from poracle_py.subjects.builds import build_tool_of, load_build
from poracle_py.subjects.defects4j import CONFIG_FILE, check_out
from poracle_py.subjects.folder import load_folder
from poracle_py.subjects.jars import shipped_jars
from poracle_py.subjects.jdk import Jdk
from poracle_py.subjects.junit import with_junit_platform
from poracle_py.subjects.memory import Description, remembered
from poracle_py.subjects.revisions import export_revision
from poracle_py.subjects.standins import StandIn, stand_in_for
from poracle_py.subjects.subject import Subject, SubjectKind
from poracle_py.subjects.tools import find_defects4j, find_maven
from poracle_py.subjects.tree import content_key, project_files

_CHECKOUT_FILES = (CONFIG_FILE, ".properties", "pom.xml", "project.xml", "build.xml")


def load_subject(
    *, bug: str | None, project: Path | None, base: str | None, classpath: Sequence[Path], jdk: Jdk
) -> Subject:
    """The subject in `project` (at revision `base`), else `bug` from Defects4J, else the bug's stand-in."""
    bug = canonical_bug(bug) if bug else None
    if project is not None:
        subject = _from_project(project.expanduser().resolve(), base, bug, jdk)
    elif base is not None:
        raise PoracleError("--base names a revision of a project: give the project's folder with --project.")
    elif bug:
        subject = _from_name(bug, jdk)
    else:
        raise PoracleError("There is no subject: name a bug with --bug, or a project's folder with --project.")
    extra = [entry.expanduser().absolute() for entry in classpath]
    missing = [f"The --classpath entry {entry} does not exist." for entry in extra if not entry.exists()]
    subject = replace(
        subject,
        classpath=tuple(dict.fromkeys([*extra, *subject.classpath])),
        encoding=_codec(subject.encoding),
        notes=(*subject.notes, *missing),
    )
    return with_junit_platform(subject, jdk)


def _codec(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        raise PoracleError(f"The build's source encoding {encoding!r} is unknown: correct the build file.") from None
    # Java does not know every name that Python prefers, so the build's spelling stays.
    return name if name == "utf-8" else encoding


def _from_project(project: Path, base: str | None, bug: str | None, jdk: Jdk) -> Subject:
    if not project.is_dir():
        raise PoracleError(f"The project {project} is not a folder: check --project.")
    root = project if base is None else export_revision(project, base)
    if (root / CONFIG_FILE).is_file() or (root / "defects4j.build.properties").is_file():
        subject = _from_checkout(root, jdk)
    elif tool := build_tool_of(root):
        subject = load_build(tool, root, project, jdk)
    else:
        subject = load_folder(root)
    if bug and subject.bug and bug != subject.bug:
        raise PoracleError(f"{project} is a checkout of {subject.bug}, not of {bug}: correct --bug or leave it out.")
    return replace(subject, bug=subject.bug or bug, origin=str(project) if base is None else f"{project} at {base}")


def _from_name(bug: str, jdk: Jdk) -> Subject:
    parts, framework = split_bug(bug), find_defects4j()
    if parts and framework:
        return replace(_from_checkout(check_out(framework, *parts), jdk), origin=f"Defects4J {parts[0]}-{parts[1]}b")
    if stand_in := stand_in_for(bug):
        return _from_stand_in(stand_in, jdk)
    if parts:
        raise PoracleError(
            f"No release stands in for {bug}, and Defects4J was not found: set D4J_HOME to an installation,"
            " or give a checkout with --project."
        )
    raise PoracleError(f"{bug!r} is not a known bug: see `poracle bugs`, or give its project's folder with --project.")


def _from_checkout(root: Path, jdk: Jdk) -> Subject:
    files, framework = project_files(root), find_defects4j()

    def describe() -> Description:
        from poracle_py.subjects.checkout import describe_checkout

        return describe_checkout(root, files, framework, jdk)

    build_files = [name for name in files if name.endswith(_CHECKOUT_FILES) and name.count("/") <= 1]
    key = digest(str(root), str(framework), str(find_maven()), content_key(root, build_files), *shipped_jars(files))
    return remembered(key, root, describe)


def _from_stand_in(stand_in: StandIn, jdk: Jdk) -> Subject:
    if stand_in.folder:
        subject = load_folder(stand_in.folder)
        return replace(
            subject,
            kind=SubjectKind.BUNDLED,
            origin=stand_in.description,
            bug=stand_in.bug,
            failing_tests=stand_in.failing_tests,
            encoding=stand_in.encoding or subject.encoding,
        )

    def describe() -> Description:
        from poracle_py.subjects.release import describe_release

        return describe_release(stand_in, jdk)

    return remembered(repr(stand_in), None, describe)
