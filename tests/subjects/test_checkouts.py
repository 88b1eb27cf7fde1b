import os
import time
from pathlib import Path

import pytest

from poracle_py.errors import PoracleError
from poracle_py.subjects import Generator, SubjectKind

CHECKOUT = {
    ".defects4j.config": "#File automatically generated\npid=Time\nvid=99b\n",
    "defects4j.build.properties": (
        "d4j.dir.src.classes=code/main/\nd4j.dir.src.tests=checks\nd4j.tests.trigger=a.ZonesTest::one,a.ZonesTest::two\n"
    ),
    "code/main/a/Zones.java": "package a; class Zones {}",
    "code/main/a/raw/europe": "",
    "code/resources/a/names.txt": "",
    "checks/a/ZonesTest.java": "package a; class ZonesTest {}",
}
ANT_TASKS = """
    <property name="raw" value="%s/a/raw"/> <property name="made" value="%s/a/data"/> <mkdir dir="${made}"/>
    <java classname="a.Zones">
      <sysproperty key="mode" value="utc"/> <arg line="-src ${raw} -dst '${made}'"/> <arg value="europe"/>
    </java>
    <java classname="org.elsewhere.Tool"><arg value="${made}"/></java>
    <java classname="a.Zones"><arg line="--demo 'unbalanced"/></java>
"""
ANTRUN = ANT_TASKS % ("${pom.build.sourceDirectory}", "${pom.build.outputDirectory}")
ANT_BUILD = f'<project><javac srcdir="code/main" destdir="out"/>{ANT_TASKS % ("code/main", "out")}</project>'
EXEC = """
    <executions><execution><goals><goal>java</goal></goals></execution></executions>
    <configuration>
      <mainClass>a.Zones</mainClass>
      <systemProperties><systemProperty><key>mode</key><value>utc</value></systemProperty></systemProperties>
      <arguments>
        <argument>-src</argument> <argument>${project.build.sourceDirectory}/a/raw</argument>
        <argument>-dst</argument> <argument>${project.build.outputDirectory}/a/data</argument>
        <argument>europe</argument>
      </arguments>
    </configuration>
"""
FAKE_DEFECTS4J = """
import os, pathlib, shutil, sys
home, command = pathlib.Path(os.environ["D4J_HOME"]), sys.argv[1]
options = dict(zip(sys.argv[2::2], sys.argv[3::2]))
work = pathlib.Path(options["-w"])
if " " in str(work) or (home / f"{command}-is-broken").exists():
    sys.exit("Java 11 is required!")
if command == "checkout":
    if (options["-p"], options["-v"]) != ("Time", "99b"):
        sys.exit(f"Version id does not exist: {options['-v']}")
    shutil.copytree(home / "Time99", work)
else:
    assert options["-p"] == "cp.test"
    (work / "build/classes").mkdir(parents=True)
    shutil.copy(home / "convert.jar", work / "build/made.jar")
    (work / "code/main/a/Zones.java").write_text("rebuilt")
    entries = [work / "build/classes", home / "convert.jar", home / "gone.jar", work / "build/made.jar"]
    pathlib.Path(options["-o"]).write_text(":".join(map(str, [*entries, home / "junit-4.12.jar"])))
"""


def pom_with_plugin(name, body):
    plugins = f"<plugins><plugin><artifactId>{name}</artifactId>{body}</plugin></plugins>"
    build = f"<build><sourceDirectory>code/main</sourceDirectory>{plugins}</build>"
    return {"pom.xml": f'<project xmlns="http://maven.apache.org/POM/4.0.0">{build}</project>'}


def depending_on(*dependencies):
    listed = "".join(f"<dependency>{dependency}</dependency>" for dependency in dependencies)
    return f"<project><dependencies>{listed}</dependencies></project>"


@pytest.fixture
def installation(tmp_path, write, program, monkeypatch):
    home = write({"convert.jar": {"c/Convert.class": ""}}, tmp_path / "d4j")
    write(CHECKOUT, home / "Time99")
    program(home / "framework/bin/defects4j", FAKE_DEFECTS4J)
    monkeypatch.setenv("D4J_HOME", str(home))
    return home


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"])
def test_a_checkout_describes_itself(write, load, saved):
    subject = load(write({name: saved(text) for name, text in CHECKOUT.items()}), bug="time-99")
    assert (subject.kind, subject.bug) == (SubjectKind.DEFECTS4J, "Time99")
    assert (subject.source_roots, subject.test_roots) == (("code/main",), ("checks",))
    assert subject.resource_roots == ("code/resources",)
    assert subject.failing_tests == ("a.ZonesTest::one", "a.ZonesTest::two")


def test_a_bug_that_contradicts_the_checkout_is_refused(write, load):
    with pytest.raises(PoracleError, match="checkout of Time99, not of Math95"):
        load(write(CHECKOUT), bug="Math-95")


def test_a_fixed_checkout_and_a_broken_build_file_are_noted(write, load):
    fixed, broken = load(write(CHECKOUT | {".defects4j.config": "pid=Time\nvid=99f", "pom.xml": "<project>"})).notes
    assert "fixed version (99f)" in fixed
    assert "pom.xml could not be read as XML" in broken


