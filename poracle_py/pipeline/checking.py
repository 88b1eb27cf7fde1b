"""`check`: how healthy a harness is."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rapidfuzz.distance import Prefix

from poracle_py.errors import PoracleError
from poracle_py.fuzzing.messages import HarnessTally, Job
from poracle_py.fuzzing.supervisor import Results, Supervisor
from poracle_py.jvm.variants import Variant
from poracle_py.pipeline import options, verdicts
from poracle_py.pipeline.options import DEFAULT_SEED, DEFAULT_TEST_TIMEOUT, PathLike, Tests
from poracle_py.pipeline.plausibility import TestPlan
from poracle_py.pipeline.seeding_options import DEFAULT_STRENGTH_COUNT, bug_count
from poracle_py.pipeline.workspace import Workspace, open_workspace
from poracle_py.reports.health import Health, MethodCoverage
from poracle_py.reports.model import PatchResult, Verdict

_FIRST_LOOK_RUNS = 300


def check(
    bug: str | None = None,
    *,
    project: PathLike | None = None,
    base: str | None = None,
    harness: PathLike | None = None,
    classpath: PathLike | Iterable[PathLike] = (),
    java_home: PathLike | None = None,
    test: str | Sequence[str] = (),
    budget: float | str | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    reference: PathLike | None = None,
    strength: bool = False,
    count: int = DEFAULT_STRENGTH_COUNT,
    progress: Callable[[str], None] = lambda _: None,
) -> Health:
    """Fuzz the original with a harness, and the real fix too if `reference` is given.

    With `strength`, also find out how many of `count` seeded bugs it catches, in a second search as long as the first.
    """
    bug_count(count)
    started, effort = time.monotonic(), options.effort(budget, runs, seed, 1)
    progress("Loading the subject")
    with open_workspace(bug, project, base, harness, classpath, java_home) as workspace:
        if workspace.pool is None:
            raise PoracleError("There is no harness for this subject; give one with --harness.")
        pool, hint = workspace.pool, workspace.build.explain_missing_classes()
        fix = workspace.compile_reference(reference) if reference else None
        notes = [*workspace.subject.notes, *workspace.build.notes]

        def search(job: Job) -> Results:
            return Supervisor(pool, 1, lambda *_: None, lambda done: progress(f"Fuzzing: {done:,} inputs"), hint).run(
                job
            )

        job = Job(workspace.program, {}, effort.seed, None, _FIRST_LOOK_RUNS, inspect=())
        progress("Running the failing tests")
        named = [test] if isinstance(test, str) else test
        plan = TestPlan(workspace, Tests.FAILING, named, DEFAULT_TEST_TIMEOUT, [fix] if fix else [])
        tests = plan.bug_tests
        methods = {method for run in tests.values() for method in run.methods}
        if not methods:
            notes.append(
                "No failing test is known (--test names one), so coverage is of the methods that the harness runs."
            )
            methods = {method for part in search(job).progress for method in part.entered}
        wanted = tuple(sorted(name for name in methods if _is_written_code(name, workspace)))
        variants = {0: fix.spec} if fix else {}
        results = search(replace(job, variants=variants, seconds=effort.seconds, runs=effort.runs, inspect=wanted))
        tallies = verdicts.merge_tallies(results.progress)
        outcome = _judge_reference(fix, results, tallies, time.monotonic() - started) if fix else None
        coverage, measured = _coverage(workspace, wanted, results, fix, tests), None
        if strength and outcome and outcome.verdict is Verdict.REJECTED:
            notes.append(
                "Strength was not measured: a harness that rejects the fix rejects whatever is seeded into it."
            )
        elif strength:
            from poracle_py.pipeline.strength import Fix, measure_strength

            whole = Fix.read(workspace, reference, fix) if reference and fix else None
            measured = measure_strength(workspace, whole, plan, coverage, count, effort, search, progress)
        return Health(
            bug=workspace.subject.bug,
            subject=workspace.subject.origin,
            harness_file=str(pool.harness_file),
            harnesses=verdicts.harness_results(tallies),
            methods=coverage,
            reference=outcome,
            strength=measured,
            problems=_problems(tallies, outcome),
            notes=notes,
        )


def _is_written_code(method: str, workspace: Workspace) -> bool:
    owner, _, name = method.partition(".")
    return owner in workspace.build.main.origins and not name.startswith(("<clinit>", "access$", "$values"))


def _coverage(
    workspace: Workspace, methods: Sequence[str], results: Results, fix: Variant | None, tests: Iterable[str]
) -> list[MethodCoverage]:
    """The classes that the fix changes come first, then those whose names are closest to the failing tests'."""
    build = workspace.build
    summaries = workspace.toolchain.summarise(build.main.folder, {method.partition(".")[0] for method in methods})
    texts = {
        file: re.split(r"\r\n?|\n", workspace.subject.read(file))
        for file in {build.main.origins[name] for name in summaries}
    }
    fixed = fix.files if fix else ()
    rows = []
    for method in methods:
        owner, _, member = method.partition(".")
        file, summary = build.main.origins[owner], summaries[owner]["methods"][member]
        seen = [part.coverage[method] for part in results.progress if method in part.coverage]
        row = _method_coverage(method, summary, seen, file, texts[file])
        closeness = max((Prefix.similarity(owner.replace("/", "."), test) for test in tests), default=0)
        rows.append(((file not in fixed, -closeness, not row.lines_run, row.branches_run - row.branches), row))
    return [row for _, row in sorted(rows, key=lambda pair: pair[0])]


