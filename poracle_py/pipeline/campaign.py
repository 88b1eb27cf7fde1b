"""Takes one bug's patches through compiling, testing and fuzzing, and records each verdict as it falls."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from poracle_py.errors import InvalidPatch
from poracle_py.fuzzing.corpus import Store
from poracle_py.fuzzing.messages import Finding, Grouping, HarnessTally, Job
from poracle_py.fuzzing.supervisor import Results, Supervisor
from poracle_py.jvm import guard
from poracle_py.jvm.toolchain import ToolchainLost, require_room
from poracle_py.jvm.variants import Uncheckable, Variant, VariantCompiler
from poracle_py.patches import Candidate, Reading, apply_candidate, export_candidate
from poracle_py.pipeline import verdicts
from poracle_py.pipeline.behaviour import Groups
from poracle_py.pipeline.options import Effort, PathLike, Tests
from poracle_py.pipeline.plausibility import Plausibility, TestPlan, judge_plausibility
from poracle_py.pipeline.workspace import Workspace
from poracle_py.reports.model import Environment, PatchResult, Report, SubjectInfo, Verdict
from poracle_py.reports.wording import count

_GROUPING_SHARE = 1 / 6
_DRAFTED = "The harness was drafted, so a difference rejects nothing. `poracle draft` writes one for you to review."


@dataclass
class _Entry:
    candidate: Candidate
    diff: str | None = None
    notes: tuple[str, ...] = ()
    variant: Variant | None = None
    decision: dict[str, Any] | None = None


class Campaign:
    def __init__(
        self, workspace: Workspace, reading: Reading, effort: Effort, started: float, progress: Callable[[str], None]
    ) -> None:
        self._workspace, self._effort, self._started, self._progress = workspace, effort, started, progress
        self._entries = [_Entry(candidate) for candidate in reading.candidates]
        self._notes = [*workspace.subject.notes, *reading.notes]
        self._twins: dict[int, list[_Entry]] = {}
        """Patches with equal bytecode, by the index of the first. They are tested and fuzzed once."""
        self._reference: Variant | None = None
        self._plausibility = Plausibility()
        self._results = Results()
        self._grouping = Grouping()
        self._named_tests: Sequence[str] = ()
        self._drafted: str | None = None
        self.has_results = False
        self.interrupted = False

    def _decide(self, entries: Sequence[_Entry], verdict: Verdict, reason: str, **details: Any) -> None:
        seconds = round(time.monotonic() - self._started, 3)
        for entry in entries:
            entry.decision = {"verdict": verdict, "reason": verdicts.storable(reason), "seconds": seconds, **details}

    def _standing(self) -> dict[int, Variant]:
        firsts = {index: twins[0] for index, twins in self._twins.items()}
        return {index: entry.variant for index, entry in firsts.items() if entry.variant and not entry.decision}

    def compile(self, reference: PathLike | None) -> None:
        self._progress("Compiling the subject")
        self._notes += self._workspace.build.notes
        self.has_results = True
        if reference is not None:
            self._reference = self._workspace.compile_reference(reference)
        compile_one = partial(self._compile_one, self._workspace.compiler)
        threads = ThreadPoolExecutor(self._effort.jobs)
        try:
            for done, _ in enumerate(threads.map(compile_one, self._entries), 1):
                self._progress(f"Compiling patches: {done:,} of {len(self._entries):,}")
        finally:
            threads.shutdown(cancel_futures=True)
        first_with: dict[str, int] = {}
        for index, entry in enumerate(self._entries):
            if entry.variant:
                self._twins.setdefault(first_with.setdefault(entry.variant.fingerprint, index), []).append(entry)

    def _compile_one(self, compiler: VariantCompiler, entry: _Entry) -> None:
        patch = None
        try:
            patch = apply_candidate(entry.candidate, self._workspace.subject)
            entry.variant = compiler.compile(patch)
        except InvalidPatch as error:
            self._decide([entry], Verdict.INVALID, str(error))
        except (Uncheckable, ToolchainLost) as error:
            self._decide([entry], Verdict.INCONCLUSIVE, str(error))
        if patch is not None:
            entry.diff, entry.notes = entry.variant.diff if entry.variant else compiler.diff_of(patch), patch.notes

    def test(self, mode: Tests, named: Sequence[str], timeout: float) -> None:
        standing, self._named_tests = self._standing(), named
        if mode is Tests.NONE or not standing:
            return
        self._progress("Running tests")
        plan = TestPlan(self._workspace, mode, named, timeout, list(standing.values()))
        self._plausibility = judge_plausibility(plan, standing, self._reference)
        for index, reason in self._plausibility.failures.items():
            self._decide(self._twins[index], Verdict.IMPLAUSIBLE, reason)

    def fuzz(self, fresh: bool, expectations: bool, groups: bool) -> None:
        self._effort = self._effort.for_patches(len(self._standing()), drafted=self._workspace.pool is None)
        if self._workspace.pool:
            self._fuzz_in(self._workspace, fresh, expectations, groups)
        elif self._standing() and (file := self._draft()):
            with self._workspace.under(file) as workspace:
                self._fuzz_in(workspace, fresh, expectations, groups)

    def _draft(self) -> Path | None:
        from poracle_py.pipeline.drafter import Drafter, NothingToDraft

        self._progress("Drafting a harness")
        failing = self._plausibility.failing_tests or self._named_tests or self._workspace.subject.failing_tests
        try:
            drafting = Drafter(self._workspace, failing, self._standing()).draft()
        except NothingToDraft as error:
            for index in self._standing():
                self._decide(self._twins[index], Verdict.INCONCLUSIVE, f"{error} Give one with --harness.")
            return None
        self._notes += [*drafting.notes, _DRAFTED]
        self._drafted, file = drafting.source, self._workspace.toolchain.scratch / "drafted.py"
        file.write_bytes(drafting.source.encode())
        return file

    def _fuzz_in(self, workspace: Workspace, fresh: bool, expectations: bool, groups: bool) -> None:
        pool, subject, standing, effort = workspace.pool, workspace.subject, self._standing(), self._effort
        assert pool is not None
        pool.declared()
        if not standing:
            return
        store = Store(subject.bug or str(self._workspace.project), pool.harness_file)
        job = Job(
            workspace.program,
            {index: variant.spec for index, variant in standing.items()},
            effort.seed,
            effort.seconds,
            effort.runs,
            reference=self._reference.spec if self._reference else None,
            expectations=expectations,
        )
        if not fresh:
            witnesses, corpus = store.load()
            job = replace(job, cases=witnesses, corpus=corpus)
        hint = self._workspace.build.explain_missing_classes()
        supervisor = Supervisor(pool, effort.jobs, partial(self._reject, store), self._show_fuzzing, hint)
        self._results = supervisor.results
        self._show_fuzzing(0)
        if groups:
            search = replace(job, seconds=job.seconds and job.seconds * (1 - _GROUPING_SHARE))
            seconds, runs = job.seconds and job.seconds * _GROUPING_SHARE, job.runs and ceil(job.runs * _GROUPING_SHARE)
            self._grouping = supervisor.run_and_group(search, replace(job, seconds=seconds, runs=runs))
            if lost := self._standing().keys() - self._grouping.conduct.keys() - self._results.troubles.keys():
                patches = count(sum(len(self._twins[index]) for index in lost), "patch")
                self._notes.append(f"A worker was lost while groups were formed, so {patches} got none.")
        else:
            supervisor.run(job)
        inputs = (case for part in self._results.progress for case in part.corpus or ())
        store.add((finding.case for finding in self._results.findings.values()), inputs)

    def _reject(self, store: Store, index: int, finding: Finding) -> None:
        require_room(self._workspace.toolchain.scratch)
        store.remember(finding.case)
        reason, witness = verdicts.rejection_reason(finding), verdicts.witness_of(finding)
        self._decide(self._twins[index], Verdict.REJECTED, reason, witness=witness)

    def _show_fuzzing(self, inputs: int) -> None:
        left = sum(entry.decision is None for entry in self._entries)
        self._progress(f"Fuzzing: {inputs:,} inputs, {left:,} of {len(self._entries):,} patches left")

    def report(self) -> Report:
        tallies = verdicts.merge_tallies(self._results.progress)
        groups = self._groups()
        for index, twins in self._twins.items():
            evidence = verdicts.Evidence(index, self._results, tallies)
            for entry in twins:
                self._conclude(entry, index, evidence, groups)
        return self._as_report(tallies, self.interrupted)

    def _conclude(self, entry: _Entry, index: int, evidence: verdicts.Evidence, groups: Groups) -> None:
        blocked = self._plausibility.blocked.get(index) or evidence.blocked
        if entry.variant and not entry.decision and not self.interrupted:
            verdict, reason = (
                (Verdict.INCONCLUSIVE, guard.stopped(blocked)) if blocked else evidence.verdict(entry.variant)
            )
            self._decide([entry], verdict, reason, **evidence.details(entry.variant), **groups.fields_of(index))
        elif blocked:
            entry.notes += (guard.stopped(blocked),)
        if not blocked and (shared := self._plausibility.blocked_like_original.get(index)):
            entry.notes += (f"The guard stopped it in a test, as it did the original. {guard.tried(shared)}",)
        if entry.decision:
            # The input that is a witness was compared, even if its worker was lost before it could say so.
            compared = max(evidence.compared, 1 if entry.decision.get("witness") else 0)
            entry.decision.update(inputs_compared=compared, inputs_decided=max(evidence.decided, compared))

    def _groups(self) -> Groups:
        sizes = {index: len(twins) for index, twins in self._twins.items()}
        return Groups(self._grouping, sizes, bool(self._plausibility.bug_shown))

    @property
    def decided(self) -> int:
        return sum(entry.decision is not None for entry in self._entries)

    def snapshot(self) -> Report:
        return self._as_report({}, interrupted=True)

    def _as_report(self, tallies: Mapping[str, HarnessTally], interrupted: bool) -> Report:
        """It changes nothing, since `snapshot` is called from another thread."""
        workspace, seconds = self._workspace, round(time.monotonic() - self._started, 3)
        reason = "The run was interrupted before this patch had a verdict."
        undecided = {"verdict": Verdict.INCONCLUSIVE, "reason": reason, "seconds": seconds}
        notes = [*self._notes, *self._plausibility.notes, *verdicts.harness_notes(tallies), *guard.lifted_notes()]
        return Report(
            bug=workspace.subject.bug,
            seed=self._effort.seed,
            budget=self._effort.seconds,
            runs=self._effort.runs,
            seconds=seconds,
            interrupted=interrupted,
            subject=self._subject_info(),
            environment=Environment(**workspace.environment()),
            harness_file=str(workspace.pool.harness_file) if workspace.pool else None,
            harness_source=self._drafted,
            reference=self._reference.diff if self._reference else None,
            harnesses=verdicts.harness_results(tallies),
            notes=list(map(verdicts.storable, notes)),
            patches=[
                PatchResult(
                    id=verdicts.storable(entry.candidate.id),
                    diff=entry.diff,
                    notes=list(map(verdicts.storable, entry.notes)),
                    **entry.decision or undecided,
                )
                for entry in self._entries
            ],
            contrasts=[] if interrupted else self._groups().contrasts(),
        )

    def _subject_info(self) -> SubjectInfo:
        workspace = self._workspace
        return SubjectInfo(
            kind=workspace.subject.kind,
            origin=workspace.subject.origin,
            content_hash=workspace.build.key,
            project=str(workspace.project) if workspace.project else None,
            base=workspace.base,
            classpath=list(map(str, workspace.classpath)),
            failing_tests=self._plausibility.failing_tests,
            bug_shown=self._plausibility.bug_shown,
        )

    def exports(self, report: Report) -> list[tuple[str, bytes]]:
        """The name and content of each patch that is left, in the report's order."""
        subject = self._workspace.subject
        candidates = {id(result): entry.candidate for result, entry in zip(report.patches, self._entries, strict=True)}
        left = (candidates[id(result)] for result in report.left)
        return [export_candidate(candidate, apply_candidate(candidate, subject), subject) for candidate in left]
