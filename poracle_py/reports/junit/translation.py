"""Turns a witness into test bodies. This runs in a worker."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from poracle_py.errors import HarnessError
from poracle_py.fuzzing.execution import Runner, divergence
from poracle_py.fuzzing.messages import Case, WitnessKind
from poracle_py.fuzzing.pulse import ORIGINAL, Pulse
from poracle_py.harness import conditions as real
from poracle_py.harness.definition import Harness, located
from poracle_py.harness.java import Java
from poracle_py.jvm.bridge import ProgramSpec, Version, VersionSpec, load_program
from poracle_py.reports.junit.callers import outermost
from poracle_py.reports.junit.code import Untranslatable
from poracle_py.reports.junit.conditions import Aim, Conditions, install
from poracle_py.reports.junit.exploring import EndOfPath, Lessons, Path, explore
from poracle_py.reports.junit.simplifying import simplify
from poracle_py.reports.junit.standins import Thrown
from poracle_py.reports.junit.statements import JUnit, Statements
from poracle_py.reports.junit.tracing import Detail, Tracer
from poracle_py.reports.junit.tree import Node, Result

RUNAWAYS = (WitnessKind.ENDLESS, WitnessKind.MEMORY, WitnessKind.EXIT)
_FUEL = 1_000_000_000
_FUEL_ABOVE_REAL_RUNS = 10
_LEAST_FUEL = 10_000_000
_READABLE_LINES = 150
_GAPS_ASKED_FOR = 3
_RECURSION = 20_000


@dataclass(frozen=True)
class Translation:
    bodies: list[list[str]]
    """The most readable first. The others leave less out."""
    names: dict[int, str]
    """What to call each variable."""
    classes: set[str]
    """Those that the harness asked for."""


@dataclass(frozen=True)
class Translator:
    program: ProgramSpec
    """What the patch is compared with."""
    base: ProgramSpec
    variant: VersionSpec
    case: Case
    kind: WitnessKind
    line: int
    junit: JUnit

    def __call__(self, harnesses: Sequence[Harness], pulse: Pulse) -> Translation | str:
        """Or else why there is none."""
        harness = next((one for one in harnesses if one.name == self.case[0]), None)
        if harness is None or not harness.inputs.holds(self.case[1]):
            raise HarnessError(f"The harness {self.case[0]} is gone, or no longer takes this witness's input.")
        sys.setrecursionlimit(_RECURSION)
        original = Version(load_program(self.program), None, ()).java
        patch = Version(load_program(self.base), self.variant, ()).java
        try:
            aim, fuel = self._aim(Runner(harness, pulse, self.kind is WitnessKind.EXPECTATION), original, patch)
            versions = [original] if self.kind in RUNAWAYS else [patch, original]
            root, lessons = _Follower(harness, pulse, self.case[1], aim, versions, fuel).tree(self.kind)
            bodies = [self._body(root, drops_getters) for drops_getters in (aim.visit is not None, False)]
        except Untranslatable as problem:
            return str(problem)
        return Translation(bodies[:1] if bodies[0] == bodies[1] else bodies, lessons.names, lessons.classes)

    def _aim(self, runner: Runner, original: Java, patch: Java) -> tuple[Aim, int]:
        """From plain runs, as in the search."""
        calls: list[str] = []
        watched = {real.assume.__code__, real.expect.__code__}

        def count(frame: Any, *_: Any) -> None:
            if frame.f_code in watched and not (frame.f_code is real.expect.__code__ and real.current().unmet):
                calls.append(frame.f_code.co_name)

        def run(who: int, java: Java, owed: Any) -> Any:
            calls.clear()
            sys.settrace(count)
            try:
                return runner.run(who, java, self.case[1], owed, _FUEL), calls.count("assume")
            finally:
                sys.settrace(None)

        base, assumptions = run(ORIGINAL, original, None)
        aim = Aim(base.obligations, None, assumptions=assumptions)
        if self.kind in RUNAWAYS:
            # The last, so that the test gets to wherever the patch runs away.
            aim.visit = next((visit for visit, owed in reversed([*aim.owed.items()]) if owed.line == self.line), None)
            found, fuel = aim.visit is not None, base.fuel
        else:
            outcome, assumptions = run(0, patch, base.obligations)
            broken = divergence(base.obligations, outcome)
            found, fuel = broken is not None, max(base.fuel, outcome.fuel)
            aim.assumptions = max(aim.assumptions, assumptions)
            if broken and broken.visit:
                aim.visit, aim.differing = broken.visit, [gap.position for gap in broken.gaps[:_GAPS_ASKED_FOR]]
            else:
                aim.expectations = calls.count("expect")
        if not found:
            raise Untranslatable("its input is no longer a witness")
        return aim, _LEAST_FUEL + _FUEL_ABOVE_REAL_RUNS * fuel

    def _body(self, root: Node, drops_getters: bool) -> list[str]:
        bodies = []
        for most_reversals in (sys.maxsize, 2, 1):
            bodies.append(Statements(self.junit, simplify(root, most_reversals, drops_getters)).lines)
            if len(bodies[-1]) <= _READABLE_LINES:
                break
        return min(bodies, key=len)


class _Follower:
    """Runs the harness on stand-ins."""

    def __init__(self, harness: Harness, pulse: Pulse, raw: Any, aim: Aim, versions: list[Java], fuel: int) -> None:
        self._harness, self._raw, self._aim, self._versions, self._fuel = harness, raw, aim, versions, fuel
        self._runner = Runner(replace(harness, function=self._run), pulse, False)
        self._conditions = Conditions(aim)
        self._problem: Untranslatable | None = None
        install(self._conditions)

    def tree(self, kind: WitnessKind) -> tuple[Node, Lessons]:
        for detail in Detail:
            self._detail, lessons = detail, Lessons()
            try:
                root, results = explore(len(self._versions), self._follow, lessons)
            except Untranslatable as problem:
                self._problem = self._problem or problem
                continue
            if results[0] is (Result.PASSES if kind in RUNAWAYS else Result.FAILS):
                return root, lessons
        raise self._problem or Untranslatable("the harness acts on something that cannot be traced")

    def _follow(self, version: int, path: Path) -> int:
        self._path = path
        return max(self._runner.run(version, self._versions[version], self._raw, None, self._fuel).fuel, 0)

    def _run(self, java: Java, *inputs: Any) -> None:
        tracer = Tracer(java, self._path, self._detail)
        self._conditions.begin(tracer)
        with suppress(EndOfPath):
            try:
                named = zip(self._harness.parameters, inputs, strict=True)
                outermost(self._harness.function, tracer.traced, *(tracer.adopt(*pair) for pair in named))
            except Thrown:
                self._conditions.finish(thrown=True)
            except Exception as error:
                if self._path.is_real:
                    raise Untranslatable(str(located(error, self._harness.function.__code__.co_filename))) from error
                self._path.end(Result.UNKNOWN)
            self._conditions.finish()
