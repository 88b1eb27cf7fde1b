import pytest

import poracle_py
from poracle_py.reports.health import print_health
from poracle_py.reports.terminal import console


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


SIGNS = """
    @harness(x=ints({low}, {high}))
    def signs(java, x):
        expect(java["p.S"].sign(x) == (x > 0) - (x < 0), "it is the sign")
"""


def test_strength_is_the_share_of_plausible_seeded_bugs_that_are_caught(subject, capsys):
    options = {"reference": subject.patches / "fix", "strength": True, "count": 6}
    strong = check(subject, SIGNS.format(low=-300, high=300), **options).strength
    health = check(subject, SIGNS.format(low=-300, high=-1), **options)
    weak = health.strength
    assert [bug.diff for bug in strong.bugs] == [bug.diff for bug in weak.bugs]
    assert (len(weak.bugs), weak.into_fix) == (6, True)
    assert weak.failing_tests > 0
    assert weak.caught < strong.caught
    assert {bug.outcome for bug in weak.bugs if bug.line in (6, 9)} == {"not run"}
    print_health(health, console(), False)
    shown = capsys.readouterr().out
    assert f"catches {weak.caught} of 6 bugs" in shown
    assert all(bug.after in shown for bug in weak.bugs if bug.outcome != "caught")


def test_without_a_fix_the_originals_own_bug_does_not_count_as_a_catch(subject):
    strength = check(subject, SIGNS.format(low=-300, high=300), strength=True, count=3).strength
    assert (len(strength.bugs), strength.caught, strength.into_fix) == (3, 0, False)
