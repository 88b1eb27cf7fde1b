import re
import subprocess
import sys

import pytest
from lab import REPOSITORY

import poracle_py

GUIDE = (REPOSITORY / "docs/harnesses.md").read_text()
EXAMPLES = dict(re.findall(r"^## [^\n]*: (\w+)\n.*?```python\n(.*?)```", GUIDE, re.DOTALL | re.MULTILINE))


ON_OTHER_RELEASES = [pytest.param(bug, marks=pytest.mark.slow) for bug in ("Math99", "Math105", "Lang58")]


@pytest.mark.parametrize("bug", ["Math95", "Demo1", *ON_OTHER_RELEASES])
def test_the_guides_harnesses_are_healthy(bug, tmp_path, cache):
    (tmp_path / "example.py").write_text(EXAMPLES[bug])
    health = poracle_py.check(bug, harness=tmp_path / "example.py", runs=300)
    assert health.problems == []
    assert health.harnesses[0].checked > 100


def test_the_library_example_prints_the_patch_that_is_left(cache):
    (program,) = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs/commands.md").read_text(), re.DOTALL)
    done = subprocess.run([sys.executable, "-c", program], cwd=REPOSITORY, capture_output=True, text=True, check=True)
    assert done.stdout == "['mean-of-middle-two.diff']\n"
