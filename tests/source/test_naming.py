import pytest

from poracle_py.source.naming import with_names_of
from poracle_py.source.transformations import Transformation, transform

BEFORE = "int f(int low, int high) { int gap = high - low; for (int i = 0; i < gap; i++) g(i); return gap; }"


def test_a_renamed_fix_gets_the_old_names_and_stays_a_fix():
    fix = BEFORE.replace("i < gap", "i <= high").replace("return gap", "return low")
    assert with_names_of(BEFORE, transform(fix, Transformation.RENAME).text) == fix


def test_a_new_variable_gets_one_name_however_it_was_called():
    fix = BEFORE.replace("return gap;", "long twice = 2L * gap; return h(twice);")
    renamed = transform(fix, Transformation.RENAME).text
    assert with_names_of(BEFORE, renamed) == with_names_of(BEFORE, fix) == fix.replace("twice", "local1")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("int gap =", "int era = e(); g(era); int gap =", "int local1 = e(); g(local1); int gap ="),
        ("return gap;", "for (int k = 0; k < 2; k++) h(k);", "for (int i = 0; i < 2; i++) h(i);"),
        ("g(i);", "for (int k = 0; k < 2; k++) g(k);", "for (int local1 = 0; local1 < 2; local1++) g(local1);"),
        ("return gap;", "long b = 1; char a = 2; h(a, b);", "long local2 = 1; char local1 = 2; h(local1, local2);"),
    ],
    ids=["before one of its type", "a copied loop", "a nested loop", "numbered by declaration"],
)
def test_a_new_variable_never_takes_a_name_that_is_in_use(old, new, named):
    fix = BEFORE.replace(old, new)
    renamed = transform(fix, Transformation.RENAME).text
    assert with_names_of(BEFORE, renamed) == with_names_of(BEFORE, fix) == BEFORE.replace(old, named)


def test_code_that_does_not_parse_keeps_its_names():
    assert with_names_of(BEFORE, "int f(int other) {") == "int f(int other) {"
