"""The tests that a draft may be made of, generalised as far as javac accepts."""

import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path, PurePosixPath

from poracle_py.drafting.copying import Copy, TestClass, copies
from poracle_py.drafting.generalising import Generalised, Setbacks, generalise
from poracle_py.jvm.building import Build, words_in
from poracle_py.jvm.suite import Suite, SuiteIndex
from poracle_py.jvm.toolchain import CompilerError, Toolchain

_MOST_FAILING = 4
_MOST_CLASSES = 4
_MOST_PASSING = 60
_MOST_ROUNDS = 6


@dataclass(eq=False)
class Candidate:
    owner: TestClass
    name: str
    failing: bool
    setbacks: Setbacks = Setbacks()  # noqa: RUF009

    def __post_init__(self) -> None:
        self.test: Generalised = self._generalised()

    def _generalised(self) -> Generalised:
        declaring, method = self.owner.tests[self.name]
        return generalise(declaring.syntax, method, self.owner.method_names, self.setbacks)

    def retreat(self, errors: Sequence[tuple[int, str]]) -> bool:
        """Leave the lines that javac refused as they were. False if they are already."""
        before = self.setbacks
        void = {line for line, message in errors if "void" in message} - before.unseen
        verbatim = {line for line, _ in errors} - void
        self.setbacks = replace(before, unseen=before.unseen | void, verbatim=before.verbatim | verbatim)
        self.test = self._generalised()
        return self.setbacks != before


def find_candidates(
    build: Build, index: SuiteIndex, failing: Sequence[str], changed_files: Collection[str], changed: Collection[str]
) -> list[Candidate]:
    """The failing tests, and then the others that are likeliest to run the changed methods, given by name."""
    classes: dict[str, TestClass] = {}
    found: list[Candidate] = []
    for selector in failing:
        if file := index.file_of(selector):
            owner = classes.get(file) or TestClass(build.subject, index, file)
            # The copies of two classes with one name could not be told apart.
            if any(known.name == owner.name and known is not owner for known in classes.values()):
                continue
            if (name := selector.partition("::")[2]) in owner.tests and len(found) < _MOST_FAILING:
                classes[file] = owner
                found.append(Candidate(owner, name, failing=True))
            elif not name:
                classes[file] = owner
    for file in _related_files(build, index, {PurePosixPath(name).stem for name in changed_files}):
        if len(classes) >= _MOST_CLASSES:
            break
        is_new = all(PurePosixPath(file).stem != known.name for known in classes.values())
        if is_new and not (owner := TestClass(build.subject, index, file)).is_abstract:
            classes[file] = owner
    known = set[str]().union(*(words_in(one.test.java) for one in found))

    def likeness(pair: tuple[TestClass, str]) -> tuple[bool, float]:
        declaring, method = pair[0].tests[pair[1]]
        words = words_in(declaring.syntax.text_of(method))
        return not words.isdisjoint(changed), len(words & known) / len(words | known)

    others = [(owner, name) for owner in classes.values() for name in owner.tests]
    others = [(owner, name) for owner, name in others if f"{owner.qualified}::{name}" not in failing]
    return found + [
        Candidate(*pair, failing=False) for pair in sorted(others, key=likeness, reverse=True)[:_MOST_PASSING]
    ]


def _related_files(build: Build, index: SuiteIndex, names: Collection[str]) -> Iterator[str]:
    """Those named after a changed class, then those that mention one."""
    tests = index.test_files() if names else []
    named = [file for file in tests if any(name in PurePosixPath(file).stem for name in names)]
    yield from sorted(named, key=lambda file: len(PurePosixPath(file).stem))
    yield from (file for file in tests if not words_in(build.subject.read(file)).isdisjoint(names))


def helpers_for(candidates: Sequence[Candidate]) -> dict[TestClass, list[Copy]]:
    owners = dict.fromkeys(one.owner for one in candidates)
    return {owner: copies(owner, [one.test for one in candidates if one.owner is owner]) for owner in owners}


def compiling(
    candidates: Sequence[Candidate], build: Build, toolchain: Toolchain, index: SuiteIndex
) -> list[Candidate]:
    """Those whose copies compile, each with as little of its generalisation undone as that takes."""
    left = list(candidates)
    if not left:
        return left
    tests = Suite(build, toolchain, index, {one.owner.file for one in left}).compiled
    support = {"Outputs.java": files("poracle_py.harness").joinpath("Outputs.java").read_text("utf-8")}
    for _ in range(_MOST_ROUNDS):
        helpers = {f"{copy.name}.java": (owner, copy) for owner, made in helpers_for(left).items() for copy in made}
        sources = support | {file: copy.source for file, (_, copy) in helpers.items()}
        out = Path(tempfile.mkdtemp(dir=toolchain.scratch))
        errors = toolchain.compile(sources, (tests.folder, *build.classpath), tests.level, out).errors
        if not errors:
            return left
        for file, (owner, copy) in helpers.items():
            left = _mended(left, owner, copy, [error for error in errors if error.file == file])
    return []


def _mended(left: list[Candidate], owner: TestClass, copy: Copy, errors: Sequence[CompilerError]) -> list[Candidate]:
    if any(all(error.line not in lines for lines in copy.lines.values()) for error in errors):
        # Something that the tests need does not survive copying. The failing ones may not need it.
        only_failing = all(one.failing for one in left if one.owner is owner)
        return [one for one in left if one.owner is not owner or (one.failing and not only_failing)]

    def survives(one: Candidate) -> bool:
        lines = copy.lines.get(one.name, range(0)) if one.owner is owner else range(0)
        own = [(error.line - lines.start, error.message) for error in errors if error.line in lines]
        return not own or one.retreat(own)

    return list(filter(survives, left))
