import signal

import pytest
from lab import Lab


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_works():
    """A shell's background job ignores it, and would pass that on to the processes that the tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One cache for the whole run, so that the JVM's class archive is made once."""
    return tmp_path_factory.getbasetemp() / "cache"


@pytest.fixture
def cache(shared_cache, monkeypatch):
    monkeypatch.setenv("PORACLE_CACHE_DIR", str(shared_cache))
    monkeypatch.delenv("D4J_HOME", raising=False)
    return shared_cache


@pytest.fixture
def lab(tmp_path, cache):
    return Lab(tmp_path / "a läb")
