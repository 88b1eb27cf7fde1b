import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poracle_py import (
    HarnessError,
    arrays,
    booleans,
    chars,
    doubles,
    floats,
    harness,
    ints,
    lists,
    longs,
    nullable,
    one_of,
    strings,
    tuples,
)
from poracle_py.fuzzing.corpus import decode_input, encode_input
from poracle_py.fuzzing.shrinking import shrink
from poracle_py.harness.inputs.base import Dice

QUICK = settings(derandomize=True, deadline=None, max_examples=60, database=None)
SEEDS = st.integers(0, 2**32)


def wander(space, seed, steps=60):
    """Values from every way that the search makes them."""
    dice = Dice(seed)
    dice.numbers, dice.texts = [0, -1, 65, 2**63, 1e300, -0.5, 5e-324], ["", "é", "x" * 40]
    raw = space.generate(dice)
    for step in range(steps):
        dice.spread = 2.0**step
        yield raw
        yield from list(space.shrink(raw))[:20]
        raw = space.mutate(raw, dice) if step % 5 else space.generate(dice)


def ordered(values):
    return st.lists(values, min_size=3, max_size=3).map(sorted)


@QUICK
@given(st.sampled_from([(ints, 31), (longs, 63)]), st.data(), st.booleans(), SEEDS)
def test_whole_numbers_stay_in_bounds(kind, data, use_near, seed):
    make, bits = kind
    low, near, high = data.draw(ordered(st.integers(-(2**bits), 2**bits - 1)))
    for value in wander(make(low, high, near=near if use_near else None), seed):
        assert type(value) is int and low <= value <= high


@QUICK
@given(st.sampled_from([(doubles, 64), (floats, 32)]), st.data(), st.booleans(), SEEDS)
def test_real_numbers_stay_in_bounds(kind, data, use_near, seed):
    make, width = kind
    low, near, high = data.draw(ordered(st.floats(allow_nan=False, allow_infinity=False, width=width)))
    for value in wander(make(low, high, near=near if use_near else None), seed):
        assert type(value) is float and low <= value <= high


def test_floats_stay_inside_bounds_that_are_not_floats():
    assert all(0.1 <= value <= 0.3 for value in wander(floats(0.1, 0.3), 1, 500))


def test_nan_and_infinity_come_only_when_asked_for():
    assert all(map(math.isfinite, wander(doubles(), 1, 900)))
    found = set(map(repr, wander(doubles(0, nan=True, infinity=True), 1, 900)))
    assert {"nan", "inf"} <= found and "-inf" not in found


def test_near_starts_close_and_widens():
    space, dice = ints(near=1000), Dice(1)
    assert all(abs(space.generate(dice) - 1000) <= 8 for _ in range(200))
    dice.spread = 2.0**20
    assert any(abs(space.generate(dice) - 1000) > 10**6 for _ in range(200))


@QUICK
@given(
    st.sampled_from([r"-?\d{1,3}(\.\d+)?[lL]?", r"(ab|c)*[^a-y]", r"\w+@\w+\.(?!org)[a-z]{2,3}", "", "^.\\s$"]), SEEDS
)
def test_strings_match_their_regex(regex, seed):
    assert all(re.fullmatch(regex, text) for text in wander(strings(regex=regex), seed))


@QUICK
@given(st.text(min_size=1, max_size=5), st.integers(0, 4), st.integers(0, 4), SEEDS)
def test_strings_keep_their_alphabet_and_size(alphabet, low, extra, seed):
    for text in wander(strings(alphabet, min_size=low, max_size=low + extra), seed):
        assert low <= len(text) <= low + extra and set(text) <= set(alphabet)


@QUICK
@given(SEEDS)
def test_nested_inputs_stay_valid_and_survive_storage(seed):
    space = tuples(
        lists(nullable(tuples(booleans(), chars("xy"))), 1, 4),
        arrays(arrays(doubles(-1, 1), size=2), max_size=3),
        one_of("a", longs(5, 9), strings("b")),
    )
    for raw in wander(space, seed, 30):
        assert space.holds(raw)
        assert decode_input(encode_input(raw)) == raw
        assert space.encode(space.show(raw)) == raw


@pytest.mark.parametrize(
    ("space", "start", "fails", "simplest"),
    [
        (ints(), 123456789, lambda x: x > 1000, 1001),
        (doubles(0, 100), 37.123456, lambda x: x > 10, 20.0),
        (strings("abc"), "cabcabc", lambda text: text.count("c") >= 2, "cc"),
        (lists(ints()), (5, -80, 7, 900, 3), lambda items: any(item < -10 for item in items), (-11,)),
    ],
)
def test_shrinking_finds_a_simple_failing_input(space, start, fails, simplest):
    assert shrink(space, start, fails, 300) == simplest


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ints(5, 1), "above the upper bound"),
        (lambda: ints(0, 2**31), "not a Java int"),
        (lambda: doubles(0, math.inf), "infinity=True"),
        (lambda: doubles(0, 1, near=2), "outside the bounds"),
        (lambda: strings(regex="("), "not a regular expression"),
        (lambda: strings(regex=r"(a)\1"), "groupref"),
        (lambda: chars("😀"), "Java char"),
        (lambda: lists(ints), "not an input"),
        (lambda: arrays(nullable(ints())), "one Java type"),
        (lambda: harness(x=ints())(lambda java, y: None), "must take java"),
        (lambda: harness(x=ints(0, 5), examples=[9])(lambda java, x: None), "x=9 is outside"),
    ],
)
def test_a_mistake_is_refused_at_once_with_its_cause(make, cause):
    with pytest.raises(HarnessError, match=cause):
        make()
