import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab import verdicts

from poracle_py.classroom.authoring.camouflage import choose
from poracle_py.classroom.authoring.guises import Guise
from poracle_py.classroom.authoring.rephrasing import rephrase, rephrasings
from poracle_py.classroom.authoring.typesetting import typeset
from poracle_py.patches import FileChange, Patch
from poracle_py.source.syntax import tokens

BEFORE = """\
class A {
  int f(int[] a) {
    // Count.
    int n = 0; // so far
    for (int i = 0; i < a.length; i++) {
      n += a[i];
    }
    return n;
  }

  void g( ) {  }
}
"""
HEADER = "--- a/A.java\n+++ b/A.java\n@@ -0,0 +1 @@\n"
STATEMENTS = [
    "java . util . List < String > b = null ;",
    "if ( n > 0 ) { n = - - n ; } else { n ++ ; }",
    "for ( int j = 0 ; j < 2 ; ++ j ) n += ( int ) 2.5 ;",
    "do { n -- ; } while ( ! ( n < 0 ) ) ;",
    "switch ( n ) { case 1 : n = 2 ; break ; default : { n = 3 ; } }",
    "int [ ] c = { 1 , 2 } ;",
    "try { g ( ) ; } catch ( Error e ) { throw new Error ( \"é//\" + ';' ) ; }",
    "Runnable r = ( ) -> { g ( ) ; } ;",
]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.sampled_from(STATEMENTS), max_size=3), st.sampled_from(["n += a[i];", "return n;"]), st.randoms())
def test_typesetting_keeps_the_tokens_and_forgets_the_layout(statements, place, dice):
    words = " ".join(statements).split()
    messy = "".join(word + dice.choice([" ", "\n\t", " /* right */ ", " // fix\n"]) for word in words)
    tidy, printed = (typeset(BEFORE, BEFORE.replace(place, code + place)) for code in (" ".join(words), messy))
    assert tidy == printed
    assert tokens(printed) == tokens(BEFORE.replace(place, messy + place))
    assert not Counter(BEFORE.splitlines()) - Counter(printed.splitlines())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_typesetting_indents_as_the_file_does(newline):
    after = BEFORE.replace("int n = 0;", "int n=-1;").replace("for (", "if(a!=null){for (").replace("return", "}return")
    wanted = BEFORE.replace("0; // so far", "-1;").replace(
        "    for (int i = 0; i < a.length; i++) {\n      n += a[i];\n    }\n",
        "    if (a != null) {\n      for (int i = 0; i < a.length; i++) {\n        n += a[i];\n      }\n    }\n",
    )
    assert typeset(BEFORE.replace("\n", newline), after) == wanted.replace("\n", newline)


def test_a_long_line_is_broken_outside_its_brackets():
    either = "(a[0] == 1000000 || a[1] == 2000000 || n > 0)"
    printed = typeset(BEFORE, BEFORE.replace("return n;", f"boolean b = {' && '.join([either] * 3)}; return n;"))
    assert f"    boolean b = {either} && {either}\n        && {either};\n" in printed


def test_no_rephrasing_changes_a_result_even_with_nan_and_side_effects(lab):
    lab.source("""
        static int calls;
        static int next() { return ++calls; }
        public static double f(int a, double x, Integer boxed) {
            calls = 0;
            int n = a <= 3 ? 1 : next();
            if (x < 1.0 && a != 2) { n += a * n; }
            if (next() < calls || boxed > a) { n++; }
            if (x >= a) { n = a > 0 ? n : -n; } else { n -= 7 / a; }
            return Math.max(n, x) + ("" + a + n).length();
        }
    """)
    source = (lab.project / "src/p/S.java").read_text()
    options = rephrasings(source, range(99))
    assert len(options) > 25
    for number, option in enumerate(options):
        lab.patch(f"{number}.diff", source, typeset(source, rephrase(source, [option])))
    lab.harness("""
        @harness(a=ints(-1, 5), x=one_of(1.0, 2.0, float("nan"), doubles(-2, 5)), boxed=nullable(ints(0, 3)))
        def same(java, a, x, boxed):
            preserve_if(True, attempt(java["p.S"].f, a, x, java.cast("java.lang.Integer", boxed)))
    """)
    assert Counter(verdicts(lab.validate(runs=200, groups=False)).values()).keys() == {"survived", "inconclusive"}


@pytest.mark.parametrize("place", [1, 5, 9])
def test_the_correct_patch_gets_the_place_that_was_drawn_for_it(place):
    def guise(owner, size):
        line = f"{owner} {'x ' * size}\n"
        return Guise(Patch("", (FileChange("A.java", "", line),)), f"{HEADER}+{line}".encode())

    wrong = [[guise(f"w{number:02}", size) for size in (number, number + 9)] for number in range(18)]
    chosen = choose([guise("fix", size) for size in range(20)], wrong, [()] * 18, 2, 10, place, random.Random(place))
    owners, sizes = zip(*((owner, len(found.diff)) for owner, found in chosen), strict=True)
    assert (owners[:3], len(set(owners))) == ((-1, 0, 1), 10)
    assert abs(sum(size < sizes[0] for size in sizes) - place) <= 1
