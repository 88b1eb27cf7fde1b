"""Runs a harness once on one version, and says whether a patch's run departs from the original's."""

import os
import sys
from collections.abc import Callable
from enum import Enum, auto
from importlib import import_module
from types import FrameType
from typing import Any, NamedTuple

from poracle_py.errors import HarnessError
from poracle_py.fuzzing.messages import Finding, WitnessKind
from poracle_py.fuzzing.pulse import IDLE, Pulse
from poracle_py.harness.conditions import EndOfRun, Obligation, Recording, Visit, is_evidence, record_into
from poracle_py.harness.definition import Harness, is_harness_code, located
from poracle_py.harness.inputs.base import Raw
from poracle_py.harness.java import Java
from poracle_py.harness.outputs import Gap, Plain, gaps, portable
from poracle_py.jvm.bridge import bridge_class

_BRIDGE_ERRORS = (TypeError, AttributeError, NameError, UnicodeError, HarnessError)


class Ending(Enum):
    RETURNED = auto()
    GAVE_UP = auto()
    THREW = auto()
    DISCARDED = auto()
    OUT_OF_FUEL = auto()
    OUT_OF_MEMORY = auto()
    EXITED = auto()
    ERROR = auto()


_CUT_SHORT = {
    Ending.OUT_OF_FUEL: (WitnessKind.ENDLESS, "does not finish, or allocates without bound"),
    Ending.OUT_OF_MEMORY: (WitnessKind.MEMORY, "runs out of memory"),
    Ending.EXITED: (WitnessKind.EXIT, "calls System.exit"),
}


class Outcome(NamedTuple):
    ending: Ending
    outputs: dict[Visit, Obligation]
    checks: int
    unmet: tuple[str, int] | None
    fuel: int
    cause: str
    """The class of the exception that ended the run, or the harness's error."""
    blocked: str = ""
    """What the guard stopped. The run is then discarded, since the code would have done something else without it."""

    @property
    def obligations(self) -> dict[Visit, Obligation]:
        return self.outputs if self.ending is Ending.RETURNED else {}

    @property
    def cut_short(self) -> bool:
        return self.ending in _CUT_SHORT

    def describe_ending(self) -> Plain:
        if self.cut_short:
            return f"({_CUT_SHORT[self.ending][1]})"
        return {"exception": self.cause} if self.cause else "(never gets to this output)"


class Divergence(NamedTuple):
    kind: WitnessKind
    visit: Visit | None = None
    gaps: tuple[Gap, ...] = ()


