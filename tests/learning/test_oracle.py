import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab import poracle

from poracle_py import PoracleError
from poracle_py.learning.oracle.cases import read_case
from poracle_py.learning.oracle.model import Oracle, predict
from poracle_py.learning.oracle.outcomes import read_rows
from poracle_py.learning.oracle.prefixes import without_assertions
from poracle_py.learning.oracle.words import Reach

METHOD = """\
public String repeat(String text, int times) {
    if (times < 0) {
        throw new IllegalArgumentException("negative");
    }
    String trimmed = text.trim();
    return trimmed.repeat(times);
}
"""
MORE_TOKENS = "[ ] ? : -> ++ = . , for try switch case 1e999 0x ' new f( /"


def calling(arguments):
    return f"Echo echo = new Echo();\necho.repeat({arguments});\n"


@pytest.fixture(scope="module")
def oracle():
    return Oracle()


@pytest.mark.parametrize(
    ("arguments", "outcome", "lines"),
    [('"a", 2', "pass", range(8)), ('"a", -2', "fail", (2, 3)), ("null, 2", "fail", (5,))],
)
def test_the_outcome_follows_the_arguments_and_attention_lies_on_the_cause(oracle, arguments, outcome, lines):
    prediction = oracle.predict(calling(arguments), METHOD)
    assert (prediction.outcome, prediction.warnings) == (outcome, ())
    assert prediction.statements[0].line in lines
    assert sum(found.attention for found in prediction.statements) == pytest.approx(2, abs=0.01)


def test_variable_names_comments_and_unused_variables_change_nothing(oracle):
    test = calling('"a", 2')
    renamed = METHOD.replace("times", "n").replace("trimmed", "größe").replace("text", "s")
    chances = oracle.failure_chances(
        [
            (test, METHOD),
            (test.replace("echo", "e0"), renamed),
            ("// throws\n" + test.replace("2", "/* null */ 2"), METHOD.replace("{", "{ /* throw */")),
            (
                "Echo unused = null;\n" + test + "int k = 1;",
                METHOD.replace("String trimmed", "int k = 0; String trimmed"),
            ),
            (
                f"import a.B;\nclass T {{ @Test public void t() {{ {test} }} }}",
                f"class Echo {{ void f() {{}} {METHOD} }}",
            ),
        ]
    )
    assert chances == pytest.approx([chances[0]] * 5, abs=1e-5)


@pytest.mark.parametrize(
    ("body", "reach"),
    [
        ("if (n == 3 && s != null) THROW", Reach.SURE),
        ("if (s.isEmpty() || n / 2 > 1) THROW", Reach.NEVER),
        ("if (s.length() == 2) return; THROW", Reach.NEVER),
        ("if (closed) return; THROW", Reach.MAYBE),
        ("if (closed) n = 0; if (n == 3) THROW", Reach.MAYBE),
        ("switch (n) { case 3: return; default: THROW }", Reach.NEVER),
        ("switch (n) { case 1: return; default: THROW }", Reach.SURE),
        ("for (int i = 3; i < n; i++) THROW", Reach.NEVER),
        ("try { g(); } catch (E e) { THROW }", Reach.MAYBE),
    ],
)
def test_the_tests_constants_are_followed_through_the_method(body, reach):
    case = read_case('int k = 3; S.f(k, "ab");', f"void f(int n, String s) {{ {body.replace('THROW', 'throw x;')} }}")
    assert [word.reach for word in case.method.words if word.text == "throw"] == [reach]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from((METHOD + MORE_TOKENS).split())))
def test_any_text_gets_a_probability(oracle, tokens):
    text = " ".join(tokens)
    [chance] = oracle.failure_chances([(f"f(1); {{ {text}", f"void f(int times) {{ {text} }}")])
    assert 0 <= chance <= 1


def test_deep_nesting_is_read_and_huge_or_foreign_input_is_refused(oracle):
    assert oracle.predict("f(1);", "int f(int a) { return " + "(a + " * 3000 + "1" + ")" * 3000 + "; }").statements
    for test, method, message in [
        ("f();" * 60_000, METHOD, "may have 200,000"),
        (calling("1"), "not Java", "no Java method"),
        ("", METHOD, "calls nothing"),
        ("class T { @Test void a() {} @Test void b() {} }", METHOD, "one at a time"),
    ]:
        with pytest.raises(PoracleError, match=message):
            oracle.predict(test, method)


def test_it_says_what_it_could_not_judge(oracle):
    warnings = " ".join(oracle.predict("assertEquals(1, other());", METHOD).warnings)
    assert "does not call the method" in warnings
    assert "has assertions" in warnings


def test_the_command_reads_files_as_people_save_them(tmp_path):
    for name, text in (("test", calling("null, 2")), ("method", METHOD)):
        (tmp_path / name).write_text(text)
        (tmp_path / f"{name}.saved").write_text(text, "utf-8-sig", newline="\r\n")
    done = poracle("predict", "--test", "test.saved", "--method", "method.saved", "--json", "-", cwd=tmp_path)
    printed = json.loads(done.stdout)
    assert printed == predict(tmp_path / "test", tmp_path / "method").model_dump(mode="json")
    assert printed["outcome"] == "fail"


def test_inference_imports_no_pytorch():
    code = "import sys, poracle_py.learning.oracle.model as o, poracle_py.learning.repair.model as r\n"
    code += "o.Oracle(), r.RepairModel(); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_assertion_is_reduced_to_its_calls():
    test = '@Test public void t() {\n  S s = new S();\n  assertEquals("m", 1 + s.f(g(2)));\n  assertNull(s);\n}'
    assert without_assertions(test) == "S s = new S();\ns.f(g(2));"
    assert without_assertions("@Test(expected = E.class) public void t() { f(); }") is None
    assert without_assertions("void t() { try { f(); fail(); } catch (E e) {} }") is None


def test_outcomes_of_the_first_format_are_read_and_a_later_format_is_refused(tmp_path):
    sample = Path(__file__).with_name("samples") / "outcomes-1.jsonl"
    assert [(row.label, row.bug_at) for row in read_rows([sample])] == [("fail", 34), ("pass", None)]
    (tmp_path / "typed.jsonl").write_text(sample.read_text().replace('"fail"', '"Fail "'))
    assert read_rows([tmp_path / "typed.jsonl"]) == read_rows([sample])
    (tmp_path / "later.jsonl").write_text(sample.read_text().replace('"schema_version":1', '"schema_version":2'))
    with pytest.raises(PoracleError, match=r"line 1.*schema_version"):
        read_rows([tmp_path / "later.jsonl"])
