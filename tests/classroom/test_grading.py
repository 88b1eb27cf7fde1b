import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from lab import IMPORTS, poracle

from poracle_py.classroom.confinement import landlock_version
from poracle_py.classroom.gradebook import Grade, Gradebook
from poracle_py.classroom.grading import grade_exercise
from poracle_py.classroom.submissions import find_submissions
from poracle_py.errors import PoracleError

PATCHES = [f"patch-{number:02}.diff" for number in range(1, 11)]
HARNESS = IMPORTS + "@harness(x=ints())\ndef check(java, x):\n    {}\n"


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def is_running(number):
    return Path(f"/proc/{number}").exists()


def test_a_class_is_graded_and_bad_submissions_cost_only_their_own_score(made, tmp_path, cache):
    folder, key = made
    pick, model = f'PICK = "{key.correct}"\n', (folder / "instructor/harness.py").read_text()
    detach = (
        "import os, time\nif os.fork() == 0:\n    os.setsid()\n    os.closerange(0, 256)\n    time.sleep(60)\n"
        "    os._exit(0)\ntime.sleep(0.1)\n"
        "raise ValueError(open(f'/proc/self/task/{os.getpid()}/children').read())\n"
    )
    files = {
        "model/harness.py": "\ufeff" + (model + pick).replace("\n", "\r\n"),
        "=strict().py": HARNESS.format("expect(False)") + pick,
        "broken.py": "def (\n" + pick,
        "exits.py": "import os\nos._exit(0)\n",
        "forks.py": detach,
        "floods.py": "import sys\nwhile True:\n    print('x' * 99999)\n    print('x' * 99999, file=sys.stderr)\n",
        "[bold]<b>\x1b/report.pdf": "",
    }
    done = poracle("exercise", "grade", folder, hand_in(tmp_path / "class", files), "--out", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    with (tmp_path / "out/grades.csv").open(newline="") as table:
        rows = {row["student"]: row for row in csv.DictReader(table)}
    scores = {name: float(row["score"]) for name, row in rows.items()}
    marked_up = "[bold]<b>\\x1b"
    assert scores == {"model": 100, "'=strict()": 30, "broken": 30, "exits": 0, "forks": 0, "floods": 0, marked_up: 0}
    assert marked_up in done.stdout
    assert (rows["'=strict()"]["caught"], rows["'=strict()"]["correct_spared"]) == ("3", "False")
    assert "nearly the same as the instructor's" in rows["model"]["notes"]
    assert rows["broken"]["notes"].startswith("harness.py, line 1: SyntaxError")
    assert not is_running(int(rows["forks"]["notes"].split()[-1]))
    results = json.loads((tmp_path / "out/model/results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 100


def test_a_submission_that_hangs_is_stopped_and_keeps_its_pick(made, tmp_path, cache):
    folder, key = made
    files = {"harness.py": "import time\ntime.sleep(600)\n", "answer.txt": key.correct}
    (grade,) = grade_exercise(
        folder, hand_in(tmp_path / "one", files), one=True, timeout=1, out=tmp_path / "out"
    ).grades
    assert (grade.score, grade.notes) == (30, ["It did not finish within 1 s."])
    assert json.loads((tmp_path / "out/results.json").read_text())["score"] == 30


@pytest.mark.skipif(not landlock_version(), reason="needs Landlock")
def test_a_submission_can_neither_read_the_key_or_others_work_nor_write_outside(made, tmp_path, cache):
    folder, _ = made
    targets = [(folder / "instructor/key.json", "r"), (tmp_path / "class/other/pick.txt", "r"), (tmp_path / "new", "w")]
    prying = f"""
refused = 0
for path, mode in {[(str(path), mode) for path, mode in targets]!r}:
    try:
        open(path, mode)
    except PermissionError:
        refused += 1
raise ValueError(refused)
"""
    book = grade_exercise(folder, hand_in(tmp_path / "class", {"other/pick.txt": "1", "prying.py": prying}))
    assert book.grades[1].notes[-1].endswith("ValueError: 3")


def test_the_key_of_other_patches_is_refused(made, tmp_path):
    folder = shutil.copytree(made[0], tmp_path / "copy")
    shutil.copy(folder / "student/patches/patch-01.diff", folder / "student/patches/patch-02.diff")
    with pytest.raises(PoracleError, match="not those for which"):
        grade_exercise(folder, tmp_path)


@pytest.mark.parametrize(
    ("files", "pick"),
    [
        ({"a.py": "PICK = 3"}, 3),
        ({"a.PY": "\ufeffPICK: str = 'Patch 10'  # not 4\r\n"}, 10),
        (
            {"a/student/Harness.py": "PICK = None", "a/student/Answer.TXT": "\ufeffI tried 2 hours: patch-07.diff\r\n"},
            7,
        ),
        ({"a/mine.py": "@harness()\npick = 'patches/patch-02.diff'", "a/tools.py": "", "a/._mine.py": "@harness"}, 2),
        ({"a.py": "PICK = 'patch-03 or patch-04'"}, None),
        ({"a/harness.py": "PICK = 3", "a/pick.txt": "4"}, None),
        ({"a.py": "PICK = 11"}, None),
        ({"a.py": "# PICK = 3"}, None),
    ],
)
def test_the_harness_and_the_pick_are_found_however_they_are_handed_in(files, pick, tmp_path):
    (found,), _ = find_submissions(hand_in(tmp_path, files), PATCHES, [])
    assert (found.name, found.pick.patch) == ("a", pick and PATCHES[pick - 1])
    assert b"PICK" in found.harness.upper()
    assert bool(found.pick.problem) == (pick is None)


def test_archives_are_read_and_links_and_huge_files_are_not(tmp_path):
    folder = hand_in(
        tmp_path / "class", {"damaged.zip": "PK", "huge.py": "#" * 2**21, "link/a.txt": "", "roster.csv": ""}
    )
    (folder / "link/harness.py").symlink_to(__file__)
    with zipfile.ZipFile(folder / "zipped.zip", "w") as archive:
        archive.writestr("work/harness.py", "PICK = 5")
        archive.writestr("__MACOSX/work/harness.py", "")
    found, others = find_submissions(folder, PATCHES, [])
    assert {each.name: each.harness for each in found if not each.problem} == {"zipped": b"PICK = 5"}
    assert (len(found), others) == (4, ["roster.csv"])


def test_no_cell_is_a_formula_and_each_student_gets_a_folder_of_their_own():
    names = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1", "x;=1", "..", "Ann", "ann", "grades.csv", "<b>é</b>"]
    facts = {"pick": None, "pick_correct": False, "caught": 0, "distractors": 9, "correct_spared": True, "seconds": 1}
    grades = [Grade(student=name, notes=[name], **facts) for name in names]
    files = Gradebook(title="T", grades=grades, notes=[], seconds=1).files()
    lines = files.pop("grades.csv").decode().splitlines()
    rows = list(csv.DictReader(lines))
    assert [row["student"].removeprefix("'") for row in rows] == names
    assert not [cell for row in rows for cell in row.values() if cell.strip().startswith(tuple("=+-@"))]
    assert {row["score"] for row in rows} == {"0.0"}
    assert len({name.casefold() for name in files}) == len(names)
    assert all(Path(name).parts[0] not in ("..", "grades.csv") and len(Path(name).parts) == 2 for name in files)
    assert {json.loads(content)["output_format"] for content in files.values()} == {"text"}