class Runner:
    """Runs one harness."""

    def __init__(self, harness: Harness, pulse: Pulse, expectations: bool) -> None:
        self.harness, self._pulse, self._expectations = harness, pulse, expectations
        self._convert = harness.inputs.converter()
        self._thrown = import_module("jpype").JException
        self._out_of_memory = import_module("jpype").JClass("java.lang.OutOfMemoryError")
        run = bridge_class("runtime.Run")
        self._begin, self._end, self._exited, self._blocked = run.begin, run.end, run.EXITED, run.BLOCKED
        self._heap_is_held = run.heapIsHeld
        self._announced: Raw = None
        self._confirming = False

    def run(
        self, who: int, java: Java, raw: Raw, owed: dict[Visit, Obligation] | None, allowance: int, slot: int = 0
    ) -> Outcome:
        """Run a variant against the original's obligations, or, with `owed` None, the original."""
        if owed is not None and raw is not self._announced:
            self._pulse.announce((self.harness.name, raw))
        self._announced = None if owed is None else raw
        recording, ending, cause = Recording(owed), Ending.RETURNED, ""
        record_into(recording)
        self._pulse.beat(who)
        if self._confirming:
            self._require_heap()
        self._begin(java.loader, slot, allowance)
        try:
            self.harness.function(java, *self._convert(raw))
        except EndOfRun as end:
            ending = Ending.GAVE_UP
            if isinstance(end.__context__, self._thrown):
                ending, cause = self._classify(end.__context__, ending)
        except self._thrown as thrown:
            ending, cause = self._classify(thrown, Ending.THREW)
        except (Exception, SystemExit) as error:
            ending, cause = Ending.ERROR, self._locate(error)
        fuel = self._end()
        if ending is Ending.OUT_OF_MEMORY and not self._confirming:
            self._require_heap()
        self._pulse.beat(IDLE)
        if fuel == self._blocked:
            return Outcome(Ending.DISCARDED, {}, 0, None, 0, "", java.loader.takeAttempts()[0])
        if recording.discarded:
            ending = Ending.DISCARDED
        elif fuel < 0:
            ending = Ending.EXITED if fuel == self._exited else Ending.OUT_OF_FUEL
        elif recording.error is not None:
            return Outcome(Ending.ERROR, {}, 0, None, fuel, self._locate(recording.error))
        elif recording.gave_up and ending is Ending.RETURNED:
            ending = Ending.GAVE_UP
        if not self._expectations:
            return Outcome(ending, recording.outputs, 0, None, fuel, cause)
        return Outcome(ending, recording.outputs, recording.checks, recording.unmet, fuel, cause)

    def run_watchfully(self, run: Callable[[], Outcome]) -> Outcome:
        """As `run`, but a bridge or linkage error counts even if the harness's own handler hid it."""
        hidden: list[str] = []

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            if event == "exception" and not hidden:
                error = argument[1]
                linkage = any(base.__name__ == "java.lang.LinkageError" for base in type(error).__mro__)
                if linkage or (isinstance(error, _BRIDGE_ERRORS) and not isinstance(error, self._thrown)):
                    hidden.append(self._locate(error.with_traceback(argument[2])))
            return trace if is_harness_code(frame) else None

        sys.settrace(trace)
        self._confirming = True
        try:
            outcome = run()
        finally:
            sys.settrace(None)
            self._confirming = False
        return (
            Outcome(Ending.ERROR, {}, 0, None, 0, hidden[0])
            if hidden and not (outcome.cause or outcome.blocked)
            else outcome
        )

    def _require_heap(self) -> None:
        """What one version hoards cannot be taken from it. The supervisor then tries the one in flight alone."""
        if self._heap_is_held():
            os.write(2, b"OutOfMemoryError: static fields hold most of the heap\n")
            os._exit(1)

    def _classify(self, thrown: Any, ending: Ending) -> tuple[Ending, str]:
        if isinstance(thrown, self._out_of_memory):
            return Ending.OUT_OF_MEMORY, ""
        return (ending, thrown.getClass().getName()) if is_evidence(thrown) else (Ending.ERROR, self._locate(thrown))

    def _locate(self, error: BaseException) -> str:
        return str(located(error, self.harness.function.__code__.co_filename))

    def describe(self, raw: Raw, base: Outcome, outcome: Outcome, found: Divergence) -> Finding:
        case, inputs = (self.harness.name, raw), self.harness.show(raw)
        if found.visit is None:
            assert outcome.unmet is not None
            met = (
                "(meets the expectation)" if base.checks and base.ending is Ending.RETURNED else base.describe_ending()
            )
            original = "(does not meet the expectation either)" if base.unmet else met
            return Finding(
                case, inputs, found.kind, portable([original]), portable([outcome.unmet[0]]), outcome.unmet[1]
            )
        owed = base.outputs[found.visit]
        patched = outcome.outputs[found.visit].outputs if found.gaps else [outcome.describe_ending()]
        sizes = [gap.size for gap in found.gaps if gap.size is not None]
        return Finding(
            case, inputs, found.kind, portable(owed.outputs), portable(patched), owed.line, max(sizes, default=None)
        )


def divergence(owed: dict[Visit, Obligation], outcome: Outcome) -> Divergence | None:
    """The first obligation or expectation that a patch's run does not meet."""
    if outcome.ending is Ending.DISCARDED:
        return None
    for visit, obligation in owed.items():
        # Whatever caught the stop, the real System.exit would not have returned.
        given = None if outcome.ending is Ending.EXITED else outcome.outputs.get(visit)
        if given is not None and given.outputs == obligation.outputs:
            continue
        found = tuple(gaps(obligation.outputs, given.outputs, obligation.rel_tol, obligation.abs_tol)) if given else ()
        if given and not found:
            continue
        # Code that swallowed the stop may have produced this output, so only the stop itself is evidence.
        if outcome.cut_short:
            return Divergence(_CUT_SHORT[outcome.ending][0], visit)
        if found:
            return Divergence(WitnessKind.DIFFERENT, visit, found)
        if outcome.ending is Ending.ERROR:
            break
        return Divergence(WitnessKind.EXCEPTION if outcome.cause else WitnessKind.MISSING, visit)
    return Divergence(WitnessKind.EXPECTATION) if outcome.unmet and not outcome.cut_short else None


def agree(first: Outcome, second: Outcome) -> bool:
    """Whether two runs of the original say the same."""
    same_shape = first.obligations.keys() == second.obligations.keys() and bool(first.unmet) == bool(second.unmet)
    return same_shape and divergence(first.obligations, second._replace(unmet=None)) is None
