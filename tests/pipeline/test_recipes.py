import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lab import REPOSITORY

PIPELINE, FEEDBACK, PULL_REQUEST, PYTEST = re.findall(
    r"```\w+\n(.*?)```", (REPOSITORY / "docs/recipes.md").read_text(), re.DOTALL
)
FIX = "mean-of-middle-two.diff"


@pytest.fixture
def run(tmp_path, cache):
    """Runs a shell script in a repository whose `main` has the bug."""
    project = shutil.copytree(REPOSITORY / "harnesses/standins/Demo1", tmp_path / "project")
    shutil.copy(REPOSITORY / "harnesses/Demo1.py", project / "harness.py")
    shutil.copytree(REPOSITORY / "patches/Demo1", tmp_path / "candidates")
    (tmp_path / "gitconfig").write_text("[user]\nname = A\nemail = a@example.org\n")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig")}

    def run(script):
        return subprocess.run(["sh", "-c", script], cwd=project, env=environment, capture_output=True, text=True)

    assert run("git init -qb main && git add . && git commit -qm bug && git checkout -qb fix").returncode == 0
    return run


def test_the_pipeline_is_left_with_the_fix_and_told_why_the_others_are_wrong(run, tmp_path):
    assert run(PIPELINE).stdout.endswith(f"Read first: 001-{FIX}\n")
    (tmp_path / "feedback.py").write_text(FEEDBACK)
    assert re.search(r"always-average.diff: .* On \{'values': .* it gives", run("python ../feedback.py").stdout)


@pytest.mark.parametrize(("patch", "status"), [(FIX, 0), ("overflowing-sum.diff", 1)])
def test_the_pull_request_check_passes_only_the_fix(run, patch, status):
    assert run(PULL_REQUEST).returncode == 0
    done = run(f"git apply ../candidates/{patch} && git commit -qam fix || exit 9\n{PULL_REQUEST}")
    assert (done.returncode, done.stderr) == (status, "")


def test_the_pytest_recipe_passes_with_the_fix(run, tmp_path):
    (tmp_path / "test_fix.py").write_text(PYTEST)
    assert "1 passed" in run(f"git apply ../candidates/{FIX} && python -m pytest -q ../test_fix.py").stdout
