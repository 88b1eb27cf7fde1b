import ast

import pytest
from lab import poracle, verdicts

import poracle_py
from poracle_py import PoracleError

BUG = "return total / count;"
SOURCE = f"""
    public static int mean(int total, int count) {{
        if (count < 0) throw new IllegalArgumentException();
        {BUG}
    }}
"""
TESTS = """
    @Test public void nothing() { assertEquals(0, S.mean(0, 0)); }
    @Test public void some() { assertEquals("the mean", 4, S.mean(12, 3)); }
    @Test(expected = IllegalArgumentException.class) public void negative() { S.mean(5, -2); }
    @Test public void elsewhere() { assertTrue("x".length() > 0); }
"""


@pytest.fixture
def mean(lab):
    lab.source(SOURCE)
    lab.test(TESTS)
    lab.patch("right", BUG, "return count == 0 ? 0 : total / count;")
    lab.patch("shifted", BUG, "return total / (count + 1);")
    lab.patch("crashing", BUG, "return count == 0 ? 0 : total / count + (new int[20])[Math.abs(total)];")
    return lab


def drafted(lab, **options):
    return poracle_py.draft(project=lab.project, out=lab.harness_file, **options)


def test_without_a_harness_a_difference_makes_a_patch_suspect_and_never_rejects_it(mean):
    mean.patch("lenient", "if (count < 0) throw new IllegalArgumentException();", "if (count <= 0) return 0;")
    report = mean.validate(harness=None, runs=600)
    assert verdicts(report) == {"right": "survived", "shifted": "suspect", "crashing": "suspect", "lenient": "suspect"}
    assert report.left[0].id == "right"
    assert report.patch("crashing").reason.startswith("It crashes or hangs")
    assert report.patch("lenient").reason.startswith("It accepts what the original refuses")
    assert "def near_some(" in report.harness_source
    assert "near_elsewhere" not in report.harness_source
    assert poracle_py.replay(report, "shifted").witness.patched == report.patch("shifted").witness.patched


def test_a_survivor_says_that_it_differs_where_a_fix_may(lab):
    lab.source("public static int f(int x) { return x > 5 ? 1 : 0; }")
    lab.test("@Test public void five() { assertEquals(1, S.f(5)); }")
    lab.patch("lower", "x > 5", "x > 2")
    (result,) = lab.validate(harness=None).patches
    assert (result.verdict, result.reason[:32]) == ("survived", "It differs from the original on ")


def test_a_draft_rejects_only_once_its_author_has_taken_it_over(mean):
    source = drafted(mean, test="STest::nothing", patches=mean.patches).source
    assert "actual = S.mean(mean_1, mean_2)\n" in source
    assert source.count("# REVIEW") == source.count("@harness(") >= 3
    assert verdicts(mean.validate())["shifted"] == "suspect"
    reviewed = source.replace("(True, check.", "(mean_2 != 0, check.").replace("(True, result", "(count_2 != 0, result")
    mean.harness_file.write_text("".join(line for line in reviewed.splitlines(True) if ' drafted="' not in line))
    assert verdicts(mean.validate()) == {"right": "survived", "shifted": "rejected", "crashing": "rejected"}
    with pytest.raises(PoracleError, match="may hold your own work"):
        drafted(mean, test="STest::nothing")


def test_an_exception_that_the_failing_test_demands_is_no_ground_for_suspicion(lab):
    lab.source("public static int root(int x) {\nreturn (int) Math.sqrt(x);\n}\n")
    lab.test("""
        @Test public void negative() { try { S.root(-4); fail(); } catch (ArithmeticException e) { } }
        @Test public void square() { assertEquals(3, S.root(9)); }
    """)
    lab.patch("right", "return", "if (x < 0) throw new ArithmeticException(); return")
    assert verdicts(lab.validate(harness=None)) == {"right": "survived"}


