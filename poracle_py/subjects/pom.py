"""What a Maven build file says: `pom.xml`, an effective POM, or Maven 1's `project.xml`."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from poracle_py.errors import PoracleError
from poracle_py.subjects.jdk import feature_of
from poracle_py.subjects.properties import expand, first_known
from poracle_py.subjects.subject import CLASSES_PLACEHOLDER


def read_xml(path: Path) -> Element:
    """The document, with namespaces dropped from its tags: build files use them or not at will."""
    try:
        document = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, OSError, ValueError, LookupError) as error:
        raise PoracleError(f"{path} could not be read as XML ({error}).") from error
    for element in document.iter():
        element.tag = element.tag.rpartition("}")[2]
    return document


@dataclass(frozen=True)
class Artifact:
    group: str
    name: str
    version: str
    classifier: str = ""

    def __str__(self) -> str:
        return ":".join(filter(None, (self.group, self.name, self.version, self.classifier)))


@dataclass(frozen=True)
class Pom:
    """One build file on its own. What it inherits is known only if it is an effective POM."""

    project: Element
    folder: Path

    @cached_property
    def properties(self) -> dict[str, str]:
        known = {child.tag: (child.text or "").strip() for child in self.project.iterfind("properties/*")}
        known["basedir"] = str(self.folder)
        model = {
            "basedir": str(self.folder),
            "build.directory": str(self.folder / "target"),
            "build.outputDirectory": CLASSES_PLACEHOLDER,
        }
        for name in ("groupId", "artifactId", "version"):
            model[name] = (self.project.findtext(name) or self.project.findtext(f"parent/{name}") or "").strip()
        for name, default in (("sourceDirectory", "src/main/java"), ("testSourceDirectory", "src/test/java")):
            declared = (self.project.findtext(f"build/{name}") or default).strip()
            model[f"build.{name}"] = declared if declared.startswith("$") else str(self.folder / declared)
        return known | {f"{prefix}.{name}": value for prefix in ("project", "pom") for name, value in model.items()}

    def text(self, element: Element, path: str = ".") -> str:
        return expand((element.findtext(path) or "").strip(), self.properties)

    def plugins(self, name: str) -> list[Element]:
        return self.project.findall(f"build/plugins/plugin[artifactId='{name}']")

    def dependencies(self, *, with_tests: bool) -> list[Artifact]:
        """The jars that it declares, optional ones included."""
        managed = {
            self.text(element, "artifactId"): self.text(element, "version")
            for element in self.project.iterfind("dependencyManagement/dependencies/dependency")
        }
        found = []
        for element in self.project.iterfind("dependencies/dependency"):
            scope, short_id = self.text(element, "scope"), self.text(element, "id")
            if self.text(element, "type") not in ("", "jar", "bundle") or scope == "system":
                continue
            if with_tests or scope != "test":
                name = self.text(element, "artifactId") or short_id
                version = self.text(element, "version") or managed.get(name, "")
                group = self.text(element, "groupId") or short_id or name
                found.append(Artifact(group, name, version, self.text(element, "classifier")))
        return found

    def resource_folders(self, tag: str) -> list[Path]:
        """The folders of `resource` or `testResource` entries that land at the top of the classpath."""
        folders = [
            self.folder / self.text(element, "directory")
            for element in self.project.iterfind(f"build/{tag}s/{tag}")
            if self.text(element, "targetPath") in ("", ".")
        ]
        # The project's own folder is listed to pick out a licence file, never to be copied whole.
        return [folder for folder in folders if folder != self.folder]

    @property
    def encoding(self) -> str | None:
        return self._compiler_setting("encoding", "project.build.sourceEncoding", "commons.encoding")

    @property
    def language_level(self) -> int | None:
        return feature_of(
            self._compiler_setting("release", "maven.compiler.release")
            or self._compiler_setting("source", "maven.compiler.source", "maven.compile.source")
        )

    def _compiler_setting(self, name: str, *properties: str) -> str | None:
        plugins = self.plugins("maven-compiler-plugin")
        paths = (f"executions/execution[id='default-compile']/configuration/{name}", f"configuration/{name}")
        return first_known(
            *(self.text(plugin, path) for plugin in plugins for path in paths),
            *(expand(self.properties.get(name, ""), self.properties) for name in properties),
        )


def read_pom(path: Path) -> Pom:
    return Pom(read_xml(path), path.parent)
