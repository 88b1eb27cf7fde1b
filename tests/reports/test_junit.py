"""Witnesses as JUnit tests. An export compiles and runs its test, and says on what it failed and passed."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab import Lab, files_in, poracle

from poracle_py import PoracleError, Report
from poracle_py.jvm.launch import HAMCREST_JAR, JUNIT_JAR
from poracle_py.pipeline import exporting
from poracle_py.reports.junit.code import comment, string
from poracle_py.reports.junit.formulas import formulas_in
from poracle_py.reports.junit.statements import NOT_FOLLOWED
from poracle_py.subjects.artifacts import fetch_libraries
from poracle_py.subjects.jdk import find_jdk
from poracle_py.subjects.pom import Artifact

AWKWARD = 'a"b\\u000a\\\\u0022\n\r*/ é\U0001f600\0'
SOURCE = """
    private int level;
    public static String echo(String text, char last) { return text + last; }
    public static String noon() { return String.format("%1$tH %1$tB", new java.util.Date(0)); }
    public static int half(int x) { return x >> 1; }
    public static double third(int x) { return x / 3.0; }
    public static double twice(java.util.function.DoubleUnaryOperator f, double x) {
        return f.applyAsDouble(f.applyAsDouble(x));
    }
    private long raise(long by) { return level + by; }
    public static Object[] pair(Object[] unused) { return new String[] {"a", "b"}; }
    public static int steps(int x) { int n = 0; while (x != 0) { x /= 2; n++; } return n; }
    public static String tag(Object any) { return "tag"; }
"""
HARNESS = f"""
    from poracle_py import checks_of

    LINE = java_helper('''public class Line implements java.util.function.DoubleUnaryOperator {{
        private final double slope;
        public int calls;
        public Line(double slope) {{ this.slope = slope; }}
        public double applyAsDouble(double x) {{ calls++; return at(x); }}
        public double at(double x) {{ return slope * x; }}
        public int calls() {{ return calls; }}
    }}''')

    DRAFT = java_helper('''public class Draft {{
        public void third(int x) {{ poracle.draft.Outputs.assertEquals(1.0, p.S.third(x), 0.1); }}
    }}''')

    @harness(x=ints(3, 4), drafted="passing test", examples=[(3,)])
    def drafted(java, x):
        for check in checks_of(java, DRAFT, "third", x):
            preserve_if(True, check.actual, check.outcome, abs_tol=check.delta)

    @harness(text=one_of({AWKWARD!r}))
    def text(java, text):
        preserve_if(True, java["p.S"].echo(text, "'"), java["p.S"].noon())

    @harness(x=ints(-3, -1))
    def halves(java, x):
        half = attempt(java["p.S"].half, x)
        refused = threw(half, java["java.lang.ArithmeticException"])
        expect(refused or (not threw(half) and abs(2 * half) <= abs(x)), "it rounds to zero")

    @harness(x=one_of(3.0))
    def callbacks(java, x):
        line = java[LINE](2.0)
        expect(java["p.S"].twice(line, x) == line.at(line.at(x)) and line.calls() == 2, "it is applied twice")
        function = java.implement("java.util.function.DoubleUnaryOperator", lambda y: y * y if y > 0 else 1.0)
        preserve_if(True, java["p.S"].twice(function, -x), java["p.S"].twice(function, x), abs_tol=1e-3)

    @harness(x=ints(1, 5))
    def hidden(java, x):
        subject = java["p.S"]()
        java.set(subject, "level", java["int"](x))
        assume(java["p.S"].class_.getDeclaredMethod("raise", java["long"]))
        nothing = java.cast(type(java.array("java.lang.Object", [])), None)
        preserve_if(True, java.call(subject, "raise", x), java["p.S"].pair(nothing))

    @harness(x=ints(-2, -1))
    def ends(java, x):
        preserve_if(True, java["p.S"].steps(x))

    @harness(x=ints(1, 2))
    def outside(java, x):
        import jpype
        preserve_if(True, java["p.S"].tag(jpype.JClass("java.lang.StringBuilder")()))
