"""Examples for the test oracle, labelled by running a subject's own tests against seeded bugs."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from poracle_py.errors import PoracleError
from poracle_py.jvm.building import words_in
from poracle_py.jvm.suite import Suite, SuiteIndex, SuiteRun
from poracle_py.learning.oracle.outcomes import Outcome, Row
from poracle_py.learning.oracle.prefixes import without_assertions
from poracle_py.pipeline.entered import SourceMethod, SourceMethods
from poracle_py.pipeline.hasty import run_hastily
from poracle_py.pipeline.seeded import seeded_variants
from poracle_py.pipeline.workspace import Workspace

_TIMEOUT = 5.0
_BUGS_PER_METHOD = 8
_TOLD_EVERY = 50
_ASSERTION = "java.lang.AssertionError"


def labelled(
    workspace: Workspace, project: str, bugs: int, seed: int, progress: Callable[[str], None]
) -> Iterator[Row]:
    """For methods that a passing test calls: that test on the original, and on each of a few seeded bugs."""
    index, methods, random = SuiteIndex(workspace.subject), SourceMethods(workspace), Random(seed)
    tests = [
        (f"{index.class_of(file)}::{test.method.signature.name}", prefix)
        for file in index.test_files()
        for test in methods.in_file(file)
        if test.method.signature.name.startswith("test") or "@Test" in test.method.text
        if (prefix := without_assertions(test.method.text))
    ]
    if not tests:
        raise PoracleError(f"{project} has no JUnit test to label with; those that expect an exception do not count.")
    suite = Suite(workspace.build, workspace.toolchain, index, index.test_files())
    done: set[SourceMethod] = set()
    seeded = 0
    for selector, prefix in random.sample(tests, len(tests)):
        called = words_in(prefix)
        before = suite.run(selector, None, _TIMEOUT)
        if list(before.tests.values()) != [None]:
            continue
        for target in methods.of(before.methods):
            method = target.method
            if target in done or method.signature.name not in called:
                continue
            done.add(target)
            yield Row(project=project, prefix=prefix, method=method.text, label=Outcome.PASS)
            tail = len(workspace.subject.read(target.file)) - method.end
            for found in islice(seeded_variants(workspace, {target.file: target.lines}, seed=seed), _BUGS_PER_METHOD):
                seeded += 1
                if not seeded % _TOLD_EVERY:
                    progress(f"{project}: seeded bug {seeded} of {bugs}")
                label = _outcome(run_hastily(suite, selector, found.variant, before))
                if label and method.start <= found.bug.start < method.end:
                    text = found.bug.text[method.start : len(found.bug.text) - tail]
                    yield Row(
                        project=project, prefix=prefix, method=text, label=label, bug_at=found.bug.start - method.start
                    )
                if seeded == bugs:
                    return


def _outcome(run: SuiteRun) -> Outcome | None:
    """A run that a failed assertion, a limit or the guard ends leaves open whether the test would have thrown."""
    failure = next(filter(None, run.tests.values()), None)
    if failure is None:
        return Outcome.PASS
    return Outcome.FAIL if failure.repeatable and _ASSERTION not in failure.types and not run.blocked else None
