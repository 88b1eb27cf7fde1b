import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poracle_py.source.abstraction import Names, UnknownPlaceholderError, abstract_pair
from poracle_py.source.syntax import Syntax, tokens

METHOD = """public List<Map<Key, int[]>> entries(final String... VAR_2) {
    int width = Math.abs(left.edge >> 2) - -1 + Shape.class.getName().length();
    System.out.println(this.box.area(1e-3, '"', 0xFFL) + "a // b");
    return shapes.stream()
        .map(Shape::sides).filter(side -> !side.isEmpty());
}"""


def test_names_and_literals_become_numbered_placeholders_and_idioms_stay():
    assert " ".join(Names().abstract("@Override /* note */ " + METHOD)) == (
        "public java.util.List < java.util.Map < TYPE_1 , int [ ] > > METHOD_1 ( final java.lang.String ... VAR_1 ) { "
        "int VAR_2 = java.lang.Math.abs ( VAR_3 > > INT_1 ) - - 1 + VAR_4 class . getName ( ) . length ( ) ; "
        "java.lang.System.out.println ( this . VAR_5 . METHOD_2 ( FLOAT_1 , CHAR_1 , INT_2 ) + STRING_1 ) ; "
        "return VAR_6 . METHOD_3 ( ) . METHOD_4 ( TYPE_2 : : METHOD_5 ) "
        ". METHOD_6 ( VAR_7 - > ! VAR_7 . isEmpty ( ) ) ; }"
    )


def test_restoring_gives_the_same_java():
    names = Names()
    restored = names.restore(names.abstract(METHOD))
    assert tokens(restored) == tokens(METHOD)
    assert str(Syntax(restored).root) == str(Syntax(METHOD).root)


def test_a_pair_shares_its_numbers():
    buggy, fixed, names = abstract_pair("low = high;", "high = low + gap;")
    assert (buggy, fixed) == (["VAR_1", "=", "VAR_2", ";"], ["VAR_2", "=", "VAR_1", "+", "VAR_3", ";"])
    assert names.spellings == {"VAR_1": "low", "VAR_2": "high", "VAR_3": "gap"}


def test_two_types_with_one_simple_name_stay_apart():
    names, code = Names(), "List a; java.util.List b;"
    assert names.restore(names.abstract(code)) == code


def test_a_placeholder_that_stands_for_nothing_is_an_error():
    with pytest.raises(UnknownPlaceholderError, match="VAR_1"):
        Names().restore(["VAR_1"])


def test_rewriting_changes_only_what_differs():
    old = "@Override\nint top() { // why\n    check( low );\n    return low  < high ? 1 : 0;\n}"
    new = old.replace("return low  < high", "return low <= high + 1")
    _, fixed, names = abstract_pair(old, new)
    assert names.rewrite(old, fixed) == new


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.data())
def test_a_rewritten_method_abstracts_to_the_wanted_tokens(data):
    words = st.lists(st.sampled_from(["i", "0", '"a b"', "+", "++", "-", "=", "!", "(", ")", ";", "return", "/", "*"]))
    old = data.draw(st.sampled_from([" ", "\n", " /* c */ ", " // c\n"])).join(data.draw(words))
    _, wanted, names = abstract_pair(old, " ".join(data.draw(words)))
    assert names.abstract(names.rewrite(old, wanted)) == wanted
