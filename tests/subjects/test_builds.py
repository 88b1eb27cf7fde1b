import os
import shutil
from pathlib import Path

import pytest

from poracle_py.errors import PoracleError
from poracle_py.subjects import SubjectKind, find_gradle, find_jdk

PROJECTS = Path(__file__).with_name("projects")
GENERATING_POM = """<project>
  <modelVersion>4.0.0</modelVersion> <groupId>example</groupId> <artifactId>app</artifactId> <version>7</version>
  <properties>
    <maven.compiler.source>1.4</maven.compiler.source> <maven.compiler.target>1.4</maven.compiler.target>
  </properties>
  <build>
    <resources><resource><directory>src/main/resources</directory><filtering>true</filtering></resource></resources>
    <plugins><plugin>
      <artifactId>maven-resources-plugin</artifactId>
      <executions><execution>
        <phase>generate-sources</phase> <goals><goal>copy-resources</goal></goals>
        <configuration>
          <outputDirectory>target/generated-sources/templates</outputDirectory>
          <resources><resource><directory>templates</directory><filtering>true</filtering></resource></resources>
        </configuration>
      </execution></executions>
    </plugin></plugins>
  </build>
</project>"""
GENERATING_MODULE = """
plugins { id 'java' }
dependencies { implementation rootProject }
def generate = tasks.register('generate', Copy) { from 'templates'; into layout.buildDirectory.dir('made') }
sourceSets.main.java.srcDir(generate)
"""


def test_maven_modules_become_one_subject_and_maven_is_asked_once(load, write, root, snapshot, no_processes):
    before = snapshot(shutil.copytree(PROJECTS / "maven-shop", root, dirs_exist_ok=True))
    subject = load(root)
    assert (subject.kind, subject.encoding, subject.language_level) == (SubjectKind.MAVEN, "ISO-8859-1", 11)
    assert subject.source_roots == ("money/src/main/java", "cart/src/main/java")
    assert (subject.resource_roots, subject.test_roots) == (("money/src/main/resources",), ("cart/src/test/java",))
    names = [jar.name for jar in subject.classpath]
    assert {"commons-lang3-3.14.0.jar", "junit-platform-launcher-1.10.2.jar", "junit-jupiter-engine-5.10.2.jar"} < {
        *names
    }
    assert len(names) == len(set(names)) == 8
    assert snapshot(root) == before

    no_processes()
    write({"cart/src/main/java/shop/cart/Cart.java": "edited", "money/src/test/java/NewTest.java": ""})
    assert load(root).test_roots == ("money/src/test/java", "cart/src/test/java")
    write({"cart/pom.xml": "edited"})
    with pytest.raises(pytest.fail.Exception, match="was started"):
        load(root)


def test_what_maven_generates_is_kept_until_its_inputs_change(load, write, root, no_processes):
    files = {
        "pom.xml": GENERATING_POM,
        "src/main/java/a/App.java": "package a; class App extends Version {}",
        "src/main/resources/version.txt": "${project.version}",
        "templates/a/Version.java": "package a; class Version { int number = ${project.version}; }",
    }
    subject = load(write(files))
    own, generated = subject.source_roots
    assert (own, subject.language_level) == ("src/main/java", 4)
    assert subject.read(f"{generated}/a/Version.java") == "package a; class Version { int number = 7; }"
    assert subject.read(f"{subject.resource_roots[0]}/version.txt") == "7"

    no_processes()
    assert load(write({"src/main/java/a/App.java": "edited"})) == subject
    with pytest.raises(pytest.fail.Exception, match="was started"):
        load(write({"templates/a/Version.java": "edited"}))


@pytest.mark.skipif(find_jdk(None).feature >= 23, reason="This JDK runs no annotation processor unasked")
def test_what_annotation_processors_write_depends_on_the_sources(load, write, no_processes):
    libraries = "".join(
        f"<dependency><groupId>com.google.auto.value</groupId><artifactId>{name}</artifactId>"
        "<version>1.6.2</version></dependency>"
        for name in ("auto-value", "auto-value-annotations")
    )
    pom = f"""<project>
      <modelVersion>4.0.0</modelVersion> <groupId>example</groupId> <artifactId>app</artifactId> <version>7</version>
      <properties>
        <maven.compiler.source>11</maven.compiler.source> <maven.compiler.target>11</maven.compiler.target>
      </properties>
      <dependencies>{libraries}</dependencies>
    </project>"""
    point = "package a; @com.google.auto.value.AutoValue abstract class Point { abstract int x(); }"
    subject = load(write({"pom.xml": pom, "src/main/java/a/Point.java": point}))
    assert [Path(name).name for name in subject.source_files] == ["AutoValue_Point.java", "Point.java"]
    no_processes()
    assert load(subject.root) == subject
    with pytest.raises(pytest.fail.Exception, match="was started"):
        load(write({"src/main/java/a/Line.java": ""}))


def test_a_failing_build_is_quoted(load, write, program, tmp_path, monkeypatch):
    program(tmp_path / "bin/mvn", "print('[ERROR] The parent is missing'); exit(1)")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    with pytest.raises(PoracleError, match=r"(?s)Maven could not build a copy.*--java-home.*The parent is missing"):
        load(write({"pom.xml": "<project/>"}))


@pytest.mark.skipif(find_gradle() is None, reason="Gradle is not on PATH")
@pytest.mark.slow
def test_gradle_projects_become_one_subject_with_their_generated_sources(load, write, root, snapshot, no_processes):
    shutil.copytree(PROJECTS / "gradle-range", root, dirs_exist_ok=True)
    module = {
        "settings.gradle": "rootProject.name = 'range'\ninclude 'app'",
        "app/build.gradle": GENERATING_MODULE,
        "app/src/main/java/app/App.java": "package app; class App extends Made {}",
        "app/templates/app/Made.java": "package app; class Made {}",
    }
    before = snapshot(write(module))
    subject = load(root)
    *own, generated = subject.source_roots
    assert (subject.kind, subject.notes) == (SubjectKind.GRADLE, ())
    assert (own, subject.test_roots) == (["src/main/java", "app/src/main/java"], ("src/test/java",))
    assert subject.read(f"{generated}/app/Made.java") == "package app; class Made {}"
    assert [jar.name for jar in subject.classpath] == ["junit-4.13.2.jar", "hamcrest-core-1.3.jar"]
    assert snapshot(root) == before
    no_processes()
    assert load(root) == subject
