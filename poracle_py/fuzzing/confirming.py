"""Turns a difference that the search saw into a witness, or finds that it is not one."""

from collections.abc import Callable

from poracle_py.fuzzing.bench import Bench, Contender, Station
from poracle_py.fuzzing.execution import Divergence, Ending, Outcome, agree, divergence
from poracle_py.fuzzing.messages import Case, Finding, WitnessKind
from poracle_py.fuzzing.noise import is_noise
from poracle_py.fuzzing.shrinking import shrink
from poracle_py.fuzzing.weighing import Change, change_of
from poracle_py.harness.inputs.base import Raw
from poracle_py.harness.java import Java

type Wanted = Callable[[Outcome, Outcome, Divergence], bool]
"""Whether the original's and a variant's outcomes still show what a witness is being shrunk for."""

_FAR_LARGER = 100
_SHRINK_TRIES = 300
_SHRINK_FUEL = 30_000_000
_REPEAT_FUEL = 3_000_000
_ORIGINAL_REPEATS = 16
_PATCH_REPEATS = 2
_WARY_PATCH_REPEATS = 40
_JURY = 9
_CLEAR_DIFFERENCE = 1e-3
"""Shrinking keeps a relative difference at least this large, or a tenth of what it was."""


class Judge:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._jury: list[Java] = []
        self._steady: dict[Case, Outcome | None] = {}
        self._simple: set[Case] = set()

    def witness(
        self,
        station: Station,
        contender: Contender,
        raw: Raw,
        base: Outcome,
        found: Divergence,
        wanted: Wanted = lambda *_: True,
    ) -> Finding | None:
        """Shrink the input, unless it is a witness against another variant already, and confirm the result."""
        simple = raw
        if (station.name, raw) not in self._simple:
            if not self.repeats(station, raw, base) or self._is_noise(station, contender, raw, base):
                return None
            simple = self._shrink(station, contender, raw, base, found, wanted)
        patience = contender.patience
        finding = self.confirm(station, contender, simple)
        # A variant that is merely slow shrinks to where it finishes, and its first input would only mislead.
        if finding is None and simple is not raw and contender.patience == patience:
            finding = self.confirm(station, contender, raw)
        return finding

    def witness_of_change(self, station: Station, contender: Contender, raw: Raw, change: Change) -> Finding | None:
        """As `witness`, for a drafted harness. The input is shrunk only as far as it shows the same kind of change."""

        def is_the_change(base: Outcome, outcome: Outcome, found: Divergence) -> bool:
            return change_of(station.runner.harness, base, outcome, found) == change

        base = self._bench.run_original(station, raw)
        found = divergence(base.obligations, self._bench.run_variant(station, contender, raw, base))
        return self.witness(station, contender, raw, base, found, is_the_change) if found else None

    def know_as_simple(self, case: Case) -> bool:
        """Remember that an input needs no shrinking. False if that was known."""
        known = case in self._simple
        self._simple.add(case)
        return not known

    def try_known(self, station: Station, contender: Contender, raw: Raw) -> Finding | None:
        """The witness, if another variant's input is one against this variant too."""
        base = self.steady_original(station, raw)
        if base is None or not divergence(base.obligations, self._bench.run_variant(station, contender, raw, base)):
            return None
        return self.confirm(station, contender, raw)

    def confirm(self, station: Station, contender: Contender, raw: Raw) -> Finding | None:
        """The witness, if the difference repeats on freshly loaded classes while the original agrees with itself."""
        base = self.steady_original(station, raw)
        if base is None:
            return None
        java = contender.version.fresh()

        def run() -> Outcome:
            return self._bench.run_variant(station, contender, raw, base, java, _FAR_LARGER)

        outcome = station.runner.run_watchfully(run)
        found = divergence(base.obligations, outcome)
        if found is None:
            if outcome.ending is Ending.ERROR:
                contender.tally.error = contender.tally.error or outcome.cause
            if outcome.fuel > contender.allowance(base):
                contender.patience *= 1 + 2 * outcome.fuel // contender.allowance(base)
            elif contender.slot:
                # The state that it shares with other variants may be to blame.
                contender.slot, contender.version.java = 0, java
            elif not base.cut_short:
                contender.tally.unconfirmed += 1
                contender.version.java = java
            return None
        repeats = _WARY_PATCH_REPEATS if station.tally.unrepeatable else _PATCH_REPEATS
        if not outcome.cut_short and not all(divergence(base.obligations, run()) for _ in range(repeats)):
            contender.tally.unconfirmed += 1
            return None
        if self._explained_by_rounding(station, raw, base, outcome, found):
            return None
        return station.runner.describe(raw, base, outcome, found)

    def steady_original(self, station: Station, raw: Raw) -> Outcome | None:
        """What a freshly loaded original does, provided that every other copy of it does the same."""
        case = (station.name, raw)
        if case not in self._steady:
            original = self._bench.original
            fresh = original.fresh()
            finishes = not self._bench.run_original(station, raw).cut_short
            base = self._bench.run_original(station, raw, fresh, cold=finishes)
            # An enum's identity hash is fixed for one loader, so only other loaders show that it matters.
            while len(self._jury) < _JURY and original.instrumenter.usedHashOrder():
                self._jury.append(original.fresh())
            steady = self.repeats(station, raw, base) and self._all_agree(station, raw, base, self._jury)
            self._steady[case] = base if steady and base.ending is not Ending.DISCARDED else None
            if not steady:
                original.java = fresh
        return self._steady[case]

    def repeats(self, station: Station, raw: Raw, base: Outcome, most: int = _ORIGINAL_REPEATS) -> bool:
        affordable = _REPEAT_FUEL // max(base.fuel, 1) if base.fuel >= 0 else 0
        count = most if station.tally.unrepeatable else min(most, 2 + affordable)
        return self._all_agree(station, raw, base, [self._bench.original.java] * count)

    def _all_agree(self, station: Station, raw: Raw, base: Outcome, copies: list[Java]) -> bool:
        agreed = all(agree(base, self._bench.run_original(station, raw, java, not base.cut_short)) for java in copies)
        station.tally.unrepeatable += not agreed
        return agreed

    def _is_noise(self, station: Station, contender: Contender, raw: Raw, base: Outcome) -> bool:
        outcome = self._bench.run_variant(station, contender, raw, base)
        found = divergence(base.obligations, outcome)
        return found is not None and self._explained_by_rounding(station, raw, base, outcome, found)

    def _explained_by_rounding(
        self, station: Station, raw: Raw, base: Outcome, outcome: Outcome, found: Divergence
    ) -> bool:
        space = station.runner.harness.inputs
        return is_noise(space, raw, base, outcome, found, lambda nudged: self._bench.run_original(station, nudged))

    def _shrink(
        self, station: Station, contender: Contender, raw: Raw, base: Outcome, first: Divergence, wanted: Wanted
    ) -> Raw:
        least = min(_CLEAR_DIFFERENCE, _relative_size(first) / 10)

        def still_fails(candidate: Raw) -> bool:
            base = self._bench.run_original(station, candidate)
            if not station.may_judge(base):
                return False
            outcome = self._bench.run_variant(station, contender, candidate, base)
            found = divergence(base.obligations, outcome)
            if found is None or found.kind is not first.kind:
                return False
            return _relative_size(found) >= least and wanted(base, outcome, found)

        cost = contender.allowance(base) // 10 if first.kind is WitnessKind.ENDLESS else max(base.fuel, 1)
        tries = (
            10 if base.fuel < 0 or first.kind is WitnessKind.MEMORY else min(_SHRINK_TRIES, 10 + _SHRINK_FUEL // cost)
        )
        return shrink(station.runner.harness.inputs, raw, still_fails, tries)


def _relative_size(found: Divergence) -> float:
    sizes = (
        (gap.size or 0) / max(abs(gap.original), abs(gap.patched), 1) if gap.is_rounding_prone else 1.0
        for gap in found.gaps
    )
    return max(sizes, default=1.0)
