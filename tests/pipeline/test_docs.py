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


@pytest.mark.parametrize(
    ("page", "said"),
    [
        ("models/ranker.md", '"rank": 6'),
        ("models/oracle.md", '"outcome": "fail"'),
        ("models/repair.md", "written: 3."),
        pytest.param("harnesses.md", "bugs seeded into the fix", marks=pytest.mark.slow),
    ],
)
def test_a_pages_command_runs(page, said, tmp_path, cache):
    (script,) = re.findall(r"```sh\n(.*?)```", (REPOSITORY / "docs" / page).read_text(), re.DOTALL)
    (tmp_path / "patches").symlink_to(REPOSITORY / "patches")
    script = f'poracle() {{ "$0" -m poracle_py "$@"; }}\n{script}'
    assert said in subprocess.check_output(["sh", "-ec", script, sys.executable], cwd=tmp_path, text=True)


def test_every_link_leads_to_a_page_and_a_heading():
    for page in (*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/**/*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.is_file(), (page, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert anchor in {re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings}, page
