"""Decides which patches fail the subject's tests, and which tests can be believed here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from poracle_py.errors import PoracleError
from poracle_py.jvm import guard
from poracle_py.jvm.suite import Failure, Suite, SuiteIndex, SuiteRun
from poracle_py.jvm.variants import Variant
from poracle_py.pipeline.options import Tests
from poracle_py.pipeline.workspace import Workspace

_SLOWER_THAN_ORIGINAL = 10
_WHOLE_CLASS = 4
"""How much longer than the timeout a whole class may take on the original."""
_NAMED_IN_NOTES = 3
# A patch cannot make a display or a network go missing. The others it can cause, unless the original has them too.
_OUTSIDE = frozenset({"java.awt.AWTError", "java.awt.HeadlessException", "java.net.UnknownHostException"})
_ENVIRONMENTAL = frozenset(
    {
        "<compiler>",
        "java.io.FileNotFoundException",
        "java.lang.ClassNotFoundException",
        "java.lang.LinkageError",
        "java.lang.SecurityException",
        "java.lang.reflect.InaccessibleObjectException",
        "java.net.SocketException",
        "java.nio.file.FileSystemException",
    }
)

type Failed = tuple[str, Failure]
"""A test's name and how it failed."""


@dataclass
class Plausibility:
    failures: dict[int, str] = field(default_factory=dict)
    """The reason for each implausible variant."""
    failing_tests: list[str] = field(default_factory=list)
    bug_shown: bool | None = None
    notes: list[str] = field(default_factory=list)
    blocked: dict[int, str] = field(default_factory=dict)
    """What the guard stopped, for each variant whose tests therefore say too little."""
    blocked_like_original: dict[int, str] = field(default_factory=dict)
    """What it stopped in a variant and in the original alike."""


