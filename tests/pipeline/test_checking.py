import pytest

import poracle_py


@pytest.fixture
def subject(lab):
    lab.source("""
        public static int sign(int x) {
            if (x > 0) {
                return 1;
            }
            if (x < -100) {
                return 0;
            }
            return x == 0 ? 0 : -1;
        }
        public static int elsewhere() { return 0; }
    """)
    lab.test("@Test public void far() { assertEquals(-1, S.sign(-200)); }\n")
    lab.patch("fix", "x < -100", "x == 0")
    return lab


def check(lab, harness, **options):
    lab.harness(harness)
    return poracle_py.check(project=lab.project, harness=lab.harness_file, runs=400, **options)


def test_coverage_is_of_the_failing_tests_methods_on_checked_inputs(subject):
    harness = """
        @harness(x=ints(-300, 0))
        def near(java, x):
            preserve_if(x >= -100, java["p.S"].sign(x), java["p.S"].elsewhere())
    """
    health = check(subject, harness, reference=subject.patches / "fix")
    (method,) = health.methods
    assert (method.method, method.lines_run, method.lines, method.branches_run, method.branches) == (
        "S.sign",
        3,
        5,
        4,
        6,
    )
    assert [(line.line, line.text) for line in method.missed_lines] == [(6, "return 1;"), (9, "return 0;")]
    assert [line.line for line in method.partial_lines] == [5, 8]
    assert 0 < health.harnesses[0].obligations < health.harnesses[0].inputs == 400
    assert (health.reference.verdict, health.problems) == ("survived", [])


def test_an_unsound_an_idle_and_an_erratic_harness_are_problems(subject):
    harness = """
        @harness(x=ints())
        def unsound(java, x):
            preserve_if(True, java["p.S"].sign(x))

        @harness()
        def idle(java):
            preserve_if(False)

        @harness()
        def erratic(java):
            preserve_if(True, java["java.lang.System"].nanoTime())
    """
    health = check(subject, harness, reference=subject.patches / "fix")
    assert health.reference.witness.inputs == {"x": -101}
    idle, erratic, unsound = health.problems
    assert "idle checked nothing" in idle
    assert "does not repeat its own results under erratic" in erratic
    assert "rejects the real fix" in unsound


def test_without_a_failing_test_coverage_is_of_what_the_harness_runs(subject):
    (subject.project / "test/p/STest.java").unlink()
    health = check(subject, '@harness()\ndef other(java):\n    preserve_if(True, java["p.S"].elsewhere())\n')
    assert [(method.method, method.lines_run) for method in health.methods] == [("S.elsewhere", 1)]
