import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab import REPOSITORY

from poracle_py.source.edits import (
    BadEditError,
    Edit,
    Form,
    apply_edits,
    edits_between,
    machine_string,
    parse_machine_string,
)

TOKENS = st.lists(st.sampled_from(["a", "b", "<", ">", "1", "op"]), max_size=12)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TOKENS, TOKENS, st.sampled_from(Form), st.booleans())
def test_a_machine_string_replays_to_the_new_tokens(old, new, form, typed):
    text = machine_string(edits_between(old, new, form), typed=typed)
    assert apply_edits(old, parse_machine_string(text)) == new


def test_each_form_merges_more_than_the_one_before():
    old, new = list("kak"), list("kxyzk")
    assert [len(edits_between(old, new, form)) for form in Form] == [3, 2, 1]
    assert machine_string(edits_between(old, new)) == "<op> 1 2 <sep> x y z </op>"
    assert machine_string(edits_between("abcd", "d"), typed=True) == "<del> 0 3 <sep> </del>"


@pytest.mark.parametrize(
    "text",
    [
        "a",
        "<op> 1 <sep> </op>",
        "<op> -1 2 <sep> </op>",
        "<op> 2 1 <sep> </op>",
        "<op> 1 2 <sep> a",
        "<op> 1 2 <sep> a <op> 1 2 <sep> </op>",
        "<ins> 1 1 <sep> a </rep>",
        "<del> 1 2 <sep> a </del>",
    ],
)
def test_a_malformed_machine_string_is_refused(text):
    with pytest.raises(BadEditError):
        parse_machine_string(text)


def test_an_operation_outside_the_tokens_is_refused():
    with pytest.raises(BadEditError, match="not within 1 tokens"):
        apply_edits(["a"], [Edit(0, 2)])


def test_a_token_that_would_not_read_back_is_refused():
    with pytest.raises(BadEditError, match="abstract the code first"):
        machine_string([Edit(0, 0, ('"a b"',))])


def test_the_manuals_example_holds():
    (program,) = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs/models/audit.md").read_text(), re.DOTALL)
    exec(program, scope := {})
    assert scope["new"] == ["return", "VAR_1", "<=", "VAR_2", ";"]
