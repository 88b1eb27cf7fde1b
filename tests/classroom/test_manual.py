import csv
import os
import re
import subprocess
import sys
from pathlib import Path

from lab import REPOSITORY, files_in

from poracle_py.classroom.lessons import list_exercises

MANUAL = (REPOSITORY / "docs/classroom.md").read_text()
MAKE, TRY, GRADE, *_ = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
(HARNESS,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def run(script, folder):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_manuals_exercise_is_made_solved_and_graded(made, tmp_path, cache):
    folder, key = made
    assert key.correct not in run(f"{MAKE.strip()} --count 4 --seed {key.seed}", tmp_path)
    assert sorted(files_in(tmp_path / "dates").values()) == sorted(files_in(folder).values())

    solution = re.sub(r"patch-\d+\.diff", key.correct, HARNESS)
    (tmp_path / "dates/student/harness.py").write_text(solution)
    assert f"1 of 4 patches left: {key.correct}." in run(TRY, tmp_path)

    (tmp_path / "submissions").mkdir()
    (tmp_path / "submissions/ada.py").write_text(solution)
    run(GRADE, tmp_path)
    with (tmp_path / "grades/grades.csv").open(newline="") as table:
        assert [(row["student"], row["score"]) for row in csv.DictReader(table)] == [("ada", "100.0")]


def test_the_manual_names_each_exercise_that_needs_no_download():
    bundled = {lesson.bug for lesson in list_exercises() if lesson.subject == "bundled"}
    assert set(re.findall(r"^\| `([A-Z]\w+)` \|", MANUAL, re.MULTILINE)) == bundled