def _method_coverage(
    method: str, summary: Mapping[str, Any], seen: Sequence[Mapping[str, Any]], file: str, text: Sequence[str]
) -> MethodCoverage:
    table = summary["lines"]
    run = {table[entry] for part in seen for entry in part["lines"]}
    branch_lines = seen[0]["branch_lines"] if seen else []
    taken = {branch for part in seen for branch in part["branches"]}
    partial = {line for branch, line in enumerate(branch_lines) if branch not in taken} & run
    return MethodCoverage(
        method=method.partition("(")[0].rpartition("/")[2],
        file=verdicts.storable(file),
        last_line=max(table, default=0),
        lines=len(set(table)),
        lines_run=len(run),
        branches=summary["branches"],
        branches_run=len(taken),
        missed_lines=[verdicts.source_line(file, line, text[line - 1]) for line in sorted(set(table) - run)],
        partial_lines=[verdicts.source_line(file, line, text[line - 1]) for line in sorted(partial)],
    )


def _judge_reference(
    fix: Variant, results: Results, tallies: Mapping[str, HarnessTally], seconds: float
) -> PatchResult:
    evidence, finding = verdicts.Evidence(0, results, tallies), results.findings.get(0)
    verdict, reason = (Verdict.REJECTED, verdicts.rejection_reason(finding)) if finding else evidence.verdict(fix)
    return PatchResult(
        id=fix.id,
        verdict=verdict,
        reason=reason,
        inputs_compared=evidence.compared,
        seconds=round(seconds, 3),
        witness=verdicts.witness_of(finding) if finding else None,
        lines_not_run=[] if finding else evidence.lines_not_run(fix),
    )


def _problems(tallies: Mapping[str, HarnessTally], reference: PatchResult | None) -> list[str]:
    problems = []
    for name, tally in tallies.items():
        if tally.unrepeatable:
            problems.append(f"The original does not repeat its own results under {name}.")
        elif not tally.checked:
            problems.append(f"{name} checked nothing: {verdicts.why_unchecked([tally])}.")
    if reference and reference.verdict is Verdict.REJECTED:
        problems.append("It rejects the real fix: narrow the condition or the inputs to what must really be preserved.")
    elif reference and reference.verdict is not Verdict.SURVIVED:
        problems.append("It cannot check the real fix.")
    return problems
