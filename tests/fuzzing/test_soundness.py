"""What must never reject a patch."""

import pytest
from lab import verdicts

from poracle_py import HarnessError

pytestmark = pytest.mark.usefixtures("each_engine")

SAME = """
    @harness(x=ints(0, 100))
    def same(java, x):
        preserve_if(True, java["p.S"].f(x))
"""


def test_rearranged_arithmetic_survives_cancellation_and_tipping(lab):
    lab.source("""
        public static double f(double a, double b) { return (a - b) * (a + b); }
        public static int side(double a) { return a * 0.1 * 3.3 < 12.3456 ? 0 : 1; }
        public static int sign(double a) { return a < 0 ? -1 : 1; }
    """)
    lab.patch("expanded", "(a - b) * (a + b)", "a * a - b * b")
    lab.patch("regrouped", "a * 0.1 * 3.3", "a * 3.3 / 10")
    lab.patch("slightly-wrong", "(a - b) * (a + b)", "(a - b) * (a + b) * 1.000001")
    lab.patch("boundary", "a < 0", "a <= 0")
    lab.harness("""
        @harness(a=doubles(-1e6, 1e6), b=doubles(-1e6, 1e6), examples=[(999999.1, 999999.1000001)])
        def same(java, a, b):
            preserve_if(True, java["p.S"].f(a, b))
            preserve_if(True, java["p.S"].side(a), java["p.S"].sign(a))
    """)
    report = lab.validate(runs=8000)
    wrong = dict.fromkeys(["slightly-wrong", "boundary"], "rejected")
    assert verdicts(report) == {"expanded": "survived", "regrouped": "survived", **wrong}
    witness = report.patch("slightly-wrong").witness
    assert witness.difference == abs(witness.original[0] - witness.patched[0])


@pytest.mark.parametrize(
    "noise",
    [
        "(int) System.nanoTime()",
        "(Math.random() < 0.5 ? 1 : 0)",
        "new Object().hashCode()",
        "new java.util.HashSet<>(java.util.List.of(E.values())).iterator().next().ordinal()",
    ],
)
def test_an_original_that_does_not_repeat_itself_is_inconclusive(lab, noise):
    lab.source(f"\nenum E {{ A, B, C, D, E, F, G }}\npublic static int f(int x) {{\nreturn x + {noise};\n}}\n")
    for number in range(6):
        lab.patch(f"same{number}", "return x +", f"return x + {number} * x - {number} * x +")
    lab.harness(SAME)
    report = lab.validate()
    assert set(verdicts(report).values()) == {"inconclusive"}
    assert "did not repeat" in report.patches[0].reason


def test_state_left_by_earlier_inputs_is_not_a_witness(lab):
    lab.source("\nstatic int calls;\npublic static int f(int x) {\nreturn x;\n}\n")
    lab.patch("tires", "return x;", "return ++calls > 50 ? -1 : x;")
    lab.harness(SAME)
    patch = lab.validate(runs=1000).patches[0]
    assert patch.verdict == "inconclusive"
    assert "did not repeat" in patch.reason


def test_a_slow_patch_is_not_taken_for_an_endless_one(lab):
    lab.source("\npublic static int f(int x) {\nreturn x;\n}\n")
    lab.patch("slow", "return x;", "int n = 0;\nfor (int i = 0; i < x * 100000; i++) n++;\nreturn n / 100000;")
    lab.harness(SAME)
    assert verdicts(lab.validate(runs=50)) == {"slow": "survived"}


def test_errors_that_only_a_patch_causes_in_the_harness_are_not_witnesses(lab):
    lab.source("""
        public static int f(int x) { return x; }
        public static String g(int x) { return "a"; }
        public static int h(int x) { return x; }
    """)
    lab.patch("renamed", "int f(", "int other(")
    lab.patch("null", 'return "a";', "return null;")
    lab.patch("unlinked", "int h(int x) { return x; }", "long h(int x) { return x; }")
    lab.harness("""
        CALLER = java_helper("public class Caller { public static int h(int x) { return p.S.h(x); } }")

        @harness(x=ints(0, 9))
        def careless(java, x):
            try:
                results = java["p.S"].f(x), java[CALLER].h(x)
            except Exception:
                results = "failed"
            preserve_if(True, results, java["p.S"].g(x).upper())
    """)
    report = lab.validate()
    assert set(verdicts(report).values()) == {"inconclusive"}
    assert "harness.py, line 10: AttributeError" in report.patch("null").reason
    assert "NoSuchMethodError" in report.patch("unlinked").reason


def test_a_condition_that_never_holds_is_inconclusive(lab):
    lab.source("\npublic static int f(int x) { return x; }\n")
    lab.patch("wrong", "return x;", "return -x;")
    lab.harness(SAME.replace("True", "x < 0"))
    patch = lab.validate().patches[0]
    assert (patch.verdict, patch.inputs_compared) == ("inconclusive", 0)
    assert "condition never held" in patch.reason


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('java["p.S"].f("text")', "line 4: TypeError: No matching overloads"),
        ('java["p.Missing"]', "line 4: there is no class p.Missing"),
        ('java.get(java["p.S"], "gone")', "line 4: .*p.S has no field gone"),
        ("preserve_if(True, object())", "line 4: a Python object cannot be an output"),
        ('java["p.S"].safely(java.implement("java.lang.Runnable", lambda: 1 / 0))', "line 4: ZeroDivisionError"),
        ("if", "line 4: SyntaxError"),
        ('pass\njava_helper("public class Broken { int x = y; }")', "line 5: the Java helper does not compile"),
    ],
)
def test_a_mistake_in_the_harness_ends_the_run_with_its_place(lab, body, cause):
    lab.source("""
        public static int f(int x) { return x; }
        public static void safely(Runnable task) { try { task.run(); } catch (RuntimeException e) {} }
    """)
    lab.patch("any", "return x;", "return -x;")
    lab.harness(f"@harness()\ndef mistaken(java):\n    {body}\n")
    with pytest.raises(HarnessError, match=f"harness.py, {cause}"):
        lab.validate()
