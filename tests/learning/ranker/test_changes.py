import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poracle_py.learning.ranker.changes import MOST_STEPS, change_of_code, change_of_diff, change_of_files
from poracle_py.learning.ranker.model import load_ranker
from poracle_py.learning.ranker.statements import statements_of
from poracle_py.learning.ranker.traits import Trait, traits_of
from poracle_py.source.transformations import Transformation, transform

ORIGINAL = """\
class Tally {
    int total(int[] values, int mode) {
        int sum = 0;
        int skipped = 0;
        boolean first = true;
        for (int i = 0; i < values.length; i++) {
            if (first) {
                first = false;
            } else {
                sum += values[i];
            }
        }
        switch (mode) {
            case 1:
                return sum;
            default:
                return sum - skipped;
        }
    }

    int calls;
}
"""
PATCHES = {
    "a loop's bound": ("i < values.length", "i < values.length - 1"),
    "a loop's update": ("i++", "i += 2"),
    "a branch": ("sum += values[i];", "int value = values[i];\nsum += value * value;"),
    "a case": ("return sum;", "return -sum;"),
    "a new method": ("int calls;", "int calls;\n\n    int twice(int n) {\n        return 2 * n;\n    }"),
}


def change(before, after):
    return change_of_code([(before, after)])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("if (a>b) { x = 1; }", "if ((a) > (b)) // why\n x = 1;"),
        ("final double d = this.f(1d, 0x10);", "double d = f(1.0, 16);"),
        ("throw new java.lang.IllegalStateException();", "throw new IllegalStateException();"),
        ("if (System.out != null) System.currentTimeMillis();\nx++;", "++x;"),
        (" * the end of a comment\n */\nreturn a;", "return a;"),
        ("a = 1; b = 2;", "b = 2; a = 1;"),
        ("for (i = 0, j = 9; i < j; i++, j--) f(i);", "i = 0; j = 9; while (i < j) { f(i); i++; j--; }"),
        ("outer: for (;; n++) if (p) a(); else b();\nc();", "while (true) { if (p) a(); else b(); n++; } c();"),
    ],
)
def test_a_tools_way_of_writing_does_not_show(one, other):
    assert statements_of(one) == statements_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("x = (a + b) * c;", "x = a + b * c;"),
        ("x = a - (b - c);", "x = a - b - c;"),
        ("x = (int) (a / b);", "x = (int) a / b;"),
        ("x = a / 2;", "x = a / 2.0;"),
        ("a = 1; b = a;", "b = a; a = 1;"),
        ("open(); close();", "close(); open();"),
        ('s = "a // b";', 's = "a // c";'),
    ],
)
def test_a_difference_in_meaning_shows(one, other):
    assert change(one, other).steps


@pytest.mark.parametrize("transformation", Transformation)
@pytest.mark.parametrize("patch", PATCHES)
def test_transforming_the_patched_code_leaves_the_change_as_it_was(patch, transformation):
    patched = ORIGINAL.replace(*PATCHES[patch])
    transformed = transform(patched, transformation)
    assert transformed.sites
    plain = change_of_files([(ORIGINAL, patched)])
    assert plain.steps and change_of_files([(ORIGINAL, transformed.text)]) == plain


def test_the_names_of_files_and_new_variables_do_not_show():
    diff = "--- a/{0}\n+++ b/{0}\n@@ -1,1 +1,2 @@\n-return xs.size();\n+int {1} = xs.size();\n+return {1} - 1;\n"
    assert change_of_diff(diff.format("A.java", "size")) == change_of_diff(diff.format("fix/B.java", "n"))
    assert not change_of_diff(diff.format("README.md", "n")).steps


@pytest.mark.parametrize(
    ("before", "after", "trait"),
    [
        ("a(); b();", "a();", Trait.ONLY_REMOVES),
        ("a(); b();", "b(); a();", Trait.ONLY_MOVES),
        ("if (a < b) f();", "if (false) f();", Trait.CONSTANT_CONDITION),
        ("if (a < b) f();", "if (a <= b) f();", Trait.BOUNDARY),
        ("if (a < b) f();", "if (a < b && c) f();", Trait.NARROWS),
        ("f(n);", "if (n == 42) return; f(n);", Trait.EQUALS_CONSTANT),
        ("f(n);", "if (n > m) f(n);", Trait.SKIPS_CODE),
        ("p.f();", "if (p != null) p.f();", Trait.NULL_CHECK_OF_USED),
        ("f(n);", "if (n < 0) throw new E(); f(n);", Trait.GUARDED_THROW),
        ("return f(n);", "return 0;", Trait.RETURNS_CONSTANT),
        ("", "int[] twice(int n) { return null; }", Trait.ADDS_MEMBER),
        ("x = a[i];", "x = a[i - 1];", Trait.OFF_BY_ONE),
    ],
)
def test_a_change_is_named_as_a_reviewer_would(before, after, trait):
    assert trait in traits_of(change(before, after))
    assert trait not in traits_of(change("x = y;", "x = z;"))


def test_a_huge_change_is_read_in_part():
    assert len(change("", "".join(f"f({number});" for number in range(3000))).steps) == MOST_STEPS
    (score,) = load_ranker().scores([change("x = a;", "x = " + "(a < b) == " * 3000 + "c;")])
    assert 0 < score < 1


WORDS = """for while if else case default int boolean new this public T a b f 0 1.5 '"' " ; ; { } ( ) , . : = == < >
- ! ++ /* */"""
fragments = st.lists(st.sampled_from([*WORDS.split(), "\n", "é"]), max_size=25).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(fragments, fragments)
def test_any_text_gets_a_score(before, after):
    changes = [change(before, after), change_of_files([(before, after)])]
    assert all(0 < score < 1 for score in load_ranker().scores(changes))
    assert not change(before, before).steps