"""
TEXT = "text \\u000a é"
FIX = ("x >> 1", "x / 2")
PATCHES = {
    TEXT: ("text + last", "text.trim() + last"),
    "helper": ("f.applyAsDouble(f.applyAsDouble(x))", "f.applyAsDouble(x) * 0 + f.applyAsDouble(f.applyAsDouble(x))"),
    "callback": ("f.applyAsDouble(f.applyAsDouble(x))", "f.applyAsDouble(f.applyAsDouble(Math.abs(x)))"),
    "hidden": ("level + by", "by"),
    "crash": ("x / 3.0", "x / (x - x)"),
    "endless": ("x /= 2", "x >>= 1"),
    "outside": ('return "tag"', 'return "other"'),
}


@dataclass
class Found:
    lab: Lab
    report: Report

    def export(self, patch_id, folder, **options):
        return exporting.export_junit(self.report, patch_id, folder, **options)

    def passes(self, file, edit):
        """On the fix with this edit, by plain javac and JUnit, in a zone and locale far from the witness's."""
        tools, out, quick = find_jdk().home / "bin", self.lab.folder / "plain", "-XX:TieredStopAtLevel=1"
        out.mkdir(exist_ok=True)
        (out / "S.java").write_text((self.lab.project / "src/p/S.java").read_text().replace(*FIX).replace(*edit))
        classpath = ["-cp", os.pathsep.join(map(str, (out, JUNIT_JAR, HAMCREST_JAR)))]
        javac = [tools / "javac", f"-J{quick}", "-encoding", "ascii", "-d", out, *classpath, out / "S.java", file]
        subprocess.run(javac, check=True)
        java = [tools / "java", quick, "-Duser.timezone=Asia/Tokyo", "-Duser.language=de", *classpath]
        said = subprocess.run([*java, "org.junit.runner.JUnitCore", f"p.{file.stem}"], capture_output=True).stdout
        assert b"OK (1 test)" in said or b"Tests run: 1,  Failures: 1" in said
        return b"OK (1 test)" in said


@pytest.fixture(scope="module")
def found(tmp_path_factory, shared_cache):
    lab = Lab(tmp_path_factory.mktemp("exports"))
    lab.source(SOURCE)
    lab.harness(HARNESS)
    before = (lab.project / "src/p/S.java").read_text()
    for name, edit in {**PATCHES, "fix": FIX}.items():
        (lab.patches / name).write_text(lab.diff(before, before.replace(*FIX).replace(*edit)))
    lab.patch("unfixed", FIX[0], "(x >> 1) + (x & 0)")
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PORACLE_CACHE_DIR", str(shared_cache))
        yield Found(lab, lab.validate(runs=80, jobs=1, groups=False, json=lab.folder / "report.json"))


def test_a_test_with_awkward_text_works_in_any_zone_locale_and_encoding(found, tmp_path):
    done = poracle("replay", found.lab.folder / "report.json", TEXT, "--junit", tmp_path)
    assert done.returncode == 0 and "It was seen to pass on the original." in done.stdout
    (file,) = files_in(tmp_path)
    assert str(file) in done.stdout and '"16 December"' in file.read_text()
    assert found.passes(file, FIX)
    assert not found.passes(file, PATCHES[TEXT])


def test_an_expectation_allows_every_answer_that_the_harness_allows(found, tmp_path):
    test = found.export("unfixed", tmp_path, reference=found.lab.patches / "fix")
    assert "it rounds to zero" in test.failure
    assert (test.passes_on, test.notes) == (("fix", "the reference"), ())
    # No version that the export saw throws.
    assert found.passes(test.file, ("return x / 2;", "throw new ArithmeticException();"))


def test_a_helper_is_copied_and_only_what_a_patch_can_influence_is_asserted(found, tmp_path):
    test = found.export("helper", tmp_path)
    assert test.failure.endswith("it is applied twice expected:<2> but was:<3>")
    text = test.file.read_text()
    assert "public static class Line" in text and "12.0, S.twice(line, 3.0)" in text and "line.at(" not in text


def test_a_python_callback_becomes_java_with_all_its_branches(found, tmp_path):
    test = found.export("callback", tmp_path)
    assert test.failure.endswith("expected:<1.0> but was:<81.0>") and test.passes_on == ("the original",)
    assert "return argument * argument;" in test.file.read_text() and "return 1.0;" in test.file.read_text()


def test_private_members_are_reached_and_an_edited_test_is_never_replaced(found, tmp_path):
    test = found.export("hidden", tmp_path)
    assert test.failure.endswith("expected:<2> but was:<1>")
    assert "String[]" not in test.file.read_text()  # Only Object[] is promised.
    test.file.write_text("mine")
    with pytest.raises(PoracleError, match="is in the way"):
        found.export("hidden", tmp_path)
    assert files_in(tmp_path) == {test.file: b"mine"}


