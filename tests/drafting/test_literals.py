from hypothesis import given, settings
from hypothesis import strategies as st

import poracle_py
from poracle_py.drafting.literals import literal_at
from poracle_py.source.syntax import Syntax, descendants


def read(code):
    syntax = Syntax(f"class A {{ Object a = {code}; }}")
    declarator = next(node for node in descendants(syntax.root) if node.type == "variable_declarator")
    literal = literal_at(syntax, declarator.child_by_field_name("value"))
    space = eval(literal.input, vars(poracle_py))
    assert space.holds(space.encode(eval(literal.python)))
    return literal.value


@settings(derandomize=True, max_examples=60)
@given(st.integers(-(2**31), 2**31 - 1))
def test_an_int_is_read_in_any_base_and_lies_inside_its_input(value):
    bits = value % 2**32
    assert {read(f"{value:_}"), read(hex(bits)), read(f"0{bits:o}"), read(bin(bits)), read(f"{value}L")} == {value}


@settings(derandomize=True, max_examples=60)
@given(st.floats(-1e300, 1e300).filter(bool))
def test_a_double_is_read_exactly(value):
    assert read(repr(value)) == value


@settings(derandomize=True, max_examples=60)
@given(st.text(st.characters(max_codepoint=0xD7FF)))
def test_a_string_is_read_through_its_escapes(text):
    escaped = (f"\\{ord(c):03o}" if ord(c) < 256 else f"\\u{ord(c):04x}" for c in text)
    assert read(f'"{"".join(escaped)}"') == text
