"""`poracle suggest`: the repair model's candidate patches for a bug, compiled and tried on the failing tests."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.folders import own_files, write_folder
from poracle_py.jvm.suite import SuiteRun
from poracle_py.jvm.variants import Uncheckable, Variant
from poracle_py.learning.repair.concrete import MethodRewrites
from poracle_py.learning.repair.model import RepairModel
from poracle_py.patches import FileChange, Patch, as_diff
from poracle_py.pipeline import options, suspicion
from poracle_py.pipeline.entered import SourceMethod, SourceMethods
from poracle_py.pipeline.hasty import run_hastily
from poracle_py.pipeline.options import PathLike, Tests
from poracle_py.pipeline.plausibility import TestPlan
from poracle_py.pipeline.workspace import Workspace, open_workspace
from poracle_py.reports.model import Model

_MOST_METHODS = 12
_ENOUGH_WINDOWS = 150


class Suggestion(Model):
    id: str
    """The name of its file."""
    method: str
    log_likelihood: float
    passes: bool | None
    """Whether the tests that fail on the original pass with it, if there are any."""


class Suggestions(Model):
    schema_version: Literal[1] = 1
    bug: str | None
    failing_tests: tuple[str, ...]
    methods: tuple[str, ...]
    """Those that the model read, the most suspicious first."""
    tried: int
    compiled: int
    patches: tuple[Suggestion, ...]
    notes: tuple[str, ...]

    def lines(self) -> Iterator[str]:
        outcomes = {True: "passes the failing tests", False: "fails a test", None: "compiles"}
        yield from (f"{patch.id}  {patch.method}  {outcomes[patch.passes]}" for patch in self.patches)
        yield from (f"Note: {note}" for note in self.notes)
        yield f"Candidates tried: {self.tried}; distinct and compiling: {self.compiled}; written: {len(self.patches)}."


@dataclass(frozen=True)
class _Candidate:
    method: SourceMethod
    patch: Patch
    log_likelihood: float


def suggest(
    bug: str | None = None,
    *,
    out: PathLike,
    project: PathLike | None = None,
    base: str | None = None,
    classpath: PathLike | Iterable[PathLike] = (),
    java_home: PathLike | None = None,
    test: str | Sequence[str] = (),
    method: str | Sequence[str] = (),
    test_timeout: float | str = options.DEFAULT_TEST_TIMEOUT,
    count: int = 20,
    tries: int = 300,
    model: PathLike | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Suggestions:
    """Write up to `count` patches to the folder `out`. The options are those of `poracle suggest`."""
    for name, value in (("--count", count), ("--tries", tries)):
        if not (isinstance(value, int) and value >= 1):
            raise PoracleError(f"{name} must be a whole number of at least 1, not {value!r}.")
    timeout = options.duration("--test-timeout", test_timeout)
    [folder] = options.paths(out)
    own_files("--out", folder)
    repairer = RepairModel(model)
    with open_workspace(bug, project, base, None, classpath, java_home) as workspace:
        progress("Running the tests")
        plan = TestPlan(workspace, Tests.FAILING, [test] if isinstance(test, str) else test, timeout, ())
        failing = {name: run for name, run in plan.bug_tests.items() if any(run.tests.values())}
        suspects, notes = _suspects(workspace, plan, failing, [method] if isinstance(method, str) else method)
        progress("Asking the model")
        read, candidates = _candidates(workspace, repairer, suspects)
        kept: list[tuple[_Candidate, bool | None]] = []
        seen, tried = {""}, 0
        for tried, candidate in enumerate(islice(candidates, tries), 1):
            progress(f"Trying candidate {tried} of {tries}")
            variant = _compiled(workspace, candidate.patch)
            if variant and variant.fingerprint not in seen:
                seen.add(variant.fingerprint)
                kept.append((candidate, _passes(plan, failing, variant) if failing else None))
                if sum(passes is not False for _, passes in kept) == count:
                    break
        chosen = sorted(kept, key=lambda found: found[1] is False)[:count]
        names = [f"{number:0{len(str(count))}}.diff" for number in range(1, len(chosen) + 1)]
        diffs = [as_diff(candidate.patch, workspace.subject) for candidate, _ in chosen]
        write_folder("--out", folder, dict(zip(names, diffs, strict=True)))
        return Suggestions(
            bug=workspace.subject.bug,
            failing_tests=tuple(failing),
            methods=tuple(map(str, read)),
            tried=tried,
            compiled=len(kept),
            patches=tuple(
                Suggestion(id=name, method=str(found.method), log_likelihood=found.log_likelihood, passes=passes)
                for name, (found, passes) in zip(names, chosen, strict=True)
            ),
            notes=(*workspace.subject.notes, *notes),
        )


def _suspects(
    workspace: Workspace, plan: TestPlan, failing: dict[str, SuiteRun], selectors: Sequence[str]
) -> tuple[suspicion.Suspects, list[str]]:
    methods = SourceMethods(workspace)
    if selectors:
        return suspicion.named(workspace, methods, selectors), []
    if failing and (suspects := suspicion.by_spectrum(workspace, methods, plan, failing)):
        return suspects, []
    why = "No failing test was seen to enter the subject's code" if failing else "No test fails"
    if suspects := suspicion.by_harness(workspace, methods):
        return suspects, [f"{why}, so the methods are those that the bug's harness names."]
    raise PoracleError(f"{why}, so nothing says where the bug is: give --test or --method.")


def _candidates(
    workspace: Workspace, model: RepairModel, suspects: suspicion.Suspects
) -> tuple[list[SourceMethod], Iterator[_Candidate]]:
    """The methods that were read, and their patches by the chance that the bug is there and this is its fix."""
    read: dict[SourceMethod, MethodRewrites] = {}
    scored = []
    for suspect in sorted(suspects, key=lambda found: -suspects[found])[:_MOST_METHODS]:
        if sum(len(rewrites.windows) for rewrites in read.values()) < _ENOUGH_WINDOWS:
            rewrites = read[suspect] = MethodRewrites(model, suspect.method.text, workspace.subject.read(suspect.file))
            here = math.log(suspects[suspect] / math.sqrt(max(len(rewrites.windows), 1)))
            scored += [(here + rewrite.log_likelihood, suspect, rewrite) for rewrite in rewrites.ranked()]

    def patches() -> Iterator[_Candidate]:
        for _, suspect, rewrite in sorted(scored, key=lambda found: -found[0]):
            if text := read[suspect].text(rewrite):
                before = workspace.subject.read(suspect.file)
                after = before[: suspect.method.start] + text + before[suspect.method.end :]
                patch = Patch("suggestion", (FileChange(suspect.file, before, after),))
                yield _Candidate(suspect, patch, round(rewrite.log_likelihood, 3))

    return list(read), patches()


def _compiled(workspace: Workspace, patch: Patch) -> Variant | None:
    try:
        return workspace.compiler.compile(patch)
    except InvalidPatch, Uncheckable:
        return None


def _passes(plan: TestPlan, failing: dict[str, SuiteRun], variant: Variant) -> bool:
    """This only orders the candidates: `validate` decides."""
    runs = (run_hastily(plan.suite, name, variant, before) for name, before in failing.items())
    return not any(any(run.tests.values()) for run in runs)