def test_a_suspects_test_keeps_the_tolerance_and_says_what_it_does_not_know(found, tmp_path):
    test = found.export("crash", tmp_path)
    text = test.file.read_text()
    assert "Nobody has reviewed that harness" in text
    assert NOT_FOLLOWED in text and "unforeseen results" in test.notes[0]
    assert found.passes(test.file, ("x / 3.0", "x * 0.333"))


@pytest.mark.parametrize(
    ("junit", "sign", "failure"),
    [(3, "junit.framework", "within 1 s"), (4, "org.junit.Test", "timed out"), (5, "org.junit.jupiter", "timed out")],
)
def test_a_hang_fails_by_a_timeout_in_the_projects_own_junit(found, tmp_path, monkeypatch, junit, sign, failure):
    monkeypatch.setattr(exporting, "_ENDLESS_SECONDS", 1)
    lab, report = Lab(tmp_path / "lab"), found.report
    shutil.copytree(found.lab.project, lab.project)
    lab.write("test/p/OldTest.java", f"package p; /* {sign} */ class OldTest {{}}")
    if junit == 5:
        names = (("jupiter", "junit-jupiter-engine", "5.10.2"), ("platform", "junit-platform-launcher", "1.10.2"))
        jars, _ = fetch_libraries([Artifact(f"org.junit.{group}", *rest) for group, *rest in names], find_jdk())
        report = report.model_copy(update={"subject": report.subject.model_copy(update={"classpath": jars})})
    test = exporting.export_junit(report, "endless", lab.project / "test", project=lab.project)
    assert test.junit == junit and failure in test.failure


def test_nothing_is_written_when_a_test_cannot_be_made_or_the_fix_fails_it(found, tmp_path):
    with pytest.raises(PoracleError, match=r"cannot be made a test: a java\.lang\.StringBuilder that did not come"):
        found.export("outside", tmp_path)
    with pytest.raises(PoracleError, match="would fail on the reference"):
        found.export("hidden", tmp_path, reference=found.lab.patches / "hidden")
    with pytest.raises(PoracleError, match="has no witness"):
        found.export("fix", tmp_path)
    assert files_in(tmp_path) == {}


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("private final int a = 2; int f(int x) { int y = x; y++; return Math.abs(a * y); }", {"f"}),
        ("private int[] a; H(int[] b) { a = b; } int f() { return a[a.length - 1]; } int g() { return f(); }", {*"fg"}),
        ("private int a; void f() { this.a++; } int g() { return a; } int h() { return g(); }", set()),
        ("public int a; int f() { return a; }", set()),
        ("private int[] a = {1}; int[] f() { return a; } int g() { return a[0]; }", set()),
        ("private int[] a = {1}; void f() { (a[0]) = 2; } int g() { return a[0]; }", set()),
        ("private final int a = p.S.half(2); int f() { return a; }", set()),
        ("private static int a; H() { a++; } int f() { return a; }", set()),
        ("int f(int x) { return x; } int f() { return p.S.half(2); }", set()),
        ("double f() { return Math.random(); } void g(int[] x) { x[0] = 1; }", set()),
        ('String f(Object x) { return "" + x; } int g(java.util.List<Integer> x) { return x.size(); }', set()),
    ],
)
def test_a_helpers_method_is_a_formula_only_if_no_patch_can_influence_it(members, expected):
    assert formulas_in(f"public class H {{ {members} }}", "H") == expected


def as_javac_reads(source):
    """Unicode escapes are translated before anything else, and a malformed one is an error."""
    return re.sub(r"\\\\|\\u+(.{0,4})", lambda found: found[0] if found[1] is None else chr(int(found[1], 16)), source)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'\\u"\n\r\té\0\ud800\U0001f600', "u000a", "u0022"]), max_size=8).map("".join))
def test_no_text_leaves_its_literal_or_its_comment(text):
    assert comment(text).isascii() and not {*"\r\n"} & {*as_javac_reads(comment(text))}
    inside = re.fullmatch(r'"((?:[^"\\\r\n]|\\[nrt"\\])*)"', as_javac_reads(string(text).text))[1]
    read = re.sub(r"\\(.)", lambda found: {"n": "\n", "r": "\r", "t": "\t"}.get(found[1], found[1]), inside)
    assert read.encode("utf-16", "surrogatepass") == text.encode("utf-16", "surrogatepass")