class TestPlan:
    """The tests to run, and what they do on the original."""

    __test__ = False

    def __init__(
        self, workspace: Workspace, mode: Tests, named: Sequence[str], timeout: float, variants: Sequence[Variant]
    ) -> None:
        self._timeout, self.notes = timeout, list[str]()
        self.blocked: dict[str, str] = {}
        self.blocked_like_original: dict[str, str] = {}
        """As in `Plausibility`, by the variant's fingerprint."""
        self._index = SuiteIndex(workspace.subject)
        known = self._resolve(named or workspace.subject.failing_tests, strict=bool(named))
        others: list[str] = []
        if mode is Tests.ALL or not (known or variants):
            others = self._index.test_files()
        elif (mode is Tests.RELEVANT or not known) and self._index.files:
            changed = {file for variant in variants for file in variant.files}
            others = self._index.using(changed, workspace.build)
        self.bug_tests: dict[str, SuiteRun] = {}
        """The original's run of each test that the fix must make pass."""
        self.other_classes: dict[str, SuiteRun] = {}
        self.ran = bool(known or others)
        if not self.ran:
            self.notes.append("No test was run, because the subject has none for this code.")
            return
        self.suite = Suite(workspace.build, workspace.toolchain, self._index, [*known.values(), *others])
        self.bug_tests = {selector: self.on_original(selector) for selector in known}
        classes = {name: self.on_original(name) for name in map(self._index.class_of, others)}
        if stopped := {name: run.blocked[0] for name, run in (self.bug_tests | classes).items() if run.blocked}:
            tried = guard.tried(next(iter(stopped.values())))
            self.notes.append(f"The guard stopped the original in {_some(list(stopped))}. {tried}")
        if not known:
            self._discover(classes, variants)
        self._keep_regression_tests(classes if mode is not Tests.FAILING else {}, mode, variants)

    def _resolve(self, selectors: Sequence[str], strict: bool) -> dict[str, str]:
        """The source file of each test, by its qualified name."""
        resolved = {}
        for selector in selectors:
            owner, separator, method = selector.replace("#", "::").partition("::")
            if file := self._index.file_of(owner):
                nested = owner[owner.index("$") :] if "$" in owner else ""
                resolved[self._index.class_of(file) + nested + separator + method] = file
            elif strict:
                raise PoracleError(f"The subject has no test class {owner}; --test takes Class or Class::method.")
            else:
                self.notes.append(f"The bug's test {selector} is not among the subject's tests, and was not run.")
        return resolved

    def on_original(self, selector: str) -> SuiteRun:
        return self.suite.run(selector, None, self._timeout * (1 if "::" in selector else _WHOLE_CLASS))

    def on_variant(self, selector: str, variant: Variant, before: SuiteRun) -> SuiteRun:
        finished = all(failure is None or failure.repeatable for failure in before.tests.values())
        run = self.suite.run(selector, variant, self._timeout + _SLOWER_THAN_ORIGINAL * before.seconds * finished)
        for attempt in run.blocked:
            record = self.blocked_like_original if attempt in before.blocked else self.blocked
            record.setdefault(variant.fingerprint, attempt)
        return run

    def counts(self, run: SuiteRun, variant: Variant) -> bool:
        """Whether a failure in this run can be held against the variant. If not, the variant is left unchecked."""
        if run.blocked:
            self.blocked.setdefault(variant.fingerprint, run.blocked[0])
        return not run.blocked

    def _discover(self, classes: Mapping[str, SuiteRun], variants: Sequence[Variant]) -> None:
        """With none named, the bug's tests are those that fail on the original after running code that is patched."""
        stopped = {}
        for name in _failed(classes):
            run = self.on_original(name)
            concerned = not run.methods or not variants or any(_concerns(run, variant) for variant in variants)
            if run.blocked:
                stopped[name] = run
            elif concerned and _failed({name: run}):
                self.bug_tests[name] = run
        # If no other test shows the bug, one that the guard stopped may be the one.
        self.bug_tests = self.bug_tests or stopped

    def _keep_regression_tests(self, classes: Mapping[str, SuiteRun], mode: Tests, variants: Sequence[Variant]) -> None:
        for name, run in classes.items():
            if None in run.tests.values() and (mode is Tests.ALL or any(_concerns(run, found) for found in variants)):
                self.other_classes[name] = run
        ours = {test for run in self.bug_tests.values() for test in run.tests}
        if broken := [name for name in _failed(classes) if name not in ours]:
            self.notes.append(f"These other tests fail on the original too, and are left out: {_some(broken)}.")


def _failed(runs: Mapping[str, SuiteRun]) -> list[str]:
    return [name for run in runs.values() for name, failure in run.tests.items() if failure]


def _concerns(run: SuiteRun, variant: Variant) -> bool:
    """Whether the original's run may have used something that the variant changes."""
    return not (variant.spec.departures is not None and run.methods.isdisjoint(variant.spec.old_methods))


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED_IN_NOTES} more" if len(names) > _NAMED_IN_NOTES else ""
    return ", ".join(names[:_NAMED_IN_NOTES]) + more


