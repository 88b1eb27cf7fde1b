import json
import shutil

import pytest
from lab import REPOSITORY, files_in, verdicts

import poracle_py
from poracle_py.classroom.lessons import PATTERNS, READY, list_exercises
from poracle_py.classroom.making import new_exercise
from poracle_py.classroom.trying import try_exercise
from poracle_py.errors import PoracleError


def contents(folder):
    return {file.relative_to(folder).as_posix(): content for file, content in files_in(folder).items()}


def test_all_patches_pass_the_test_and_the_instructors_harness_leaves_the_correct_one(made, cache):
    folder, key = made
    patches, harness = folder / "student/patches", folder / "instructor/harness.py"
    report = poracle_py.validate(
        project=READY / "Dates", patches=patches, harness=harness, runs=1000, seed=5, fresh=True
    )
    assert report.subject.bug_shown
    assert verdicts(report) == {each.patch: "rejected" for each in key.answers} | {key.correct: "survived"}


def test_the_students_folder_has_the_task_and_nothing_of_the_key(made):
    folder, key = made
    files = contents(folder / "student")
    task = {"README.md", "harness.py", "exercise.json", "test/DatesTest.java", "project/src/lesson/Dates.java"}
    assert files.keys() == task | {f"patches/patch-0{number}.diff" for number in range(1, 5)}
    assert b"Dates.dayOfYear(2000, 3, 1)" in files["README.md"]
    assert json.loads(files.pop("exercise.json"))["patches"] == sorted(each.patch for each in key.answers)
    assert not [name for name, content in files.items() if b"patch-0" in content or str(key.seed).encode() in content]
    times = [file.stat().st_mtime_ns for file in sorted((folder / "student/patches").iterdir())]
    assert times == sorted(times)


def test_a_key_is_not_written_over_unasked(made, cache):
    with pytest.raises(PoracleError, match="--replace"):
        new_exercise("dates", out=made[0], count=4)


def test_an_instructors_own_project_and_patches_make_an_exercise(lab):
    lab.source("\n    public static int abs(int x) {\n        return x;\n    }\n")
    lab.test("@Test public void negative() { assertEquals(3, S.abs(-3)); }")
    lab.write("src/p/solution.diff", "the answer")
    lab.patch("right.diff", "return x;", "// the real fix\n\treturn x<0?-x:x;")
    lab.patch("negated.diff", "return x;", "return -x;")
    lab.patch("constant.diff", "return x;", "return 3;")
    lab.patch("failing.diff", "return x;", "return 4;")
    (lab.folder / "bounds.py").write_text("LIMIT = 50\n")
    lab.harness("""
        from bounds import LIMIT
        @harness(x=ints(-LIMIT, LIMIT))
        def positive(java, x):
            preserve_if(x >= 0, java["p.S"].abs(x))
    """)
    out = lab.folder / "out"
    key = new_exercise(project=lab.project, patches=lab.patches, harness=lab.harness_file, out=out, verbatim=True)
    origins = {each.origin: each.patch for each in key.answers}
    assert (origins.keys(), origins["right.diff"]) == ({"right.diff", "negated.diff", "constant.diff"}, key.correct)
    assert "failing.diff is left out. It does not pass the failing test." in key.notes
    assert "\n+    return x < 0 ? -x : x;\n" in (out / "student/patches" / key.correct).read_text()
    assert not [text for text in contents(out / "student").values() if b"real fix" in text or b"the answer" in text]
    assert try_exercise(out, harness=out / "instructor/harness.py").left == [key.correct]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "exercise list"),
        ({"bug": "Dates", "count": 1}, "--count"),
        ({"project": REPOSITORY / "harnesses/standins/Demo1"}, "--harness"),
    ],
)
def test_what_is_missing_is_named(options, message, tmp_path, cache):
    with pytest.raises(PoracleError, match=message):
        new_exercise(out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_each_pattern_has_an_exercise_that_needs_no_download():
    assert {lesson.pattern for lesson in list_exercises() if lesson.subject == "bundled"} == set(PATTERNS)


@pytest.mark.slow
def test_another_seed_gives_other_patches(made, tmp_path, cache):
    folder = shutil.copytree(made[0], tmp_path / "copy")
    new_exercise("Dates", out=folder, count=4, seed=2, replace=True)
    assert set(contents(folder / "student/patches").values()) != set(contents(made[0] / "student/patches").values())


@pytest.mark.slow
@pytest.mark.parametrize("bug", [lesson.bug for lesson in list_exercises()])
def test_a_listed_exercise_needs_no_option(bug, tmp_path, cache):
    key = new_exercise(bug, out=tmp_path, seed=1)
    assert try_exercise(tmp_path, harness=tmp_path / "instructor/harness.py").left == [key.correct]
