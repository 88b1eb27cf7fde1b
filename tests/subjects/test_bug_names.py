import pytest

from poracle_py.errors import PoracleError
from poracle_py.subjects import canonical_bug


@pytest.mark.parametrize("name", ["Math95", "Math-95", "math_95", "Math-95b", "MATH 95", "Math_95_buggy"])
def test_every_spelling_of_a_bug_gives_one_name(name):
    assert canonical_bug(name) == "Math95"


def test_projects_keep_their_inner_capitals():
    assert [canonical_bug("jacksondatabind-7"), canonical_bug("jxpath_1b")] == ["JacksonDatabind7", "JxPath1"]


@pytest.mark.parametrize("name", ["Demo1", "shop-12", "Math", "Math-95f", ""])
def test_other_names_come_back_unchanged(name):
    assert canonical_bug(name) == name


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "There is no subject"),
        ({"bug": "Closure-10"}, "No release stands in for Closure10.*D4J_HOME"),
        ({"bug": "Nonsense"}, "'Nonsense' is not a known bug"),
        ({"bug": "Math95", "base": "HEAD"}, "--base names a revision of a project"),
    ],
)
def test_a_subject_that_cannot_be_had_is_explained(load, options, message):
    with pytest.raises(PoracleError, match=message):
        load(**options)
