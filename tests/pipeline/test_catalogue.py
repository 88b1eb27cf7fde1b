import sys

import pytest

import poracle_py
from poracle_py.harness.definition import load_harnesses
from poracle_py.pipeline.catalogue import catalogue
from poracle_py.subjects import catalogue_dir


def test_every_harness_file_loads_and_says_what_is_wrong(monkeypatch):
    monkeypatch.setattr("sys.path", sys.path[:])
    for entry in catalogue():
        assert load_harnesses(entry.harness, ())
        assert entry.summary.endswith(".")


def test_every_stand_in_has_a_harness():
    assert {file.stem for file in catalogue_dir().glob("standins/*.toml")} <= {entry.bug for entry in catalogue()}


@pytest.mark.slow
@pytest.mark.parametrize("bug", [entry.bug for entry in catalogue() if entry.stand_in])
def test_a_harness_is_healthy_on_its_stand_in(bug, cache):
    assert poracle_py.check(bug, runs=400).problems == []
