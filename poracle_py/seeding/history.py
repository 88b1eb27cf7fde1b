"""Finds small fixes of one method in a git history. The repository is only read."""

import re
from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.seeding.records import Fix
from poracle_py.source.declarations import methods_of
from poracle_py.source.syntax import Syntax, tokens
from poracle_py.subjects.tools import ToolFailed, run_tool

MOST_COMMITS = 20_000
_MOST_LINES = 10
_FIX_WORDS = "fix|bug|error|fault|defect|flaw|mistake|incorrect|wrong|crash|regression|npe"
# Spelled out, so that no setting of the user's changes the form of the log or runs one of their programs.
_LOG = (
    *("log", "--no-merges", "--no-renames", "--no-follow", "--no-color", "--no-show-signature", "--no-notes"),
    *("--no-ext-diff", "--no-textconv", "--raw", "--no-abbrev", "--numstat", "--format=%x00%H"),
    *("--regexp-ignore-case", "--extended-regexp", f"--grep=(^|[^a-z])(hot)?({_FIX_WORDS})"),
)
_FILE = re.compile(r"^:\d+ \d+ (\w+) (\w+) (\w)\t(.*)$", re.MULTILINE)
_SIZE = re.compile(r"^(\d+)\t(\d+)\t(.*)$", re.MULTILINE)
_TEST = re.compile(r'(^|/)tests?/|Tests?\.java"?$')


def mine_fixes(project: Path, most_commits: int = MOST_COMMITS) -> Iterator[Fix]:
    """From the newest commits that speak of a fix, and change a few lines of one method and otherwise only tests."""
    if not project.is_dir():
        raise PoracleError(f"{project} is not a folder, so it has no git history.")
    for entry in _git(project, *_LOG, f"--max-count={most_commits}", "HEAD", "--", "*.java").split("\0")[1:]:
        files = [found for found in _FILE.findall(entry) if not _TEST.search(found[3])]
        sizes = {path: max(int(added), int(removed)) for added, removed, path in _SIZE.findall(entry)}
        if len(files) != 1:
            continue
        old, new, status, path = files[0]
        if status == "M" and 0 < sizes.get(path, 0) <= _MOST_LINES:
            buggy, fixed = (_git(project, "cat-file", "blob", blob).replace("\r\n", "\n") for blob in (old, new))
            if methods := _changed_method(buggy, fixed):
                yield _record(project.resolve().name, f"{entry.split()[0]}:{path}", path, (buggy, fixed), methods)


def _git(project: Path, *arguments: str) -> str:
    try:
        return run_tool(["git", "-c", "core.quotePath=false", *arguments], project).decode("utf-8", "replace")
    except ToolFailed as error:
        raise PoracleError(f"The git history of {project} cannot be read: {error}") from None


def _changed_method(buggy: str, fixed: str) -> tuple[str, str] | None:
    before, after = methods_of(Syntax(buggy)), methods_of(Syntax(fixed))
    if [(found.owner, found.signature) for found in before] != [(found.owner, found.signature) for found in after]:
        return None
    pairs = ((old, new) for old, new in zip(before, after, strict=True) if old.text != new.text)
    changed = [(old, new) for old, new in pairs if tokens(old.text) != tokens(new.text)]
    # A change in an anonymous class is also one in the method around it, which comes first.
    if not changed or any(old.start >= changed[0][0].end for old, _ in changed):
        return None
    return changed[0][0].text, changed[0][1].text


def _record(project: str, origin: str, path: str, files: tuple[str, str], methods: tuple[str, str]) -> Fix:
    diff = list(unified_diff(files[0].split("\n"), files[1].split("\n"), f"a/{path}", f"b/{path}", lineterm=""))
    buggy, fixed = (tuple(line[1:].strip() for line in diff[2:] if line[0] == sign) for sign in "-+")
    return Fix(
        project=project,
        origin=origin,
        diff="\n".join(diff) + "\n",
        one_line=len(buggy) == len(fixed) == 1,
        buggy=buggy,
        fixed=fixed,
        buggy_method=methods[0],
        fixed_method=methods[1],
    )
