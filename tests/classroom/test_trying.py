import shutil
from pathlib import Path

import pytest
from lab import IMPORTS, poracle

from poracle_py.classroom.exercise import Key, Sheet, read
from poracle_py.classroom.trying import try_exercise
from poracle_py.errors import PoracleError

SAMPLES = Path(__file__).parent / "samples"


def test_the_starter_runs_in_a_moved_copy_and_is_told_that_its_condition_never_holds(made, tmp_path, cache):
    done = poracle("exercise", "try", cwd=shutil.copytree(made[0] / "student", tmp_path / "mine"))
    assert done.returncode == 0, done.stderr
    assert "4 of 4 patches left." in done.stdout
    assert "its condition never held" in done.stdout


def test_a_harness_that_preserves_the_bug_is_told_where(made, tmp_path, cache):
    (tmp_path / "strict.py").write_text(
        IMPORTS + "@harness(year=one_of(2000))\ndef same(java, year):\n"
        "    preserve_if(True, java['lesson.Dates'].dayOfYear(year, 3, 1))\n"
    )
    trial = try_exercise(made[0], harness=tmp_path / "strict.py")
    assert trial.left == []
    assert "Line 4 rejects 4 patches on year=2000. If the original is wrong there" in trial.hints[1]


def test_a_folder_that_is_no_exercise_is_named(tmp_path):
    with pytest.raises(PoracleError, match="is not an exercise"):
        try_exercise(tmp_path)


@pytest.mark.parametrize(("model", "name"), [(Sheet, "exercise-1.json"), (Key, "key-1.json")])
def test_version_1_is_read_and_a_later_one_is_refused(model, name, tmp_path):
    assert read(model, SAMPLES / name).title == "Dates"
    (tmp_path / name).write_text((SAMPLES / name).read_text().replace('"schema_version": 1', '"schema_version": 2'))
    with pytest.raises(PoracleError, match="schema_version"):
        read(model, tmp_path / name)
