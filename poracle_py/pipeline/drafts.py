"""`draft`: writes a harness for the author to review."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from poracle_py.cache import write_atomically
from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.jvm.variants import Uncheckable, Variant
from poracle_py.patches import apply_candidate, read_candidates
from poracle_py.pipeline import options
from poracle_py.pipeline.drafter import Drafter, Drafting
from poracle_py.pipeline.options import DEFAULT_TEST_TIMEOUT, PathLike, Tests
from poracle_py.pipeline.plausibility import TestPlan
from poracle_py.pipeline.workspace import open_workspace

_PASSING_TESTS = 3
_MOST_PATCHES = 50


def draft(
    bug: str | None = None,
    *,
    project: PathLike | None = None,
    test: str | Sequence[str] = (),
    patches: PathLike | Iterable[PathLike] = (),
    out: PathLike | None = None,
    base: str | None = None,
    classpath: PathLike | Iterable[PathLike] = (),
    java_home: PathLike | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Drafting:
    """Draft harnesses from the failing tests, and from what reaches the code that `patches` change.

    The result's `source` is the Python file, which is also written to `out` if that is given and does not exist.
    """
    file = options.output_file("--out", out)
    if file and file.exists():
        raise PoracleError(f"{file} exists, and may hold your own work; name another file with --out.")
    progress("Loading the subject")
    project = project or (Path() if base else None)
    with open_workspace(bug, project, base, None, classpath, java_home, catalogue=False) as workspace:
        variants: list[Variant] = []
        paths = options.paths(patches)
        for candidate in read_candidates(paths, workspace.is_for_subject).candidates[:_MOST_PATCHES] if paths else ():
            with suppress(InvalidPatch, Uncheckable):
                variants.append(workspace.compiler.compile(apply_candidate(candidate, workspace.subject)))
        if paths and not variants:
            raise PoracleError("None of the patches applies and compiles; `poracle validate` says why.")
        if not workspace.subject.test_files and not variants:
            raise PoracleError(
                f"{workspace.subject.origin} has no tests to draft from. Give a checkout with --project, "
                "or --patches to draft from the signatures of the methods that they change."
            )
        progress("Running the failing tests")
        named = [test] if isinstance(test, str) else test
        runs = TestPlan(workspace, Tests.FAILING, named, DEFAULT_TEST_TIMEOUT, variants).bug_tests
        own = workspace.build.main.origins
        suspected = {method for run in runs.values() for method in run.methods if method.partition(".")[0] in own}
        progress("Drafting")
        drafting = Drafter(workspace, list(runs), dict(enumerate(variants)), list(suspected)).draft(
            _PASSING_TESTS, True
        )
    if file:
        write_atomically(file, drafting.source.encode())
    return drafting
