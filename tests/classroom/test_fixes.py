import shutil
import subprocess
from dataclasses import replace

from poracle_py.classroom.authoring.fixes import known_fix
from poracle_py.classroom.lessons import READY, RECIPES
from poracle_py.subjects import SubjectKind, find_jdk, stand_in_for
from poracle_py.subjects.folder import load_folder


def test_the_developers_fix_comes_from_the_tags_of_a_defects4j_checkout(tmp_path, cache):
    root = shutil.copytree(READY / "Dates", tmp_path / "checkout")
    source = root / "src/lesson/Dates.java"
    buggy = source.read_text()
    fixed = buggy.replace("year % 100 != 0", "(year % 100 != 0 || year % 400 == 0)")

    def git(command):
        subprocess.run(
            ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *command.split()], cwd=root, check=True
        )

    git("init -q")
    for version, text in (("FIXED", fixed), ("BUGGY", buggy)):
        source.write_text(text)
        for command in ("add .", f"commit -qm {version}", f"tag D4J_Time_1_{version}_VERSION"):
            git(command)
    fix = known_fix(replace(load_folder(root), kind=SubjectKind.DEFECTS4J, bug="Time1"), find_jdk(None))
    assert (fix.id, [change.after for change in fix.changes]) == ("the developers' fix", [fixed])


def test_each_recipe_has_a_failing_test_and_a_fix():
    for bug in {file.stem.removesuffix("Test") for file in RECIPES.iterdir()}:
        stand_in = stand_in_for(bug)
        assert stand_in.failing_tests or (RECIPES / f"{bug}Test.java").is_file(), bug
        assert stand_in.edits or (RECIPES / f"{bug}.diff").is_file(), bug
