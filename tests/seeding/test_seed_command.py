import json
import subprocess

import pytest
from lab import files_in, poracle, verdicts

from poracle_py import PoracleError
from poracle_py.pipeline.seeding import seed_project, train_seeder
from poracle_py.seeding.history import mine_fixes

CLAMP = """
    public static int clamp(int x, int low, int high) {
        if (low > high) {
            throw new IllegalArgumentException("empty");
        }
        return Math.max(low, Math.min(x, high));
    }
"""


def test_each_seeded_bug_is_a_diff_that_compiles(lab):
    lab.source(CLAMP)
    before = files_in(lab.project)
    done = poracle(
        "seed", "--project", lab.project, "--file", "S.java", "--count", 4, "--out", lab.patches, "--json", "-"
    )
    bugs = json.loads(done.stdout)["bugs"]
    assert len({bug["after"] for bug in bugs}) == 4
    assert all(bug["after"] in (lab.patches / bug["name"]).read_text() for bug in bugs)
    lab.harness("@harness()\ndef idle(java):\n    preserve_if(False)\n")
    assert verdicts(lab.validate(runs=1)) == {f"bug-{number}.diff": "inconclusive" for number in range(1, 5)}
    assert files_in(lab.project) == before


def test_a_shortfall_is_noted(lab):
    lab.source(CLAMP)
    file = lab.project / "src/p/S.java"
    seeding = seed_project(file, lab.patches, project=lab.project, count=50, lines="5-6", operators="classic")
    assert {bug.line for bug in seeding.bugs} == {5, 6}
    assert f"room for only {len(seeding.bugs)} bugs of the 50" in seeding.notes[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "--count must be"),
        ({"lines": "9-2"}, "--lines takes"),
        ({"operators": "other"}, "--operators must be"),
        ({"file": "Absent.java"}, "not among the Java sources"),
    ],
)
def test_bad_options_are_named(lab, options, message):
    lab.source(CLAMP)
    with pytest.raises(PoracleError, match=message):
        seed_project(**{"file": "S.java", "out": lab.patches, "project": lab.project} | options)


def test_a_folder_with_the_users_files_is_refused(lab):
    lab.source(CLAMP)
    with pytest.raises(PoracleError, match="did not write"):
        seed_project("S.java", lab.project, project=lab.project)


def test_a_model_learns_from_the_fixes_in_a_git_history(lab):
    def commit(message, body):
        lab.source(body)
        for arguments in (["init"], ["add", "."], ["commit", "-m", message]):
            command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments]
            subprocess.run(command, cwd=lab.project, check=True, capture_output=True)

    commit("Start", CLAMP.replace("low > high", "low >> 1 > high").replace("x, high", "x, low"))
    commit("Rework the prefix", CLAMP.replace("low > high", "low >> 1 > high"))
    lab.test("@Test public void added() {}\n")
    commit("Fix the guard", CLAMP)
    commit("Fix a comment", CLAMP.replace("high) {\n", "high) { // both included\n", 1))
    (fix,) = mine_fixes(lab.project)
    assert (fix.buggy, fix.fixed, fix.one_line) == (("if (low >> 1 > high) {",), ("if (low > high) {",), True)
    assert fix.fixed_method == fix.buggy_method.replace(" >> 1", "")

    model = lab.folder / "own.safetensors"
    done = poracle("train", "seeder", "--history", lab.project, "--no-shipped-patterns", "--out", model)
    assert "1 from git. Patterns: 1." in done.stdout
    seeding = seed_project("S.java", lab.patches, project=lab.project, model=model, count=1)
    assert seeding.bugs[0].after.startswith("if (low >> ")
    with pytest.raises(PoracleError, match=r"git history of .* cannot be read"):
        train_seeder(model, history=lab.patches)
