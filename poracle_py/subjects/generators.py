"""The programs that a build runs to make resources, read from its build file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from poracle_py.subjects.ant import AntBuild, ant_tasks
from poracle_py.subjects.pom import Pom
from poracle_py.subjects.properties import expand_words
from poracle_py.subjects.subject import CLASSES_PLACEHOLDER, Generator, Subject
from poracle_py.subjects.tree import relative_to


def pom_generators(subject: Subject, pom: Pom) -> tuple[Generator, ...]:
    found = list(_exec_goals(pom))
    for plugin in pom.plugins("maven-antrun-plugin"):
        found += _java_tasks(ant_tasks(plugin, pom.folder, pom.properties))
    return _usable(found, subject, pom.folder / "target/classes")


def ant_generators(subject: Subject, ant: AntBuild, output: Path) -> tuple[Generator, ...]:
    """`output` is where the build puts its classes."""
    return _usable(_java_tasks(ant), subject, output)


def _exec_goals(pom: Pom) -> Iterator[Generator]:
    for plugin in pom.plugins("exec-maven-plugin"):
        for execution in plugin.iterfind("executions/execution/goals[goal='java']/.."):
            settings = {
                setting.tag: setting for owner in (plugin, execution) for setting in owner.iterfind("configuration/*")
            }
            if "mainClass" not in settings:
                continue
            line = settings["commandlineArgs"].text if "commandlineArgs" in settings else None
            arguments = expand_words(line or "", pom.properties)
            yield Generator(
                pom.text(settings["mainClass"]),
                tuple(arguments or map(pom.text, settings.get("arguments", ()))),
                tuple(
                    (pom.text(item, "key"), pom.text(item, "value")) for item in settings.get("systemProperties", ())
                ),
            )


def _java_tasks(ant: AntBuild) -> Iterator[Generator]:
    for task in ant.tasks.iter("java"):
        yield Generator(
            ant.value(task, "classname"),
            tuple(ant.arguments(task)),
            tuple((ant.value(item, "key"), ant.value(item, "value")) for item in task.iterfind("sysproperty")),
            tuple(ant.value(mkdir, "dir") for mkdir in ant.tasks.iter("mkdir")),
        )


def _usable(candidates: Iterable[Generator], subject: Subject, output: Path) -> tuple[Generator, ...]:
    """The subject's own programs that write in among its classes, made independent of the working directory."""

    def anchored(word: str) -> str:
        if not word or word.startswith(CLASSES_PLACEHOLDER):
            return word
        if below := relative_to(output, subject.root / word):
            return Path(CLASSES_PLACEHOLDER, below).as_posix()
        return str(subject.root / word) if (subject.root / word).exists() else word

    usable = []
    for candidate in candidates:
        file = candidate.main_class.replace(".", "/") + ".java"
        arguments = tuple(map(anchored, candidate.arguments))
        properties = tuple((name, anchored(value)) for name, value in candidate.properties)
        words = [*arguments, *(value for _, value in properties)]
        outputs = [word for word in words if CLASSES_PLACEHOLDER in word]
        if outputs and any((subject.root / root / file).is_file() for root in subject.source_roots):
            made = [folder for folder in map(anchored, candidate.folders) if any(folder in word for word in outputs)]
            # An output without an extension is taken for a folder, which some programs expect to exist.
            made += [word for word in outputs if not Path(word).suffix]
            folders = tuple(dict.fromkeys(folder for folder in made if folder.startswith(CLASSES_PLACEHOLDER)))
            usable.append(replace(candidate, arguments=arguments, properties=properties, folders=folders))
    return tuple(dict.fromkeys(usable))
