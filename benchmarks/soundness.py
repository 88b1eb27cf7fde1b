"""Checks on real code that the transformations keep behaviour.

python -m benchmarks.soundness fixes PROJECTS PATCHES [BUG ...] [--runs N]
    Transforms every method in the files of each bug's real fix, PATCHES/<bug>/<Project>_bug<N>, by each transformation
    alone and by all in turn. `validate` then tests the results and fuzzes them against the original.
python -m benchmarks.soundness classes PROJECTS BUG ...
    Transforms every class of the checkout PROJECTS/<bug> by all in turn, and runs all its tests before and after.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.tables import table
from poracle_py import validate
from poracle_py.jvm.suite import Suite, SuiteIndex
from poracle_py.patches import (
    FileChange,
    Patch,
    Reading,
    apply_candidate,
    as_diff,
    candidate_from_diff,
    read_candidates,
)
from poracle_py.pipeline.workspace import open_workspace
from poracle_py.reports.model import Verdict
from poracle_py.source.transformations import Transformation, transform
from poracle_py.subjects import find_jdk, load_subject

STEPS = {step.value: [step] for step in Transformation} | {"all in turn": list(Transformation)}
SECONDS_PER_TEST_CLASS = 120


def transformed(changes: Iterable[FileChange], name: str) -> tuple[Patch, int]:
    """With the number of sites."""
    results, sites = [], 0
    for change in changes:
        for step in STEPS[name]:
            if change.after and change.path.endswith(".java"):
                result = transform(change.after, step)
                change, sites = replace(change, after=result.text), sites + result.sites
        results.append(change)
    return Patch(name, tuple(change for change in results if change.after != change.before)), sites


def check_fixes(projects: Path, patches: Path, bugs: Sequence[str], runs: int) -> str:
    totals = defaultdict[str, Counter[str]](Counter)
    for bug in bugs or sorted(folder.name for folder in patches.iterdir()):
        subject = load_subject(bug=bug, project=projects / bug, base=None, classpath=(), jdk=find_jdk())
        file = patches / bug / re.sub(r"(\d+)", r"_bug\1", bug)
        fix = apply_candidate(read_candidates([file], lambda _: True).candidates[0], subject)
        candidates = []
        for name in STEPS:
            patch, sites = transformed(fix.changes, name)
            totals[name]["Sites"] += sites
            diff = as_diff(patch, subject).decode(subject.encoding, "surrogateescape")
            candidates += [candidate_from_diff(name, diff)] if sites else []
        reading = Reading(tuple(candidates), ())
        for result in validate(bug, reading, project=projects / bug, runs=runs, jobs=1, fresh=True).patches:
            survived = result.verdict is Verdict.SURVIVED
            totals[result.id].update({"Fixes": 1, "Survived": survived, "Inputs compared": result.inputs_compared})
            if not survived:
                print(f"{bug}, {result.id}: {result.verdict}. {result.reason}", flush=True)
    head = ("Sites", "Fixes", "Survived", "Inputs compared")
    return table(("Transformation", *head), ([name, *(f"{totals[name][key]:,}" for key in head)] for name in STEPS))


def check_classes(projects: Path, bug: str) -> list[str]:
    with open_workspace(bug, projects / bug, None, None, (), None, catalogue=False) as workspace:
        subject, index = workspace.subject, SuiteIndex(workspace.subject)
        texts = {name: subject.read(name) for name in subject.source_files if name not in workspace.build.main.skipped}
        patch, sites = transformed((FileChange(name, text, text) for name, text in texts.items()), "all in turn")
        variant = workspace.compiler.compile(patch)
        suite = Suite(workspace.build, workspace.toolchain, index, index.test_files())
        before = after = 0
        for name in map(index.class_of, index.test_files()):
            old, new = (suite.run(name, version, SECONDS_PER_TEST_CLASS).tests for version in (None, variant))
            for test in (test for test, failure in old.items() if failure is None):
                failure = new.get(test, "it did not run")
                before, after = before + 1, after + (failure is None)
                if failure:
                    print(f"{bug}, {test}: {failure}", flush=True)
    return [bug, *(f"{number:,}" for number in (len(patch.changes), sites, before, after))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    fixes, classes = commands.add_parser("fixes"), commands.add_parser("classes")
    for command in (fixes, classes):
        command.add_argument("projects", type=Path)
    fixes.add_argument("patches", type=Path)
    fixes.add_argument("bugs", nargs="*")
    fixes.add_argument("--runs", type=int, default=200)
    classes.add_argument("bugs", nargs="+")
    given = parser.parse_args()
    if given.command == "fixes":
        print(check_fixes(given.projects, given.patches, given.bugs, given.runs))
    else:
        head = ("Checkout", "Files changed", "Sites", "Tests that passed", "Still pass")
        print(table(head, [check_classes(given.projects, bug) for bug in given.bugs]))


if __name__ == "__main__":
    main()