@pytest.mark.parametrize(
    "build",
    [
        pom_with_plugin("exec-maven-plugin", EXEC),
        pom_with_plugin("maven-antrun-plugin", f"<configuration><tasks>{ANTRUN}</tasks></configuration>"),
        {"build.xml": ANT_BUILD},
    ],
    ids=["exec", "antrun", "ant"],
)
def test_each_way_to_declare_a_generator_gives_the_same_one(write, load, root, build):
    arguments = ("-src", f"{root}/code/main/a/raw", "-dst", "{classes}/a/data", "europe")
    subject = load(write(CHECKOUT | build))
    assert subject.generators == (Generator("a.Zones", arguments, (("mode", "utc"),), ("{classes}/a/data",)),)
    assert load(root) == subject


def test_an_ant_builds_other_sources_copies_and_renamed_libraries_are_followed(write, load, root):
    build = """<project>
      <property file="default.properties"/>
      <javac srcdir="${basedir}/gen" destdir="${out}"/>
      <javac srcdir="code/main" destdir="${out}" encoding="ISO-8859-1" source="1.6"/>
      <javac srcdir="samples" destdir="elsewhere"/>
      <copy file="code/main/a/raw/europe" todir="${out}/moved"/>
      <jarjar><rule pattern="org.parser.**" result="a.inner.@1"/></jarjar>
    </project>"""
    files = {
        "build.xml": build,
        "default.properties": "out = build/classes",
        "gen/a/Made.java": "",
        "samples/Sample.java": "",
        "lib/parser/src/org/parser/Parser.java": "package org.parser; class Parser {}",
        "lib/parser/src/org/parser/Token.java": "",
        "lib/parser/testsrc/org/parser/ParserTest.java": "",
        "lib/junit.jar": {"junit/framework/TestCase.class": ""},
        "lib/json.jar": {"j/Json.class": ""},
    }
    subject = load(write(CHECKOUT | files))
    *own, renamed = subject.source_roots
    assert own == ["code/main", "gen"]
    assert subject.read(f"{renamed}/a/inner/Parser.java") == "package a.inner; class Parser {}"
    assert Path(subject.resource_roots[-1], "moved/europe").is_file()
    assert (subject.classpath, subject.encoding, subject.language_level) == ((root / "lib/json.jar",), "ISO-8859-1", 6)

    write({"lib/parser/src/org/parser/Token.java": "edited"})
    assert subject.read(f"{load(root).source_roots[-1]}/a/inner/Token.java") == "edited"


def test_maven_1_dependencies_are_resolved_once(write, load, no_processes):
    project = depending_on(
        "<id>commons-discovery</id><version>0.2</version>",
        "<groupId>maven</groupId><artifactId>maven-xdoc-plugin</artifactId><version>1</version><type>plugin</type>",
    )
    subject = load(write(CHECKOUT | {"project.xml": project}))
    assert [jar.name for jar in subject.classpath] == ["commons-discovery-0.2.jar", "commons-logging-1.0.3.jar"]
    no_processes()
    assert load(subject.root) == subject


def test_a_library_that_cannot_be_had_is_a_note_and_is_tried_again_later(write, load, program, tmp_path, monkeypatch):
    program(tmp_path / "bin/mvn", "print('[ERROR] The network is down -> [Help 1]'); exit(1)")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    root = write(
        CHECKOUT | {"pom.xml": depending_on("<groupId>g</groupId><artifactId>a</artifactId><version>1</version>")}
    )
    assert load(root).notes == (
        "The library g:a:1 could not be resolved (The network is down); --classpath can supply it.",
    )
    program(tmp_path / "bin/mvn", "open('poracle-classpath.txt', 'w').write('/repository/a-1.jar')")
    tomorrow = time.time() + 86400
    monkeypatch.setattr("time.time", lambda: tomorrow)
    assert (load(root).classpath, load(root).notes) == ((Path("/repository/a-1.jar"),), ())


def test_an_installation_checks_a_bug_out_once(installation, load, tmp_path, no_processes):
    subject = load(bug="time_99")
    assert (subject.bug, subject.origin) == ("Time99", "Defects4J Time-99b")
    assert subject.root.is_relative_to(tmp_path / "the cache")
    no_processes()
    assert load(bug="Time-99b") == subject


def test_the_export_runs_on_a_copy_and_what_it_built_is_kept(installation, write, load, root, snapshot):
    before = snapshot(write(CHECKOUT))
    convert, gone, made = load(root).classpath
    assert (convert, gone) == (installation / "convert.jar", installation / "gone.jar")
    assert (made.name, made.read_bytes()) == ("made.jar", convert.read_bytes())
    assert snapshot(root) == before


def test_a_checkout_still_loads_when_the_export_fails(installation, write, load, root):
    (installation / "export-is-broken").touch()
    subject = load(write(CHECKOUT | {"lib/json.jar": {"j/Json.class": ""}}))
    assert subject.classpath == (root / "lib/json.jar",)
    assert "`defects4j export` failed (Java 11 is required!)" in subject.notes[0]


def test_a_failed_checkout_quotes_defects4j(installation, load):
    with pytest.raises(PoracleError, match=r"(?s)could not check out Time100.*does not exist: 100b"):
        load(bug="Time100")
