from dataclasses import replace

import pytest

from poracle_py.jvm.suite import SuiteIndex
from poracle_py.subjects import SubjectKind, find_jdk, load_subject


@pytest.fixture
def index(lab):
    lab.source("")
    lab.write("test/p/ATest.java", "/*\npackage old;\n*/ package p; class ATest { Stub stub; q.Base base; Ghost g; }")
    lab.write("test/p/Support.java", "package p;\nclass Support {}\n  @Deprecated final class Stub {}\n")
    lab.write("test/p/Unused.java", "package p;\n/*\nclass Ghost {}\n*/\nclass Unused { class Stub {} }\n")
    lab.write("test/q/Base.java", "package q; public class Base {}")
    return SuiteIndex(load_subject(bug=None, project=lab.project, base=None, classpath=(), jdk=find_jdk()))


def test_a_package_in_a_comment_does_not_name_the_class(index):
    assert index.class_of("test/p/ATest.java") == "p.ATest"


def test_only_in_a_defects4j_checkout_a_test_class_must_be_named_as_one(lab):
    lab.source("")
    for name in ("ATest", "Timings"):
        lab.write(f"test/p/{name}.java", f"package p; class {name} {{ @Test void a() {{}} }}")
    subject = load_subject(bug=None, project=lab.project, base=None, classpath=(), jdk=find_jdk())
    assert SuiteIndex(subject).test_files() == ["test/p/ATest.java", "test/p/Timings.java"]
    assert SuiteIndex(replace(subject, kind=SubjectKind.DEFECTS4J)).test_files() == ["test/p/ATest.java"]


def test_a_test_needs_the_files_that_declare_the_top_level_types_that_it_mentions(index):
    assert list(index.needed_by(["test/p/ATest.java"])) == [
        "test/p/ATest.java",
        "test/p/Support.java",
        "test/q/Base.java",
    ]
