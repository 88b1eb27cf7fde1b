"""Keeps the patches that compile, pass the failing test, and are proved wrong by a witness."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from poracle_py.classroom import running
from poracle_py.classroom.authoring.flaws import Proposal
from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.fuzzing.messages import Finding, WitnessKind
from poracle_py.jvm.suite import Failure, SuiteIndex
from poracle_py.jvm.variants import Uncheckable, Variant
from poracle_py.patches import Patch
from poracle_py.pipeline.options import DEFAULT_TEST_TIMEOUT, Tests
from poracle_py.pipeline.plausibility import TestPlan
from poracle_py.pipeline.workspace import Workspace
from poracle_py.source.declarations import methods_of
from poracle_py.source.syntax import syntax_of

_RUNS = 300
"""A patch that takes more inputs to refute is too subtle for a first harness."""
_SMALLEST_BATCH = 10
_ENOUGH_TRIES = 120
_MOST_TRIES = 400
_LEAST_FUEL = 3_000_000
_SLOWER = 30
_RUNAWAY = (WitnessKind.ENDLESS, WitnessKind.MEMORY, WitnessKind.EXIT)


@dataclass(frozen=True)
class Distractor:
    patch: Patch
    origin: str
    finding: Finding
    required: bool = False
    """Whether it must be in the exercise."""


class BugTests:
    """The tests that fail on the original, as far as one of the `fixes` passes them."""

    def __init__(self, workspace: Workspace, named: Sequence[str], fixes: Sequence[Variant]) -> None:
        self._subject = workspace.subject
        self._plan = TestPlan(workspace, Tests.FAILING, named, DEFAULT_TEST_TIMEOUT, fixes)
        self._fuel: dict[str, int] = {}
        """What each test takes with a fix."""
        self.failures: dict[str, Failure] = {}
        """How each test fails on the original."""
        uncured = []
        for selector, before in self._plan.bug_tests.items():
            failed = {name: failure for name, failure in before.tests.items() if failure}
            for fix in fixes if failed else ():
                run = self._plan.on_variant(selector, fix, before)
                if not any(run.tests.values()):
                    self._fuel[selector] = run.fuel
                    self.failures |= failed
                    break
                uncured += [f"{fix.id} fails {name}: {found.message}" for name, found in run.tests.items() if found]
        if uncured and not self.failures:
            raise PoracleError(f"No patch passes the bug's tests, so none is correct. For one, {uncured[0]}")

    def passes(self, variant: Variant) -> bool:
        runs = (
            self._plan.suite.run(selector, variant, DEFAULT_TEST_TIMEOUT, _LEAST_FUEL + _SLOWER * fuel)
            for selector, fuel in self._fuel.items()
        )
        return all(run.tests and not any(run.tests.values()) for run in runs)

    def files(self) -> list[str]:
        index = SuiteIndex(self._subject)
        return sorted({file for selector in self._fuel if (file := index.file_of(selector))})

    def methods(self) -> list[str]:
        """The source of each failing test."""
        names = {name.rpartition("::")[2].partition("[")[0].partition("(")[0] for name in self.failures}
        methods = (method for file in self.files() for method in methods_of(syntax_of(self._subject.read(file))))
        return [method.text for method in methods if method.signature.name in names]


def compiled(workspace: Workspace, patch: Patch) -> Variant | None:
    try:
        return workspace.compiler.compile(patch)
    except InvalidPatch, Uncheckable:
        return None


class Sieve:
    """Its effort is counted in patches and inputs, and not in time, so that one seed gives one exercise."""

    def __init__(self, workspace: Workspace, tests: BugTests, fix: Variant, progress: Callable[[str], None]) -> None:
        self._workspace, self._tests, self._progress = workspace, tests, progress
        self._seen = {"", fix.fingerprint}
        self._tries = 0
        self.found: list[Distractor] = []

    def gather(self, proposals: Iterator[Proposal], needed: int) -> None:
        """Until there are twice as many to choose from, or a few to spare and more come slowly."""
        plausible = self._plausible(islice(proposals, _MOST_TRIES), needed)
        while not self._has(needed) and (batch := list(islice(plausible, max(_SMALLEST_BATCH, 3 * needed)))):
            specs = {index: variant.spec for index, (_, variant) in enumerate(batch)}
            findings = running.search(self._workspace, specs, _RUNS, seed=self._tries).findings
            for index, (proposal, _) in enumerate(batch):
                if index in findings and findings[index].kind not in _RUNAWAY:
                    self.found.append(Distractor(proposal.patch, proposal.origin, findings[index]))

    def _has(self, needed: int) -> bool:
        return len(self.found) >= (2 * needed if self._tries < _ENOUGH_TRIES else needed + 3)

    def _plausible(self, proposals: Iterable[Proposal], needed: int) -> Iterator[tuple[Proposal, Variant]]:
        for proposal in proposals:
            self._tries += 1
            self._progress(f"Looking for {needed} wrong patches: {self._tries} tried, {len(self.found)} proved wrong")
            variant = compiled(self._workspace, proposal.patch)
            if variant and variant.fingerprint not in self._seen:
                self._seen.add(variant.fingerprint)
                if self._tests.passes(variant):
                    yield proposal, variant
