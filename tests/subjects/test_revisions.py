import os
import subprocess

import pytest

from poracle_py.errors import PoracleError
from poracle_py.subjects import revision_diffs


@pytest.fixture
def project(write, root):
    """A folder inside a repository, in which `x` is 1 at the tag `old` and 2 at the tag `new`."""

    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)

    git("init")
    git("config", "diff.noprefix", "true")
    write({".gitignore": "*.log\n", ".gitattributes": "*Test.java export-ignore\n", "the app/test/MainTest.java": ""})
    for tag, value in (("old", 1), ("new", 2)):
        write({"the app/src/Main.java": f"class Main {{ int x = {value}; }}\n", "outside.txt": tag})
        git("add", ".")
        git("commit", "-m", tag)
        git("tag", tag)
    return root / "the app"


def changed_lines(diff):
    return [line.rstrip() for line in diff.splitlines() if line.startswith(("+", "-"))]


def test_the_base_is_the_subject(project, load, root, snapshot):
    before = snapshot(root)
    subject = load(project, base="old")
    assert subject.read("src/Main.java") == "class Main { int x = 1; }\n"
    assert (subject.test_files, subject.origin) == (("test/MainTest.java",), f"{project} at old")
    assert snapshot(root) == before


def test_each_revision_is_a_diff_relative_to_the_project(project):
    (first, diff), unchanged = revision_diffs(project, "old", ["new", "HEAD~1"])
    assert (first, unchanged) == ("new", ("HEAD~1", ""))
    assert changed_lines(diff) == [
        "--- a/src/Main.java",
        "+++ b/src/Main.java",
        "-class Main { int x = 1; }",
        "+class Main { int x = 2; }",
    ]


def test_the_working_tree_includes_new_files_and_leaves_the_repository_alone(project, write, root, snapshot):
    before = snapshot(write({"the app/src/Größe.java": "class Größe {}\n", "the app/run.log": "x", "other.txt": "x"}))
    [(name, diff)] = revision_diffs(project, "HEAD", [])
    assert name == "working-tree"
    assert changed_lines(diff) == ["--- /dev/null", "+++ b/src/Größe.java", "+class Größe {}"]
    assert snapshot(root) == before


def test_the_top_of_a_repository_is_a_project_too(project, root):
    [(_, diff)] = revision_diffs(root, "old", [])
    assert "+++ b/outside.txt" in changed_lines(diff)
    assert "+++ b/the app/src/Main.java" in changed_lines(diff)


def test_a_build_can_ask_git_for_its_version(project, root, write, load, program, tmp_path, monkeypatch, snapshot):
    maven = "import subprocess; subprocess.run(['git', 'describe', '--tags', '--dirty']); exit(1)"
    program(tmp_path / "bin/mvn", maven)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    before = snapshot(write({"pom.xml": "<project/>"}))
    with pytest.raises(PoracleError, match=r"\nnew$"):
        load(root)
    assert snapshot(root) == before


@pytest.mark.parametrize("revision", ["nowhere", "--all", "", "old..new"])
def test_what_is_not_a_revision_is_refused(project, revision):
    with pytest.raises(PoracleError, match="is not a revision of"):
        revision_diffs(project, "old", [revision])


def test_a_base_needs_a_repository(write, load):
    with pytest.raises(PoracleError, match="--base needs a git repository"):
        load(write({"Main.java": ""}), base="HEAD")
