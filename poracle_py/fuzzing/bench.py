"""The versions that one worker holds, and the allowances that they run under."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from poracle_py.errors import HarnessError
from poracle_py.fuzzing.execution import Ending, Outcome, Runner
from poracle_py.fuzzing.messages import HarnessTally, Job, VariantTally
from poracle_py.fuzzing.pulse import ORIGINAL
from poracle_py.harness.conditions import Obligation, Visit
from poracle_py.harness.inputs.base import Raw
from poracle_py.harness.java import Java
from poracle_py.jvm.bridge import Version, VersionSpec, load_program
from poracle_py.jvm.merging import Merged

_FIRST_ALLOWANCE = 10_000_000
_LEAST_ALLOWANCE = 100_000
_LARGEST_ALLOWANCE = 640_000_000
_ABOVE_TYPICAL = 30
_PATCH_FLOOR = 1_000_000
_PATCH_FACTOR = 10


class _Everything(dict[Visit, Obligation]):
    """As the obligations of a run, this has every output recorded, whatever its condition."""

    def __contains__(self, visit: object) -> bool:
        return True


_EVERYTHING = _Everything()


@dataclass(eq=False)
class Contender:
    """A variant that has not been rejected."""

    index: int
    spec: VersionSpec
    version: Version
    tally: VariantTally = field(default_factory=VariantTally)
    slot: int = 0
    """Its place in the merged classes, or 0 if it runs in its own."""
    loaded: bool = False
    resting: int = 0
    """How many more inputs without an obligation it skips, because it did not finish one."""
    patience: int = 1
    """Grows each time that the variant turns out to be slow and not endless."""

    def allowance(self, base: Outcome) -> int:
        return self.patience * (_PATCH_FLOOR + _PATCH_FACTOR * max(base.fuel, 0))


@dataclass(eq=False)
class Station:
    """One harness and what is known about it."""

    number: int
    runner: Runner
    expects: bool
    tally: HarnessTally = field(default_factory=HarnessTally)
    allowance: int = _FIRST_ALLOWANCE
    """The fuel for one run of the original."""
    _useful_fuel: int = 0
    _wasted_fuel: int = 0

    @property
    def name(self) -> str:
        return self.runner.harness.name

    def may_judge(self, base: Outcome) -> bool:
        """Whether a patch could break anything on the input that gave the original this outcome."""
        return base.ending is not Ending.DISCARDED and bool(base.obligations or self.expects)

    def count(self, base: Outcome, checked: bool) -> None:
        tally = self.tally
        tally.inputs += 1
        tally.checked += checked
        self.expects = self.expects or base.checks > 0
        if base.cut_short:
            tally.unfinished += 1
            self._adjust_allowance()
            return
        self._useful_fuel += base.fuel
        if base.obligations:
            tally.obligated += 1
        elif base.ending is Ending.DISCARDED:
            tally.discarded += 1
        else:
            tally.last_ending = base.cause or tally.last_ending

    def _adjust_allowance(self) -> None:
        """More if the original hardly ever finishes; less if the few runs that do not are taking most of the time."""
        tally = self.tally
        self._wasted_fuel += self.allowance
        if tally.unfinished > 0.9 * tally.inputs:
            self.allowance = min(4 * self.allowance, _LARGEST_ALLOWANCE)
        elif self._wasted_fuel > self._useful_fuel / 2:
            typical = self._useful_fuel // (tally.inputs - tally.unfinished)
            self.allowance = min(self.allowance, max(self.allowance // 4, _LEAST_ALLOWANCE + _ABOVE_TYPICAL * typical))


class Bench:
    def __init__(self, job: Job) -> None:
        self._program = load_program(job.program)
        self.contenders = {
            index: Contender(index, spec, Version(self._program, spec, spec.new_methods))
            for index, spec in job.variants.items()
        }
        self._merged = Merged(self._program, job.variants) if job.merged else None
        for index, slot in self._merged.slots.items() if self._merged else ():
            self.contenders[index].slot = slot
        self.tallies = {index: contender.tally for index, contender in self.contenders.items()}
        changed = {method for spec in job.variants.values() for method in spec.old_methods}
        self.places = sorted({place for spec in job.variants.values() for place in spec.departures or ()})
        self._trusted = job.reference is not None
        self.original = Version(self._original_program(job), None, sorted(changed.union(job.inspect or ())))
        for index, (method, position) in enumerate(() if self._trusted else self.places):
            self.original.instrumenter.watch(method, position, index)

    def _original_program(self, job: Job) -> Any:
        if job.reference is None:
            return self._program
        return load_program(replace(job.program, folders=(job.reference.overlay, *job.program.folders)))

    def update_coverage(self) -> None:
        merged = self._merged.coverages() if self._merged else {}
        for index, contender in self.contenders.items():
            own = {} if contender.slot else contender.version.coverage()
            contender.tally.coverage = merged.get(index, {}) | own
            contender.tally.used = not contender.slot and contender.version.was_used()

    def concerned_by(self, reached: Iterable[int]) -> list[Contender]:
        """The variants that may not do what the original did, in a run that got to these of the `places`."""
        places = {self.places[index] for index in reached}
        departing = ((contender, contender.spec.departures) for contender in self.contenders.values())
        return [contender for contender, own in departing if own is None or not own.isdisjoint(places)]

    def run_original(self, station: Station, raw: Raw, java: Java | None = None, cold: bool = False) -> Outcome:
        """With `cold`, there is fuel for filling the caches that a copy which has been used has filled already."""
        allowance = station.allowance + _LARGEST_ALLOWANCE * cold
        outcome = station.runner.run(ORIGINAL, java or self.original.java, raw, None, allowance)
        if outcome.blocked:
            station.tally.blocked = outcome.blocked
        if outcome.ending is Ending.ERROR:
            # Nobody chose a draft's inputs, so one that it cannot handle is not worth the whole run.
            if station.runner.harness.drafted and raw not in station.runner.harness.examples:
                return outcome._replace(ending=Ending.DISCARDED)
            raise HarnessError(f"{outcome.cause} (on the input {station.runner.harness.show(raw)})")
        # An expectation that the real fix does not meet is the harness's mistake, and proves nothing.
        return outcome._replace(ending=Ending.DISCARDED) if self._trusted and outcome.unmet else outcome

    def run_variant(
        self, station: Station, contender: Contender, raw: Raw, base: Outcome, java: Java | None = None, factor: int = 1
    ) -> Outcome:
        allowance = factor * contender.allowance(base)
        run = station.runner.run
        if self._merged and contender.slot and java is None:
            outcome = run(contender.index, self._merged.version.java, raw, base.obligations, allowance, contender.slot)
            if not outcome.blocked:
                return outcome
            # In merged classes an attempt may be another variant's doing, and a thread would outlast its slot.
            contender.slot = 0
        outcome = run(contender.index, java or contender.version.java, raw, base.obligations, allowance)
        if outcome.blocked:
            contender.tally.blocked = contender.tally.blocked or outcome.blocked
        return outcome

    def observe_original(self, station: Station, raw: Raw) -> Outcome:
        """A run in which every output is recorded, whatever its condition."""
        return station.runner.run(ORIGINAL, self.original.java, raw, _EVERYTHING, station.allowance)

    def observe_variant(
        self, station: Station, contender: Contender, raw: Raw, base: Outcome, java: Java | None, factor: int
    ) -> Outcome:
        owed = base._replace(ending=Ending.RETURNED, outputs=_EVERYTHING)
        return self.run_variant(station, contender, raw, owed, java, factor)
