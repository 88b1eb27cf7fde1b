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


def test_code_that_does_not_parse_keeps_its_names():
    assert with_names_of(BEFORE, "int f(int other) {") == "int f(int other) {"
