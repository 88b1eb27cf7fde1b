from importlib.util import find_spec

import pytest


@pytest.fixture(params=["atheris", pytest.param("portable", marks=pytest.mark.slow)])
def each_engine(request, monkeypatch):
    if request.param == "atheris" and not find_spec("atheris"):
        pytest.skip("atheris has no wheel for this platform")
    monkeypatch.setenv("PORACLE_ENGINE", request.param)
    return request.param
