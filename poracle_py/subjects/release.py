"""A published release as a subject: its sources jar, with the bug put back where the release has the fix."""

import re
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from poracle_py.cache import cached_folder, digest
from poracle_py.errors import PoracleError
from poracle_py.subjects.artifacts import fetch_files, fetch_libraries
from poracle_py.subjects.jdk import Jdk
from poracle_py.subjects.memory import Description
from poracle_py.subjects.pom import Artifact, read_pom
from poracle_py.subjects.standins import Edit, StandIn
from poracle_py.subjects.subject import Subject, SubjectKind
from poracle_py.subjects.tools import find_maven

_SOURCES = "src"
_RESOURCES = "resources"


def describe_release(stand_in: StandIn, jdk: Jdk) -> Description:
    release = Artifact(*stand_in.description.split(":"))
    try:
        binary, sources = fetch_files([release, replace(release, classifier="sources")], jdk)
    except PoracleError as error:
        if find_maven() is None:
            raise PoracleError(
                f"Maven is needed to fetch {release}, which stands in for {stand_in.bug}: install it and put `mvn` on"
                " PATH, or give a checkout with --project."
            ) from error
        raise PoracleError(
            f"{release}, which stands in for {stand_in.bug}, could not be fetched. Check Maven and its network access,"
            f" or give a checkout with --project.\n{error}"
        ) from error
    pom = read_pom(binary.with_suffix(".pom"))
    encoding = stand_in.encoding or pom.encoding or "utf-8"

    def fill(folder: Path) -> None:
        _unpack(sources, folder / _SOURCES, lambda name: name.endswith(".java"))
        _unpack(binary, folder / _RESOURCES, lambda name: not name.endswith((".class", ".java", "/MANIFEST.MF")))
        for edit in stand_in.edits:
            _apply(edit, folder / _SOURCES, encoding, stand_in)

    libraries, unresolved = fetch_libraries(pom.dependencies(with_tests=False), jdk)
    state = "with the bug put back" if stand_in.edits else "which has the bug"
    note = f"{release}, {state}, is a stand-in for {stand_in.bug}: it is not the exact revision, and it has no tests."
    subject = Subject(
        kind=SubjectKind.RELEASE,
        origin=str(release),
        root=cached_folder("releases", digest(str(release), repr(stand_in.edits), encoding), fill),
        bug=stand_in.bug,
        source_roots=(_SOURCES,),
        resource_roots=(_RESOURCES,),
        classpath=tuple(libraries),
        encoding=encoding,
        language_level=pom.language_level,
        notes=(note, *unresolved),
    )
    return Description(subject, complete=not unresolved)


def _unpack(jar: Path, folder: Path, wanted: Callable[[str], bool]) -> None:
    folder.mkdir()
    try:
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(folder, [name for name in archive.namelist() if name[-1] != "/" and wanted(name)])
    except zipfile.BadZipFile as error:
        raise PoracleError(f"{jar} is damaged ({error}): delete it, and Maven will fetch it again.") from error


def _apply(edit: Edit, sources: Path, encoding: str, stand_in: StandIn) -> None:
    """The whitespace around `find` and `replace` is dropped, so the file's own indentation leads the first line."""
    problem = f"The stand-in for {stand_in.bug} does not fit {stand_in.release}"
    files = [path for path in sources.rglob("*.java") if path.as_posix().endswith(f"/{edit.file}")]
    if len(files) != 1:
        raise PoracleError(f"{problem}: {len(files)} files are named {edit.file}, and an edit needs exactly one.")
    text = files[0].read_bytes().decode(encoding, "surrogateescape")
    matches = list(re.finditer(r"\s*".join(map(re.escape, re.findall(r"\w+|\S", edit.find))), text))
    if len(matches) != 1:
        raise PoracleError(f"{problem}: `{edit.find.strip()}` occurs {len(matches)} times in {edit.file}, not once.")
    start, end = matches[0].span()
    replacement = edit.replace.strip().replace("\n", "\r\n" if "\r\n" in text else "\n")
    if not replacement and (line := re.match(r"[ \t]*\r?\n", text[end:])):
        line_start = text.rfind("\n", 0, start) + 1
        if not text[line_start:start].strip():
            start, end = line_start, end + line.end()
    files[0].write_bytes((text[:start] + replacement + text[end:]).encode(encoding, "surrogateescape"))
