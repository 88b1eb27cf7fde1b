"""What Ant tasks say, read without running them: in a `build.xml`, or embedded in a POM."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from poracle_py.subjects.jdk import feature_of
from poracle_py.subjects.pom import read_xml
from poracle_py.subjects.properties import expand, expand_words, first_known, read_properties
from poracle_py.subjects.tree import relative_to


@dataclass(frozen=True)
class AntBuild:
    tasks: Element
    folder: Path
    properties: Mapping[str, str]

    def value(self, element: Element, attribute: str) -> str:
        return expand(element.get(attribute, ""), self.properties)

    def arguments(self, task: Element) -> Iterator[str]:
        for argument in task.iterfind("arg"):
            yield from expand_words(argument.get("line", ""), self.properties)
            yield from (self.value(argument, form) for form in ("value", "file", "path") if form in argument.attrib)

    def compilation(self, source_root: str) -> Compilation | None:
        """How the build compiles the sources in `source_root`."""
        main = next((task for task in self.tasks.iter("javac") if source_root in self._sources(task)), None)
        if main is None:
            return None
        output = self.value(main, "destdir")
        same_output = [task for task in self.tasks.iter("javac") if self.value(task, "destdir") == output]
        return Compilation(
            source_roots=tuple(root for task in same_output for root in self._sources(task)),
            output=self.folder / (output or source_root),
            encoding=first_known(self.value(main, "encoding")),
            language_level=feature_of(
                first_known(self.value(main, "source"), self.properties.get("ant.build.javac.source"))
            ),
        )

    def _sources(self, javac: Element) -> list[str]:
        paths = [self.value(javac, "srcdir"), *(self.value(nested, "path") for nested in javac.iterfind("src"))]
        names = (relative_to(self.folder, Path(part)) for path in paths for part in path.split(":") if part)
        return [name for name in names if name]

    def copied_files(self, output: Path) -> dict[str, str]:
        """The single files that it copies in among the classes: each one's name there, and in the project."""
        copies = {}
        for task in self.tasks.iter("copy"):
            source = self.folder / self.value(task, "file")
            target = self.folder / (self.value(task, "tofile") or Path(self.value(task, "todir"), source.name))
            resource, name = relative_to(output, target), relative_to(self.folder, source)
            if resource and name and source.is_file():
                copies[resource] = name
        return copies

    def renamed_packages(self) -> dict[str, str]:
        """The packages that Jar Jar Links moves whole, with their new names."""
        rules = [
            (self.value(rule, "pattern"), self.value(rule, "result")) for rule in self.tasks.iterfind(".//jarjar/rule")
        ]
        return {old[:-3]: new[:-3] for old, new in rules if old.endswith(".**") and new.endswith(".@1")}


@dataclass(frozen=True)
class Compilation:
    source_roots: tuple[str, ...]
    output: Path
    encoding: str | None
    language_level: int | None


def ant_tasks(tasks: Element, folder: Path, inherited: Mapping[str, str]) -> AntBuild:
    properties = {"basedir": str(folder), **inherited}
    for element in tasks.iter("property"):
        # In Ant the first definition wins.
        if name := element.get("name"):
            location = element.get("location")
            value = str(folder / expand(location, properties)) if location else element.get("value", "")
            properties.setdefault(name, value)
        elif file := element.get("file"):
            properties = read_properties(folder / expand(file, properties)) | properties
    return AntBuild(tasks, folder, properties)


def read_ant(path: Path) -> AntBuild:
    return ant_tasks(read_xml(path), path.parent, {})
