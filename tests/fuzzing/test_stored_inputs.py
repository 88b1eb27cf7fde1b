import math
from pathlib import Path

import pytest

from poracle_py.fuzzing.corpus import Store

SAMPLE = (Path(__file__).parent / "samples/inputs-1.json").read_bytes()


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("PORACLE_CACHE_DIR", str(tmp_path))
    (tmp_path / "inputs").mkdir()
    return tmp_path / "inputs/1b12f5b49a2c0d91f93695da30a2e304.json"


def store():
    return Store("Demo1", Path("Demo1.py"))


def test_a_version_1_store_opens_whole(file):
    file.write_bytes(SAMPLE)
    witnesses, corpus = store().load()
    assert witnesses == (("same", ((0, 1, 1), math.inf)),)
    assert corpus == (("same", ((), -0.5)), ("text", ("é", True, None)))


@pytest.mark.parametrize(
    "content",
    [SAMPLE.replace(b'"version": 1', b'"version": 2'), SAMPLE[:40], b"", b"\xff", b"[]", b"[" * 100_000],
    ids=["version", "cut", "empty", "binary", "list", "deep"],
)
def test_another_version_or_a_damaged_store_is_started_anew(file, content):
    file.write_bytes(content)
    assert store().load() == ((), ())
    store().remember(("same", (1,)))
    assert store().load() == ((("same", (1,)),), ())
