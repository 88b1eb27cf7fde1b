"""Which methods may hold the bug, each with a weight."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.jvm.building import words_in
from poracle_py.jvm.suite import SuiteIndex, SuiteRun
from poracle_py.pipeline.catalogue import harness_for
from poracle_py.pipeline.entered import SourceMethod, SourceMethods
from poracle_py.pipeline.plausibility import TestPlan
from poracle_py.pipeline.workspace import Workspace

Suspects = dict[SourceMethod, float]

_MOST_PASSING_TESTS = 25
_SLOW_CLASS_SECONDS = 5
_CLASS_UNDER_TEST = 6
_NAMED_BY_TEST = 2
_CALLED = 0.4
_IN_EXCEPTION = 0.01
"""Only the failing tests make an exception, which is the bug's effect and seldom its cause."""


def named(workspace: Workspace, methods: SourceMethods, selectors: Iterable[str]) -> Suspects:
    """Each `Class` or `Class::method` that the user gives."""
    suspects: Suspects = {}
    for selector in selectors:
        owner, _, name = selector.replace("#", "::").partition("::")
        outer, *inner = owner.split("$")
        found = [
            method
            for file in workspace.subject.source_files
            if f"/{file}".endswith(f"/{outer.replace('.', '/')}.java")
            for method in methods.in_file(file)
            if name in ("", method.method.signature.name) and method.method.owner.endswith(".".join(inner))
        ]
        if not found:
            raise PoracleError(f"The subject has no method {selector}; --method takes Class or Class::method.")
        suspects |= dict.fromkeys(found, 1.0)
    return suspects


def by_spectrum(workspace: Workspace, methods: SourceMethods, plan: TestPlan, failing: dict[str, SuiteRun]) -> Suspects:
    """Methods that the failing tests enter and their passing neighbours do not (Ochiai), and that the tests name."""
    failed = Counter(method for run in failing.values() for method in methods.of(run.methods))
    passed = Counter(method for run in _passing_neighbours(plan, failing) for method in methods.of(run.methods))
    index = SuiteIndex(workspace.subject)
    tested, mentioned = set(), set[str]()
    for selector in failing:
        if file := index.file_of(selector):
            tested.add(re.sub(r"^Test|Tests?$|TestCase$", "", Path(file).stem))
            tests = [found.method for found in methods.in_file(file)]
            name = selector.partition("::")[2]
            mentioned.update(*(words_in(test.text) for test in tests if test.signature.name == name))
    return {
        method: count**2
        / (len(failing) * (count + passed[method]))
        * _bulk(method)
        * (_CLASS_UNDER_TEST if Path(method.file).stem in tested else 1)
        * (_IN_EXCEPTION if re.search(r"(Exception|Error)(Context)?$", Path(method.file).stem) else 1)
        * (_NAMED_BY_TEST if method.method.signature.name in mentioned else 1)
        for method, count in failed.items()
    }


def by_harness(workspace: Workspace, methods: SourceMethods) -> Suspects:
    """Where no test shows the bug: the methods that the catalogue's harness names, and those that they call."""
    harness = harness_for(workspace.subject.bug)
    if harness is None:
        return {}
    text = harness.read_text("utf-8")
    families = re.findall(r"^from families\.(\w+) import", text, re.MULTILINE)
    text += "".join((harness.parent / "families" / f"{name}.py").read_text("utf-8") for name in families)
    words = words_in(text)
    files = [file for file in workspace.subject.source_files if Path(file).stem in words]
    declared = [method for file in files for method in methods.in_file(file)]
    suspects: Suspects = {}
    for weight in (1, _CALLED, _CALLED**2):
        found = [method for method in declared if method.method.signature.name in words and method not in suspects]
        suspects |= {method: weight * _bulk(method) for method in found}
        words = words_in("\n".join(method.method.text for method in found))
    return suspects


def _bulk(method: SourceMethod) -> float:
    """A getter seldom holds the bug."""
    return math.sqrt(1 + method.method.text.count(";"))


def _passing_neighbours(plan: TestPlan, failing: Iterable[str]) -> list[SuiteRun]:
    tests: list[str] = []
    for owner in dict.fromkeys(selector.partition("::")[0] for selector in failing):
        run = plan.on_original(owner)
        if run.seconds < _SLOW_CLASS_SECONDS:
            tests += [name for name, failure in run.tests.items() if failure is None]
    return [plan.on_original(name) for name in _spread(tests)]


def _spread(tests: Sequence[str]) -> Sequence[str]:
    return tests[:: max(1, math.ceil(len(tests) / _MOST_PASSING_TESTS))]
