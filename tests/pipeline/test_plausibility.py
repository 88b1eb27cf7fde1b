import pytest
from lab import verdicts

from poracle_py import PoracleError


@pytest.fixture
def subject(lab):
    lab.source("""
        public static int abs(int x) {
            return x;
        }
    """)
    lab.patch("correct", "return x;", "return x < 0 ? -x : x;")
    lab.patch("no-fix", "return x;", "return x + 0 * x;")
    lab.patch("regression", "return x;", "return -x;")
    lab.harness("""
        @harness()
        def zero(java):
            preserve_if(True, java["p.S"].abs(0))
    """)
    return lab


NEGATIVE = "@Test public void negative() { assertEquals(1, S.abs(-1)); }\n"
POSITIVE = "@Test public void positive() { assertEquals(1, S.abs(1)); }\n"


@pytest.mark.parametrize(
    ("tests", "implausible"),
    [("none", []), ("failing", ["no-fix"]), ("relevant", ["no-fix", "regression"]), ("all", ["no-fix", "regression"])],
)
def test_the_chosen_tests_are_run(subject, tests, implausible):
    subject.test(NEGATIVE + POSITIVE)
    report = subject.validate(tests=tests)
    assert [patch.id for patch in report.patches if patch.verdict == "implausible"] == implausible
    assert verdicts(report)["correct"] == "survived"
    if implausible:
        assert report.patch("no-fix").reason.startswith(
            "It fails p.STest::negative: java.lang.AssertionError: expected"
        )
        assert (report.subject.failing_tests, report.subject.bug_shown) == (["p.STest::negative"], True)


def test_junit_3_runs_only_the_named_method(subject):
    subject.write(
        "test/p/OldTest.java",
        """package p;
        public class OldTest extends junit.framework.TestCase {
            public OldTest(String name) { super(name); }
            public static junit.framework.Test suite() {
                return new junit.extensions.TestSetup(new junit.framework.TestSuite(OldTest.class));
            }
            public void testNegative() { assertEquals(1, S.abs(-1)); }
            public void testHopeless() { fail(); }
        }""",
    )
    report = subject.validate(test="OldTest::testNegative")
    assert verdicts(report) == {"correct": "survived", "no-fix": "implausible", "regression": "survived"}


def test_editing_or_shadowing_the_test_does_not_help(subject):
    subject.test(NEGATIVE)
    subject.patch("no-fix", "assertEquals(1,", "assertEquals(-1,", "test/p/STest.java")
    subject.patch("shadow", "return x;", "return x;\n}\n}\nclass STest { public void negative() {")
    report = subject.validate()
    assert [verdicts(report)[name] for name in ("no-fix", "shadow")] == ["implausible", "implausible"]
    assert "STest.java" in report.patch("no-fix").notes[0]


def test_a_test_that_hangs_or_exits_costs_only_its_own_patch(subject):
    subject.test(NEGATIVE)
    subject.patch("a-loop", "return x;", "while (x < 0) {}\nreturn x;")
    subject.patch("b-exit", "return x;", "System.exit(0);\nreturn x;")
    report = subject.validate(test_timeout="3s")
    assert "did not finish" in report.patch("a-loop").reason
    assert "System.exit" in report.patch("b-exit").reason
    assert verdicts(report)["correct"] == "survived"


def test_a_failure_of_the_environment_condemns_no_patch_and_is_said(subject):
    subject.test('@Test public void data() throws Exception { S.abs(1); new java.io.FileReader("absent.txt"); }\n')
    report = subject.validate(test="p.STest::data")
    assert set(verdicts(report).values()) == {"survived"}
    assert report.subject.bug_shown is False
    assert any("not held against any patch" in note and "absent.txt" in note for note in report.notes)


def test_a_failure_that_the_bug_was_hiding_condemns_no_patch(subject):
    hidden = '@Test public void platform() { negative(); Integer.parseInt("differs on this JDK"); }\n'
    subject.test(hidden + NEGATIVE)
    report = subject.validate(test=["STest::platform", "STest::negative"])
    assert verdicts(report) == {"correct": "survived", "no-fix": "implausible", "regression": "survived"}


def test_a_single_patch_that_does_not_fix_the_bug_is_implausible(subject):
    subject.test(NEGATIVE + "@Test public void unrelated() { fail(); }\n")
    assert verdicts(subject.validate(patches=subject.patches / "no-fix")) == {"no-fix": "implausible"}
    assert verdicts(subject.validate(patches=subject.patches / "correct")) == {"correct": "survived"}


def test_a_bug_that_does_not_show_on_the_original_is_said(subject):
    subject.test(POSITIVE)
    report = subject.validate(test="STest::positive")
    assert report.subject.bug_shown is False
    assert any("No test shows the bug" in note for note in report.notes)


def test_tests_read_a_copy_of_the_projects_data(subject):
    subject.write("data/input.txt", "-")
    subject.test("""
        @Test public void data() throws Exception {
            assertTrue(new java.io.File("data/input.txt").exists());
            new java.io.FileWriter("data/input.txt").close();
            assertEquals(1, S.abs(-1));
        }
    """)
    assert verdicts(subject.validate()) == {"correct": "survived", "no-fix": "implausible", "regression": "survived"}
    assert (subject.project / "data/input.txt").read_text() == "-"


def test_an_unknown_test_is_an_error(subject):
    with pytest.raises(PoracleError, match="no test class Nowhere"):
        subject.validate(test="Nowhere::x")
