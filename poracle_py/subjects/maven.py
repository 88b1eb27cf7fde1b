"""A Maven project, as Maven itself describes it."""

from pathlib import Path

from poracle_py.subjects.artifacts import CLASSPATH_FILE, WRITE_CLASSPATH, read_classpath, run_maven
from poracle_py.subjects.built import Module, SourceSet
from poracle_py.subjects.folder import package_roots
from poracle_py.subjects.jdk import Jdk
from poracle_py.subjects.pom import Pom, read_xml
from poracle_py.subjects.tree import project_files

# Checks of style and of the environment, which have no bearing on what the program is.
_SKIPPED = ("animal.sniffer", "checkstyle", "enforcer", "jacoco", "license", "maven.gitcommitid", "pmd", "rat")


def maven_modules(copy: Path, jdk: Jdk, compiling: bool) -> list[Module]:
    """Maven goes as far as `test-compile`: before that phase, modules cannot resolve one another."""
    model = copy.with_name("effective-pom.xml")
    options = [f"-D{name}.skip=true" for name in (*_SKIPPED, "spotless.check")]
    options += ["-Dmaven.compiler.failOnError=false"] if compiling else ["-Dmaven.main.skip", "-Dmaven.test.skip"]
    write_model = ("org.apache.maven.plugins:maven-help-plugin:3.6.0:effective-pom", f"-Doutput={model}")
    run_maven([*options, "test-compile", *WRITE_CLASSPATH, *write_model], copy, jdk)
    document = read_xml(model)
    projects = document.findall("project") or [document]
    folders = {path.parent for path in copy.rglob(CLASSPATH_FILE)}
    modules = []
    for project in projects:
        build = Path(project.findtext("build/directory", ""))
        if project.findtext("packaging") != "pom":
            near = Path(project.findtext("build/scriptSourceDirectory") or build)
            modules.append(_module(Pom(project, next((up for up in near.parents if up in folders), copy)), build))
    return modules


def _module(pom: Pom, build: Path) -> Module:
    listing = pom.folder / CLASSPATH_FILE
    return Module(
        build_folder=build,
        main=_source_set(pom, build, "sourceDirectory", "source", "resource", "outputDirectory"),
        test=_source_set(pom, build, "testSourceDirectory", "test-source", "testResource", "testOutputDirectory"),
        classpath=tuple(read_classpath(listing)) if listing.is_file() else (),
        encoding=pom.encoding,
        language_level=pom.language_level,
    )


def _source_set(pom: Pom, build: Path, sources_tag: str, role: str, resource_tag: str, output_tag: str) -> SourceSet:
    added = [
        pom.folder / pom.text(source)
        for plugin in pom.plugins("build-helper-maven-plugin")
        for execution in plugin.iterfind(f"executions/execution/goals[goal='add-{role}']/..")
        for source in execution.iterfind("configuration/sources/*")
    ]
    # Other plugins tell Maven of their folders only while it runs, but by convention they write here.
    generated = build / f"generated-{role}s"
    processor_output = generated / role.replace("source", "annotations")
    found = [generated / name for name in package_roots(generated, project_files(generated))]
    return SourceSet(
        sources=(pom.folder / pom.text(pom.project, f"build/{sources_tag}"), *added, *found),
        processor_output=processor_output,
        resources=tuple(pom.resource_folders(resource_tag)),
        outputs=(pom.folder / pom.text(pom.project, f"build/{output_tag}"),),
    )
