"""Git revisions of a project, as a subject and as patches. The user's repository is only read."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from poracle_py.cache import cached_folder, digest
from poracle_py.errors import PoracleError
from poracle_py.subjects.tools import ToolFailed, run_tool
from poracle_py.subjects.tree import scratch_folder

WORKING_TREE = "working-tree"
# Plumbing with everything spelled out, so that no setting of the user's changes the form of the diff.
_DIFF = ("diff-tree", "-r", "-p", "-M", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules")
_SETTINGS = (
    "core.quotePath=false",
    "core.safecrlf=false",
    # Each of these would write below the user's .git, or run the user's programs.
    "core.splitIndex=false",
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
)


@dataclass(frozen=True)
class _Repository:
    top: Path
    prefix: str
    """The project's folder below `top`: empty, or ending in a slash."""

    def git(self, *arguments: str, env: dict[str, str] | None = None) -> bytes:
        options = [word for setting in _SETTINGS for word in ("-c", setting)]
        try:
            return run_tool(["git", "--literal-pathspecs", *options, *arguments], self.top, env)
        except ToolFailed as error:
            raise PoracleError(f"`git {arguments[0]}` failed in {self.top}.\n{error}") from error

    def line(self, *arguments: str, env: dict[str, str] | None = None) -> str:
        return os.fsdecode(self.git(*arguments, env=env)).removesuffix("\n")

    def tree(self, revision: str) -> str:
        """The id of the project's folder at this revision."""
        try:
            commit = self.line("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except PoracleError as error:
            raise PoracleError(
                f"{revision!r} is not a revision of {self.top}: name a commit, a branch or a tag that it has."
            ) from error
        try:
            return self.line("rev-parse", "--verify", f"{commit}:{self.prefix}")
        except PoracleError as error:
            raise PoracleError(f"Revision {revision!r} has no folder {self.prefix}: name a later one.") from error

    @contextmanager
    def sandbox(self) -> Iterator[dict[str, str]]:
        """An environment in which git reads the user's objects, and writes its index and new objects elsewhere."""
        objects = self.top / self.line("rev-parse", "--git-path", "objects")
        with scratch_folder() as scratch:
            (scratch / "objects/info").mkdir(parents=True)
            (scratch / "objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")
            yield {"GIT_INDEX_FILE": str(scratch / "index"), "GIT_OBJECT_DIRECTORY": str(scratch / "objects")}


def _repository(project: Path) -> _Repository:
    project = project.expanduser().resolve()
    if not project.is_dir():
        raise PoracleError(f"The project {project} is not a folder: check --project.")
    try:
        top = Path(os.fsdecode(run_tool(["git", "rev-parse", "--show-toplevel"], project)).removesuffix("\n"))
    except ToolFailed as error:
        raise PoracleError(f"--base needs a git repository, and {project} is not in one.\n{error}") from error
    return _Repository(top, "" if top == project else f"{project.relative_to(top).as_posix()}/")


def lend_history(project: Path, copy: Path) -> None:
    """Give a copy of a repository a .git that borrows the user's objects: some builds ask git for their version."""
    if (project / ".git").exists():
        with suppress(PoracleError), scratch_folder() as clone:
            run_tool(["git", "clone", "--quiet", "--shared", "--no-checkout", "--", project, clone], copy)
            run_tool(["git", "read-tree", "HEAD"], clone)
            (clone / ".git").rename(copy / ".git")


def export_revision(project: Path, revision: str) -> Path:
    """The project's files at this revision, in the cache."""
    repository = _repository(project)
    tree = repository.tree(revision)

    def fill(folder: Path) -> None:
        # `git archive` would leave out whatever is marked export-ignore, which is often the tests.
        with repository.sandbox() as env:
            repository.git("read-tree", tree, env=env)
            repository.git("checkout-index", "--all", f"--prefix={folder}/", env=env)

    return cached_folder("revisions", digest(tree), fill)


def revision_diffs(project: Path, base: str, revisions: Sequence[str]) -> list[tuple[str, str]]:
    """Each revision's name and its diff against `base`. With no revisions, the working tree's."""
    repository = _repository(project)
    old = repository.tree(base)
    with repository.sandbox() as env:
        trees = [(revision, repository.tree(revision)) for revision in revisions]
        return [
            (name, repository.git(*_DIFF, old, new, env=env).decode("utf-8", "surrogateescape"))
            for name, new in trees or [(WORKING_TREE, _working_tree(repository, env))]
        ]


def _working_tree(repository: _Repository, env: dict[str, str]) -> str:
    repository.git("read-tree", "HEAD", env=env)
    repository.git("add", "--all", "--", repository.prefix or ".", env=env)
    top = repository.line("write-tree", env=env)
    return repository.line("rev-parse", "--verify", f"{top}:{repository.prefix}", env=env)
