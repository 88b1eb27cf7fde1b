"""Getting published jars. Maven does the resolving, so the user's mirrors, proxies and credentials apply."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

from poracle_py.cache import digest, read_entry, write_entry
from poracle_py.errors import PoracleError
from poracle_py.subjects.jdk import Jdk
from poracle_py.subjects.pom import Artifact, read_xml
from poracle_py.subjects.properties import expand
from poracle_py.subjects.tools import find_maven, run_tool
from poracle_py.subjects.tree import scratch_folder

CLASSPATH_FILE = "poracle-classpath.txt"
WRITE_CLASSPATH = (
    "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
    f"-Dmdep.outputFile={CLASSPATH_FILE}",
    "-DoutputEncoding=UTF-8",
)


def run_maven(arguments: Sequence[str], folder: Path, jdk: Jdk) -> None:
    """Run the installed Maven, else the project's wrapper."""
    maven = find_maven()
    if maven is None and not (folder / "mvnw").is_file():
        raise PoracleError("Maven was not found: install it and put `mvn` on PATH.")
    program: list[str | Path] = [maven] if maven else ["sh", "mvnw"]
    # So short a run never earns back what the second JIT compiler costs.
    env = {"JAVA_HOME": str(jdk.home), "MAVEN_OPTS": f"-XX:TieredStopAtLevel=1 {os.environ.get('MAVEN_OPTS', '')}"}
    run_tool([*program, "--batch-mode", "--quiet", *arguments], folder, env)


def read_classpath(path: Path) -> list[Path]:
    return [Path(entry) for entry in path.read_text("utf-8").strip().split(os.pathsep) if entry]


def local_repository() -> Path:
    options = f"{os.environ.get('MAVEN_ARGS', '')} {os.environ.get('MAVEN_OPTS', '')}"
    if chosen := re.search(r"-Dmaven\.repo\.local=(\S+)", options):
        return Path(chosen[1]).absolute()
    settings = Path.home() / ".m2/settings.xml"
    if settings.is_file() and (folder := (read_xml(settings).findtext("localRepository") or "").strip()):
        variables = {f"env.{name}": value for name, value in os.environ.items()}
        return Path(expand(folder, {"user.home": str(Path.home()), **variables}))
    return Path.home() / ".m2/repository"


def fetch_files(artifacts: Sequence[Artifact], jdk: Jdk) -> list[Path]:
    """These released jars alone, in order, each with its POM beside it."""
    paths = []
    for artifact in artifacts:
        folder = local_repository().joinpath(*artifact.group.split("."), artifact.name, artifact.version)
        paths.append(folder / ("-".join(filter(None, (artifact.name, artifact.version, artifact.classifier))) + ".jar"))
    # A release never changes, so a local copy is the one that Maven would give.
    if all(path.is_file() and any(path.parent.glob("*.pom")) for path in paths):
        return paths
    fetched = {path.name: path for path in _resolve(artifacts, jdk, transitive=False)}
    return [fetched.get(path.name, path) for path in paths]


def fetch_libraries(artifacts: Sequence[Artifact], jdk: Jdk) -> tuple[list[Path], list[str]]:
    """These jars and the ones that they need, and a note on each that could not be had."""
    if not artifacts:
        return [], []
    key = digest(str(local_repository()), *map(str, artifacts))
    stored = read_entry("libraries", key)
    if stored and all(map(Path.exists, jars := [Path(jar) for jar in json.loads(stored)])):
        return jars, []
    try:
        jars = _resolve(artifacts, jdk, transitive=True)
    except PoracleError as error:
        if len(artifacts) == 1:
            reason = str(error).splitlines()[0].rstrip(".")
            return [], [f"The library {artifacts[0]} could not be resolved ({reason}); --classpath can supply it."]
        singly = [fetch_libraries([artifact], jdk) for artifact in artifacts]
        return [jar for found, _ in singly for jar in found], [note for _, notes in singly for note in notes]
    write_entry("libraries", key, json.dumps(jars, default=str).encode())
    return jars, []


def _resolve(artifacts: Sequence[Artifact], jdk: Jdk, *, transitive: bool) -> list[Path]:
    project = _fill(Element("project"), modelVersion="4.0.0", groupId="poracle", artifactId="subject", version="1")
    dependencies = SubElement(project, "dependencies")
    for artifact in artifacts:
        dependency = _fill(
            SubElement(dependencies, "dependency"),
            groupId=artifact.group,
            artifactId=artifact.name,
            version=artifact.version,
            classifier=artifact.classifier,
        )
        if not transitive:
            _fill(SubElement(SubElement(dependency, "exclusions"), "exclusion"), groupId="*", artifactId="*")
    with scratch_folder() as folder:
        ElementTree(project).write(folder / "pom.xml", encoding="utf-8")
        run_maven(WRITE_CLASSPATH, folder, jdk)
        return read_classpath(folder / CLASSPATH_FILE)


def _fill(element: Element, **children: str) -> Element:
    for tag, text in children.items():
        if text:
            SubElement(element, tag).text = text
    return element
