import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from poracle_py import PoracleError
from poracle_py.source.canonical import canonical
from poracle_py.source.declarations import methods_of
from poracle_py.source.naming import with_names_of
from poracle_py.source.routines import DEEPEST, MOST_NODES
from poracle_py.source.syntax import Syntax, tokens
from poracle_py.source.transformations import Transformation, transform
from poracle_py.subjects import find_jdk

TRAPS = (Path(__file__).parent / "java" / "Traps.java").read_text(encoding="utf-8")


def outputs_of(versions, folder):
    """What `Traps.run()` returns in each version."""
    for number, text in enumerate(versions):
        (folder / f"v{number}").mkdir()
        (folder / f"v{number}" / "Traps.java").write_text(f"package v{number}; {text}", encoding="utf-8")
    calls = "".join(f"System.out.println(v{number}.Traps.run());" for number in range(len(versions)))
    (folder / "Main.java").write_text(f"class Main {{ public static void main(String[] a) {{ {calls} }} }}")
    java, quick = find_jdk().java, "-XX:TieredStopAtLevel=1"
    javac = [java.with_name("javac"), f"-J{quick}", "-encoding", "UTF-8", "-d", folder, *folder.rglob("*.java")]
    compiled = subprocess.run(javac, capture_output=True, text=True, check=False)
    assert compiled.returncode == 0, compiled.stderr
    return subprocess.check_output([java, quick, "-cp", folder, "Main"], text=True, timeout=60).splitlines()


@pytest.mark.skipif(find_jdk().feature < 17, reason="the traps use records and patterns")
def test_transformed_code_compiles_and_does_the_same(tmp_path):
    alone = [transform(TRAPS, transformation) for transformation in Transformation]
    assert all(found.sites >= 4 and found.text != TRAPS for found in alone)
    stacked = TRAPS
    for transformation in [*Transformation, *reversed(Transformation)]:
        stacked = transform(stacked, transformation).text
    original, *others = outputs_of([TRAPS, stacked, *(found.text for found in alone)], tmp_path)
    assert "NullPointerException" in original
    assert others == [original] * 7


@pytest.mark.parametrize(
    ("transformation", "code", "expected"),
    [
        ("exchange-loops", "while (a) b();", "for (; a; ) b();"),
        ("exchange-loops", "for (int i = 0; i < n; i++) { f(i); }", "{ int i = 0; while (i < n) { f(i); i++; } }"),
        ("swap-booleans", "boolean b = true; f(b, !b);", "boolean b = false; f(!b, b);"),
        ("swap-booleans", "A() { if (x < y) f(); else g(); }", "A() { if (!(x < y)) { g(); } else f(); }"),
        (
            "switch-to-if",
            "void f(int n) { switch (n) { default: a(); break; case 1: case 2: b(); } }",
            "void f(int n) { if (n == 1 || n == 2) { b(); } else { a(); } }",
        ),
        ("permute-statements", "int a = 1; B b = new B();", "B b = new B(); int a = 1;"),
    ],
)
def test_statements_methods_and_constructors_are_rewritten_on_their_own(transformation, code, expected):
    assert tokens(transform(code, transformation).text) == tokens(expected)


def test_renaming_leaves_fields_and_methods_and_follows_the_seed():
    code = "int f(int a) { this.a = a; return a(b); }"
    renamed = transform(code, Transformation.RENAME).text
    assert renamed == "int f(int N) { this.a = N; return a(b); }".replace("N", tokens(renamed)[4]) != code
    assert renamed == transform(code, Transformation.RENAME).text != transform(code, "rename-variables", seed=2).text


def test_only_methods_on_the_given_lines_change():
    code = "class A {\n  void f() { while (a) {} }\n  void g() {\n    while (b) {}\n  }\n}\n"
    assert transform(code, Transformation.LOOPS, lines=[5]).text == code.replace("while (b)", "for (; b; )")


@pytest.mark.parametrize("transformation", Transformation)
def test_a_file_with_a_byte_order_mark_and_crlf_gets_the_same_rewrites(transformation):
    saved = transform("\ufeff" + TRAPS.replace("\n", "\r\n"), transformation).text
    assert saved == "\ufeff" + transform(TRAPS, transformation).text.replace("\n", "\r\n")


@pytest.mark.parametrize(
    "code",
    [
        "",
        "int f(int a) { // \\u000a a++; \n return a; }",
        "int f(int a) { return \\u0061; }",
        "int f(int a) { // \r a++; \n return a; }",
        "int f(int a) { return a +; }",
        "int f(int a) { return " + "(" * DEEPEST + "a" + ")" * DEEPEST + "; }",
        "int f(int a) { " + "a++; " * (MOST_NODES // 3) + "}",
    ],
    ids=["empty", "escaped line end", "escaped name", "lone CR", "syntax error", "too deep", "too large"],
)
def test_code_that_may_be_misread_is_left_alone(code):
    assert {transform(code, transformation).text for transformation in Transformation} == {code}


def test_the_deepest_code_that_is_rewritten_does_not_exhaust_the_stack():
    code = "for (int i = 0; i < 1; i++) " + "if (a) f(); else " * (DEEPEST - 10) + "g();"
    assert transform(code, Transformation.LOOPS).sites == 1
    assert transform(code, Transformation.BOOLEANS).sites == DEEPEST - 10


def test_damaged_methods_raise_no_error_and_what_parsed_still_does():
    random, methods = Random(1), [method.text for method in methods_of(Syntax(TRAPS))]
    for _ in range(150):
        words = re.findall(r"\w+|\s+|.", original := random.choice(methods))
        start, other = random.randrange(len(words)), random.randrange(len(words))
        words[start : start + random.randrange(12)] = words[other : other + random.randrange(8)]
        code = "".join(words)
        results = [with_names_of(original, canonical(code)), *(transform(code, kind).text for kind in Transformation)]
        if not Syntax(code).root.has_error:
            assert [text for text in results if Syntax(text).root.has_error] == [], code


def test_an_unknown_transformation_is_refused_with_the_names():
    assert Transformation("Add-Comments") is Transformation.COMMENTS
    with pytest.raises(PoracleError, match="one of rename-variables, "):
        transform("", "shuffle")


@pytest.mark.parametrize("transformation", [Transformation.LOOPS, Transformation.BOOLEANS, Transformation.SWITCHES])
def test_the_canonical_form_undoes_a_transformation(transformation):
    def unbraced(code):
        return [token for token in tokens(canonical(code)) if token not in "{}"]

    assert unbraced(transform(TRAPS, transformation).text) == unbraced(TRAPS)


def test_the_canonical_form_keeps_a_change_of_behaviour():
    assert canonical("boolean b = true; f(b);") != canonical("boolean b = false; f(b);")
    assert canonical("if (a) { f(); } else { g(); }") != canonical("if (!a) { f(); } else { g(); }")
