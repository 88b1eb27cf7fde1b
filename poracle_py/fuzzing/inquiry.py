"""Collects what variants change under drafted harnesses, and at the end of a search names the suspects."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from poracle_py.fuzzing.bench import Bench, Contender, Station
from poracle_py.fuzzing.confirming import Judge
from poracle_py.fuzzing.messages import Ground, Suspected
from poracle_py.fuzzing.weighing import Change, Suspicions, Symptoms, exceptions_in, is_from_failing_test
from poracle_py.harness.inputs.base import Raw

_MOST_WEIGHED = 4


class Inquiry:
    def __init__(self, bench: Bench, judge: Judge) -> None:
        self._bench, self._judge = bench, judge
        self._suspicions: dict[Contender, Suspicions] = defaultdict(Suspicions)

    def note(self, contender: Contender, change: Change, raw: Raw, is_example: bool) -> None:
        self._suspicions[contender].note(change, raw, is_example)

    def suspects(self, stations: Sequence[Station]) -> Iterator[Suspected]:
        if not self._suspicions:
            return
        failing = [
            (one, one.runner.harness.examples[0]) for one in stations if is_from_failing_test(one.runner.harness)
        ]
        examples = [(station, raw, self._bench.observe_original(station, raw)) for station, raw in failing]
        symptoms, cleared = Symptoms(), []
        for station, _, base in examples:
            symptoms.note(station.runner.harness, base)
        for contender in self._bench.contenders.values():
            suspicions, suspected = self._suspicions[contender], None
            if suspicions.counts:
                runs = (self._bench.observe_variant(at, contender, raw, base, None, 1) for at, raw, base in examples)
                demanded = {exception for run in runs if not run.cut_short for exception in exceptions_in(run)}
                suspected = self._confirm(
                    stations, contender, suspicions.weighty(symptoms, demanded, contender.tally.compared)
                )
            if suspected:
                yield suspected
            else:
                cleared.append(contender)
                contender.tally.excused = suspicions.counts.total() - suspicions.unmet
                contender.tally.unweighed = not examples
        best = min((self._suspicions[one] for one in cleared), key=lambda one: one.unmet, default=Suspicions())
        for contender in cleared:
            incomplete = self._suspicions[contender].incomplete(best, contender.tally.compared)
            if suspected := self._confirm(stations, contender, incomplete):
                yield suspected

    def _confirm(
        self, stations: Sequence[Station], contender: Contender, changes: Sequence[tuple[Change, Ground]]
    ) -> Suspected | None:
        """The first of the changes for which there is a witness."""
        for change, ground in changes[:_MOST_WEIGHED]:
            station = next(station for station in stations if station.name == change.harness)
            for raw in self._suspicions[contender].inputs[change]:
                if finding := self._judge.witness_of_change(station, contender, raw, change):
                    return Suspected(contender.index, finding, ground)
        return None
