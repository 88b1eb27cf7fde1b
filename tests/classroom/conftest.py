import pytest

from poracle_py.classroom.making import new_exercise


@pytest.fixture(scope="session")
def made(tmp_path_factory, shared_cache):
    """The folder and the key of one small exercise, which no test changes."""
    folder = tmp_path_factory.mktemp("exercise") / "a däte"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PORACLE_CACHE_DIR", str(shared_cache))
        return folder, new_exercise("Dates", out=folder, count=4, seed=987654321)
