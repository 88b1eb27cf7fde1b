"""`check --strength`: how many seeded bugs a harness catches."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from poracle_py.fuzzing.messages import Job
from poracle_py.fuzzing.supervisor import Results
from poracle_py.jvm.variants import Variant
from poracle_py.patches import Patch, apply_candidate, changed_lines, read_candidates
from poracle_py.pipeline import verdicts
from poracle_py.pipeline.options import Effort, PathLike, paths
from poracle_py.pipeline.plausibility import TestPlan
from poracle_py.pipeline.seeded import Places, Seeded, in_turn, seeded_variants
from poracle_py.pipeline.workspace import Workspace
from poracle_py.reports.health import MethodCoverage, SeededOutcome, SeededResult, Strength
from poracle_py.reports.model import Verdict
from poracle_py.source.declarations import Method, methods_of
from poracle_py.source.syntax import syntax_of

_MOST_TRIED_PER_BUG = 6
_MOST_FILES_WITHOUT_FIX = 3
_PER_LINE = 4
"""Or one constant that does not matter, and its many other values, would decide the share."""
# A seeded bug often loops without end, and the usual timeout would be most of the run.
_TEST_SECONDS, _SLOWER_THAN_FIX = 1.5, 5


@dataclass(frozen=True)
class Fix:
    patch: Patch
    variant: Variant

    @classmethod
    def read(cls, workspace: Workspace, reference: PathLike, variant: Variant) -> Fix:
        (candidate,) = read_candidates(paths(reference), workspace.is_for_subject).candidates
        return cls(apply_candidate(candidate, workspace.subject), variant)


def measure_strength(
    workspace: Workspace,
    fix: Fix | None,
    plan: TestPlan,
    methods: Sequence[MethodCoverage],
    bugs: int,
    effort: Effort,
    search: Callable[[Job], Results],
    progress: Callable[[str], None],
) -> Strength:
    """`methods` are those of the original that the failing tests run, the nearest to the bug first."""
    reached: dict[str, list[int]] = {}
    for method in methods:
        if fix or method.lines_run:
            reached.setdefault(method.file, []).append(method.last_line)
    regions = _around_fix(fix.patch, reached) if fix else [_in_original(workspace, reached)]
    patch = fix.patch if fix else None
    seeded = in_turn(
        seeded_variants(workspace, places, fix=patch, seed=effort.seed, per_line=_PER_LINE) for places in regions
    )
    passes = _passing(plan, fix.variant) if fix else lambda _: True
    kept: list[Seeded] = []
    failing = 0
    tried = islice(seeded, bugs * _MOST_TRIED_PER_BUG)
    # A test that hangs costs the warm compiler, so as many as can be are compiled before any is tested.
    while batch := list(islice(tried, bugs - len(kept))):
        passed = [found for found in batch if passes(found.variant)]
        kept, failing = kept + passed, failing + len(batch) - len(passed)
        progress(f"Seeding bugs: {len(kept):,} of {bugs:,}")
    effort = effort.for_patches(len(kept))
    variants = {index: found.variant.spec for index, found in enumerate(kept)}
    # Without the fix, every variant still has the original's bug, which is all that an `expect` would find.
    job = Job(workspace.program, variants, effort.seed, effort.seconds, effort.runs, expectations=fix is not None)
    results = search(job) if kept else Results()
    return Strength(
        into_fix=fix is not None,
        failing_tests=failing,
        bugs=[_result(index, found, results) for index, found in enumerate(kept)],
    )


def _passing(plan: TestPlan, fix: Variant) -> Callable[[Variant], bool]:
    """Whether a variant passes those of the bug's tests that the fix passes."""
    on_fix = {selector: plan.on_variant(selector, fix, before) for selector, before in plan.bug_tests.items()}
    limits = {
        selector: _TEST_SECONDS + _SLOWER_THAN_FIX * run.seconds
        for selector, run in on_fix.items()
        if not any(run.tests.values())
    }
    return lambda variant: (
        not any(any(plan.suite.run(selector, variant, limit).tests.values()) for selector, limit in limits.items())
    )


def _around_fix(fix: Patch, reached: Mapping[str, Collection[int]]) -> list[Places]:
    """The methods that the fix changes, and the others in their files that the failing tests run."""
    near, far = {}, {}
    for change in fix.changes:
        if change.path.endswith(".java") and change.after is not None:
            before, after, (removed, added) = change.before or "", change.after, changed_lines(change)
            changed = _methods_at(after, added) | _methods_at(before, removed)
            others = _methods_at(before, reached.get(change.path, ())) - changed
            near[change.path], far[change.path] = _lines_of(after, changed), _lines_of(after, others)
    return [near, far]


def _in_original(workspace: Workspace, reached: Mapping[str, Collection[int]]) -> Places:
    texts = {file: workspace.subject.read(file) for file in islice(reached, _MOST_FILES_WITHOUT_FIX)}
    return {file: _lines_of(text, _methods_at(text, reached[file])) for file, text in texts.items()}


def _methods_at(text: str, lines: Collection[int]) -> set[str]:
    return {name for name, span in _spans(text) if any(line in span for line in lines)}


def _lines_of(text: str, methods: Collection[str]) -> set[int]:
    return {line for name, span in _spans(text) if name in methods for line in span}


def _spans(text: str) -> Sequence[tuple[str, range]]:
    def lines(method: Method) -> range:
        first = text.count("\n", 0, method.start) + 1
        return range(first, first + method.text.count("\n") + 1)

    return [(f"{method.owner}.{method.signature}", lines(method)) for method in methods_of(syntax_of(text))]


def _result(index: int, seeded: Seeded, results: Results) -> SeededResult:
    change, outcome = seeded.describe(), SeededOutcome.CAUGHT
    if index not in results.findings:
        evidence = verdicts.Evidence(index, results, verdicts.merge_tallies(results.progress))
        # The variant's changed lines are the fix's too, and that those ran says nothing about the bug's.
        not_run = (line for line in evidence.lines_not_run(seeded.variant) if line.file == change.file)
        if any(line.text in change.before if line.removed else line.line == change.line for line in not_run):
            outcome = SeededOutcome.NOT_RUN
        elif evidence.verdict(seeded.variant)[0] is Verdict.SURVIVED:
            outcome = SeededOutcome.UNNOTICED
        else:
            outcome = SeededOutcome.INCONCLUSIVE
    return SeededResult(**change.model_dump(), outcome=outcome, diff=seeded.variant.diff)
