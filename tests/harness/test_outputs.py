import json
import math

import pytest

from poracle_py.harness.outputs import ABS_TOL, Single, gaps, portable


def differ(original, patched, rel_tol=None, abs_tol=ABS_TOL):
    return [gap.position for gap in gaps(original, patched, rel_tol, abs_tol)]


@pytest.mark.parametrize(
    ("original", "patched"),
    [
        (0.1 + 0.2, 0.3),
        (0.0, 5e-17),
        (float("nan"), float("nan")),
        (Single(1.0), Single(1.0000001)),
        ("p.S@1b6d3586", "p.S@4554617c"),
        ({"object": "S", "fields": {"a": 1}}, {"object": "S", "fields": {"a": 1, "added": 2}}),
    ],
)
def test_noise_is_not_a_difference(original, patched):
    assert differ([original], [patched]) == []


@pytest.mark.parametrize(
    ("original", "patched"),
    [
        (1.0, 1.0000001),
        (10**18, 10**18 + 1),
        (math.nan, 1.0),
        (math.inf, 1e308),
        (None, 0),
        ([1], [1, 1]),
        ({"exception": "A"}, {"object": "A", "fields": {}}),
    ],
)
def test_a_real_difference_is_one(original, patched):
    assert differ([original], [patched]) == [(0,)]


def test_a_harness_can_widen_or_narrow_the_tolerance():
    assert differ([1.0, 100.0], [1.001, 100.1], abs_tol=0.01) == [(1,)]
    assert differ([1.0, 100.0], [1.001, 100.1], rel_tol=0.01) == []
    assert differ([1e-20], [2e-20], abs_tol=0) == [(0,)]


def test_portable_values_are_strict_json():
    text = json.dumps(portable([math.nan, -math.inf, "\ud800", (1, None)]), allow_nan=False)
    assert json.loads(text) == ["NaN", "-Infinity", "\\ud800", [1, None]]