def test_a_patch_that_mends_only_the_tests_own_input_is_suspect_beside_a_whole_fix(lab):
    lab.source("public static int at(int i) {\nreturn new int[] {1, 2}[i];\n}\n")
    lab.test("@Test public void beyond() { assertEquals(0, S.at(5)); }\n")
    lab.patch("whole", "return", "if (i < 0 || i > 1) return 0; return")
    lab.patch("narrow", "return", "if (i == 5) return 0; return")
    report = lab.validate(harness=None)
    assert verdicts(report) == {"whole": "survived", "narrow": "suspect"}
    assert report.patch("narrow").reason.startswith("It still crashes as the bug does")


def test_the_way_in_which_a_test_fails_picks_the_pattern_and_odd_text_survives(lab):
    lab.source("public static int size(String text) { return text.length() - 3; }\n")
    lab.write(
        "test/p/base/Base.java",
        "package p.base;\r\npublic abstract class Base extends junit.framework.TestCase {\r\n"
        '  private String suffix;\r\n  protected void setUp() { suffix = ""; }\r\n'
        "  protected abstract int size(String text);\r\n"
        '  public void testGeneral() { byte b = 1; assertTrue(size("é" + suffix) >= b); }\r\n'
        "}\r\n",
    )
    lab.write(
        "test/p/STest.java",
        "package p;\nimport p.base.Base;\npublic class STest extends Base {\n"
        "  protected int size(String text) { return S.size(text); }\n"
        r"""  public void testValue() { assertEquals(9, S.size("\"\"\"\\ '\u0000\n{")); }"""
        "\n}\n",
    )
    drafting = drafted(lab, test="STest")
    patterns = {harness.name: harness.drafted for harness in drafting.harnesses}
    assert patterns == {"near_general": "general assertion", "near_value": "complement"}
    texts = [node.value for node in ast.walk(ast.parse(drafting.source)) if isinstance(node, ast.Constant)]
    assert '"""\\ \'\0\n{' in texts
    health = poracle_py.check(project=lab.project, harness=lab.harness_file, test="STest", runs=300)
    assert not health.problems
    assert [method.method for method in health.methods if method.lines_run] == ["S.size"]


def test_assertions_that_the_original_never_meets_are_no_condition(lab):
    lab.source("public static boolean fits(int x) { return false; }")
    lab.test("@Test public void small() { assertTrue(S.fits(3)); }")
    assert [harness.drafted for harness in drafted(lab, test="STest::small").harnesses] == ["complement"]
    assert not poracle_py.check(project=lab.project, harness=lab.harness_file, runs=50).problems


def test_a_subject_without_tests_is_drafted_from_signatures_or_says_why_not(lab):
    lab.source(SOURCE + "static Object same(Object o) { return o; }\n")
    lab.patch("crashing", BUG, "return total / count + (new int[20])[Math.abs(total)];")
    assert verdicts(lab.validate(harness=None)) == {"crashing": "suspect"}
    refused = poracle("draft", "--project", lab.project, cwd=lab.folder)
    assert (refused.returncode, "has no tests to draft from" in refused.stderr) == (2, True)
    (lab.patches / "crashing").unlink()
    lab.patch("other", "return o;", "return null;")
    (result,) = lab.validate(harness=None).patches
    assert (result.verdict, result.reason[:25]) == ("inconclusive", "No harness can be drafted")


def test_a_fix_that_gets_further_through_the_failing_test_is_not_suspect(lab):
    lab.source("public static int at(int i) {\nreturn new int[] {1, 2}[i];\n}\n")
    lab.test("@Test public void far() { int a = S.at(1); int b = S.at(7); assertEquals(2, a); assertEquals(0, b); }\n")
    lab.patch("whole", "return", "if (i < 0 || i > 1) return 0; return")
    assert verdicts(lab.validate(harness=None)) == {"whole": "survived"}


def test_breaking_a_passing_test_on_its_own_input_alone_is_enough(lab):
    lab.source("public static int twice(int x) {\nreturn x == 3 ? 0 : 2 * x;\n}\n")
    lab.test("""
        @Test public void three() { assertEquals(6, S.twice(3)); }
        @Test public void large() { assertTrue(S.twice(700) > 0); }
    """)
    lab.patch("right", "x == 3 ? 0 : ", "")
    lab.patch("moved", "x == 3", "x == 700")
    assert verdicts(lab.validate(harness=None, test="STest::three")) == {"right": "survived", "moved": "suspect"}
