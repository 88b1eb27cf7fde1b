import shutil

import pytest

from poracle_py.errors import PoracleError
from poracle_py.subjects import SubjectKind, catalogue_dir, stand_in_for
from poracle_py.subjects.standins import read_stand_in

FIXED = b"// \xa9\r\nclass Half {\r\n  int of(int n) {\r\n    check( n );\r\n    return n /\r\n      2;\r\n  }\r\n}\r\n"
RELEASE = 'release = "org.example:half:1.0"\n'
JARS = "org/example/half/1.0/half-1.0"


def edit(find, replace="", file="Half.java"):
    return f'[[edit]]\nfile = "{file}"\nfind = "{find}"\nreplace = "{replace}"\n'


@pytest.fixture
def catalogue(tmp_path, write, monkeypatch):
    """Writes the stand-in for Math1, whose release is in a local Maven repository."""
    published = {
        f"{JARS}.pom": "<project><properties><maven.compiler.source>1.5</maven.compiler.source></properties></project>",
        f"{JARS}.jar": {"a/Half.class": "", "a/words.properties": "half=demi", "META-INF/MANIFEST.MF": ""},
        f"{JARS}-sources.jar": {"a/Half.java": FIXED},
    }
    monkeypatch.setenv("MAVEN_OPTS", f"-Dmaven.repo.local={write(published, tmp_path / 'repository')}")
    monkeypatch.setattr("poracle_py.subjects.standins.catalogue_dir", lambda: tmp_path)
    return lambda text: write({"Math1.toml": text}, tmp_path / "standins")


def test_a_release_is_its_sources_with_the_binary_jars_resources(catalogue, load, no_processes):
    catalogue(RELEASE)
    no_processes()
    subject = load(bug="math-1")
    assert (subject.kind, subject.origin, subject.language_level) == (SubjectKind.RELEASE, "org.example:half:1.0", 5)
    assert subject.source_files == ("src/a/Half.java",)
    assert subject.files_below(subject.resource_roots) == ["resources/a/words.properties"]
    assert "stand-in for Math1: it is not the exact revision" in subject.notes[0]


def test_edits_ignore_whitespace_and_leave_the_other_bytes_alone(catalogue, load):
    catalogue(RELEASE + edit("check(n);") + edit("n / 2", "n >> 1"))
    assert (load(bug="Math1").root / "src/a/Half.java").read_bytes() == (
        b"// \xa9\r\nclass Half {\r\n  int of(int n) {\r\n    return n >> 1;\r\n  }\r\n}\r\n"
    )


def test_an_emptied_cache_is_filled_again(catalogue, load):
    catalogue(RELEASE)
    shutil.rmtree(load(bug="Math1").root)
    assert load(bug="Math1").source_files == ("src/a/Half.java",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RELEASE + edit("n / 3"), "occurs 0 times"),
        (RELEASE + edit("int"), "occurs 2 times"),
        (RELEASE + edit("n", file="alf.java"), "0 files are named alf.java"),
        (RELEASE + 'folder = "x"', "either `release` or `folder`"),
        ('release = "half"', "group:artifact:version"),
        (RELEASE + 'edits = "x"', "is not valid.*edits"),
        ("release =", "is not valid"),
    ],
)
def test_a_faulty_stand_in_is_explained(catalogue, load, text, message):
    catalogue(text)
    with pytest.raises(PoracleError, match=message):
        load(bug="Math1")


def test_a_bundled_folder_brings_its_failing_tests(catalogue, write, load):
    folder = catalogue('folder = "Half"\nfailing_tests = ["HalfTest::odd"]')
    write({"Half/src/Half.java": FIXED, "Half/test/HalfTest.java": ""}, folder)
    subject = load(bug="Math1")
    assert (subject.kind, subject.origin, subject.failing_tests) == (SubjectKind.BUNDLED, "bundled", ("HalfTest::odd",))
    assert (subject.source_files, subject.test_files) == (("src/Half.java",), ("test/HalfTest.java",))


def test_every_stand_in_of_the_catalogue_is_found_by_its_name():
    files = list((catalogue_dir() / "standins").glob("*.toml"))
    assert "Math95.toml" in [path.name for path in files]
    assert [stand_in_for(path.stem.lower()) for path in files] == [read_stand_in(path) for path in files]
    assert stand_in_for("../standins/Math95") is None


def test_the_published_math_1_2_gets_its_bug_and_its_optional_libraries(load):
    subject = load(bug="Math105")
    regression = subject.read("src/org/apache/commons/math/stat/regression/SimpleRegression.java")
    assert "return sumYY - sumXY * sumXY / sumXX;" in regression
    assert {jar.name for jar in subject.classpath} == {"commons-discovery-0.2.jar", "commons-logging-1.0.4.jar"}