def judge_plausibility(plan: TestPlan, variants: Mapping[int, Variant], reference: Variant | None) -> Plausibility:
    result = Plausibility(notes=plan.notes, failing_tests=list(plan.bug_tests))
    if not plan.ran:
        return result
    cured: set[str] = set()
    unpassed: dict[str, dict[int, Failed]] = {}
    for selector, before in plan.bug_tests.items():
        if not before.tests:
            result.notes.append(f"No test matches {selector}.")
        elif reference and (found := _first_failure(plan, selector, reference, before)):
            result.notes.append(_excused(selector, "it fails with the reference too", found[1]))
        else:
            standing = {index: variant for index, variant in variants.items() if index not in result.failures}
            outcomes = {index: _first_failure(plan, selector, variant, before) for index, variant in standing.items()}
            failed = {index: found for index, found in outcomes.items() if found}
            passing = (variant for index, variant in standing.items() if index not in failed)
            if reference or any(variant.fingerprint not in plan.blocked for variant in passing):
                cured.update(failure.message for failure in before.tests.values() if failure)
                result.failures.update({index: _reason(*found) for index, found in failed.items()})
            else:
                unpassed[selector] = failed
    shown = bool(cured)
    for selector, failed in unpassed.items():
        was = next(filter(None, plan.bug_tests[selector].tests.values()), None)
        if excuse := _excuse(selector, was, [failure for _, failure in failed.values()], cured):
            result.notes.append(excuse)
        else:
            shown = shown or was is not None
            result.failures = {index: _reason(*found) for index, found in failed.items()} | result.failures
    result.bug_shown = shown
    if not shown:
        result.notes.append("No test shows the bug on the original here, so passing the tests does not show a fix.")
    for index, variant in variants.items():
        if index not in result.failures and (found := next(_regressions(plan, variant, reference), None)):
            result.failures[index] = _reason(*found)
        if variant.fingerprint in plan.blocked:
            result.blocked[index] = plan.blocked[variant.fingerprint]
        if variant.fingerprint in plan.blocked_like_original:
            result.blocked_like_original[index] = plan.blocked_like_original[variant.fingerprint]
    return result


def _first_failure(plan: TestPlan, selector: str, variant: Variant, before: SuiteRun) -> Failed | None:
    """A test that fails must do so twice, since some fail by chance."""
    found = None
    for _ in range(2):
        run = plan.on_variant(selector, variant, before)
        found = next(((name, failure) for name, failure in run.tests.items() if failure), None)
        if found and not plan.counts(run, variant):
            return None
        if found is None or not found[1].repeatable:
            break
    return found


def _excuse(selector: str, was: Failure | None, failures: Sequence[Failure], cured: set[str]) -> str | None:
    """Why a test that no patch passes is not held against them. `cured` has the failures that some patch ends."""
    if was is None:
        return None
    for failure in failures:
        if _ENVIRONMENTAL.intersection(failure.types, was.types) or _OUTSIDE.intersection(failure.types):
            return _excused(selector, "no patch passes it, for a reason that lies in this environment", failure)
        if was.message in cured and failure.repeatable and failure.types != was.types:
            why = "the bug's own failure is gone from it, as from the other tests, and no patch passes what comes after"
            return _excused(selector, why, failure)
    return None


def _excused(selector: str, why: str, failure: Failure) -> str:
    return f"{selector} is not held against any patch: {why} ({failure.message})."


def _regressions(plan: TestPlan, variant: Variant, reference: Variant | None) -> Iterator[Failed]:
    for name, before in plan.other_classes.items():
        if not _concerns(before, variant):
            continue
        run = plan.on_variant(name, variant, before)
        for test, failure in run.tests.items():
            if failure is None or before.tests.get(test):
                continue
            if reference and plan.on_variant(name, reference, before).tests.get(test):
                continue
            # The guard may have stopped another test of the class, so this one is then judged alone.
            selector = test if run.blocked else name
            if run.blocked and not _fails_unhindered(plan, test, variant, before):
                continue
            if not failure.repeatable or _is_steady(plan, selector, test, variant, before):
                yield test, failure


def _fails_unhindered(plan: TestPlan, test: str, variant: Variant, before: SuiteRun) -> bool:
    alone = plan.on_variant(test, variant, before)
    return bool(alone.tests.get(test)) and plan.counts(alone, variant)


def _is_steady(plan: TestPlan, name: str, test: str, variant: Variant, before: SuiteRun) -> bool:
    """Whether the test fails on the variant again, and passes on the original again."""
    return bool(plan.on_variant(name, variant, before).tests.get(test)) and not plan.on_original(name).tests.get(test)


def _reason(test: str, failure: Failure) -> str:
    return f"It fails {test}: {' '.join(failure.message.split()).rstrip('.')}."
