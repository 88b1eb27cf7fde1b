"""The parts of JUnit 5 and 6 that build tools add unasked when they run tests."""

import re
from dataclasses import replace

from poracle_py.subjects.jdk import Jdk
from poracle_py.subjects.subject import Subject

# A jar that the tests use, with the group and name of the one that must join it at the same version.
_COMPANIONS = (
    ("junit-platform-commons", "org.junit.platform", "junit-platform-launcher"),
    ("junit-jupiter-api", "org.junit.jupiter", "junit-jupiter-engine"),
)


def with_junit_platform(subject: Subject, jdk: Jdk) -> Subject:
    versions = dict(_name_and_version(jar.name) for jar in reversed(subject.classpath))
    missing = [(group, name, versions[used]) for used, group, name in _COMPANIONS if versions.get(used)]
    missing = [coordinates for coordinates in missing if coordinates[1] not in versions]
    if not missing:
        return subject
    from poracle_py.subjects.artifacts import fetch_libraries
    from poracle_py.subjects.pom import Artifact

    jars, notes = fetch_libraries([Artifact(*coordinates) for coordinates in missing], jdk)
    added = [jar for jar in jars if _name_and_version(jar.name)[0] not in versions]
    return replace(subject, classpath=(*subject.classpath, *added), notes=(*subject.notes, *notes))


def _name_and_version(file: str) -> tuple[str, str]:
    match = re.fullmatch(r"(.+?)-([0-9][\w.-]*)\.jar", file, re.IGNORECASE)
    return (match[1], match[2]) if match else (file.removesuffix(".jar"), "")
