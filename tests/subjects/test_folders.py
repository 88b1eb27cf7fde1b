import pytest

from poracle_py.errors import PoracleError
from poracle_py.subjects import SubjectKind

MAIN = "package a.b;\nclass Main {}\n"
TEST = "package a.b;\nclass MainTest {}\n"


@pytest.mark.parametrize(
    ("sources", "tests"), [(".", "test"), ("src", "Tests"), ("src/main/java", "src/test/java"), ("src", "src/test")]
)
def test_roots_are_found_from_package_declarations(write, load, sources, tests):
    subject = load(write({f"{sources}/a/b/Main.java": MAIN, f"{tests}/a/b/MainTest.java": TEST}))
    assert (subject.kind, subject.source_roots, subject.test_roots) == (SubjectKind.FOLDER, (sources,), (tests,))
    assert subject.source_files == (f"{sources}/a/b/Main.java".removeprefix("./"),)


def test_a_file_as_people_save_it_has_the_same_root(write, load):
    saved = b"\xef\xbb\xbf/* \xa9 package wrong; */\r\n// package c;\r\npackage a.b ;\r\nclass Main {}\r\n"
    assert load(write({"src/a/b/Main.java": saved})).source_roots == ("src",)


@pytest.mark.parametrize("package", ["test", "build", "target"])
def test_a_package_may_be_named_like_a_special_folder(write, load, package):
    subject = load(write({f"src/{package}/Main.java": f"package {package};"}))
    assert subject.source_files == (f"src/{package}/Main.java",)


def test_resources_beside_the_sources_are_found(write, load):
    files = {"src/main/java/a/b/Main.java": MAIN, "src/test/java/a/b/MainTest.java": TEST}
    subject = load(write(files | {"src/main/resources/x.txt": "", "src/test/resources/y.txt": ""}))
    assert (subject.resource_roots, subject.test_resource_roots) == (("src/main/resources",), ("src/test/resources",))


def test_java_files_among_test_data_are_not_sources_or_tests(write, load):
    subject = load(write({"src/main/java/a/b/Main.java": MAIN, "src/test/resources/bad/Broken.java": "class {"}))
    assert (subject.source_roots, subject.test_roots) == (("src/main/java",), ())


def test_libraries_follow_the_users_classpath_and_leave_out_the_subjects_own_jar(write, load, root):
    write(
        {
            "src/a/b/Main.java": MAIN,
            "lib/Other.JAR": {"c/Other.class": ""},
            "lib/old-build.jar": {"a/b/Main.class": ""},
            "lib/broken.jar": "not a zip",
            "tools/linter.jar": {"d/Lint.class": ""},
        }
    )
    subject = load(root, classpath=[root / "gone.jar"])
    assert subject.classpath == (root / "gone.jar", root / "lib/Other.JAR")
    assert subject.notes == (f"The --classpath entry {root / 'gone.jar'} does not exist.",)


def test_a_folder_takes_the_bugs_name_from_the_user(write, load):
    assert load(write({"Main.java": "class Main {}"}), bug="math-95").bug == "Math95"


def test_a_folder_without_a_program_is_refused(write, load, root):
    with pytest.raises(PoracleError, match="is not a folder"):
        load(root / "missing")
    with pytest.raises(PoracleError, match="holds no Java sources"):
        load(root)
    with pytest.raises(PoracleError, match="holds only tests"):
        load(write({"test/a/b/MainTest.java": TEST}))
