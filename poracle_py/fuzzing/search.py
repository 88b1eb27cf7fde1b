"""One worker's campaign: the original runs once for each input, and the variants that it concerns run after it."""

import json
import marshal
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NoReturn

from poracle_py.fuzzing.bench import Bench, Contender, Station
from poracle_py.fuzzing.confirming import Judge
from poracle_py.fuzzing.execution import Divergence, Ending, Outcome, Runner, divergence
from poracle_py.fuzzing.inquiry import Inquiry
from poracle_py.fuzzing.messages import Case, Job, Progress, Rejected
from poracle_py.fuzzing.mutator import Mutator
from poracle_py.fuzzing.pulse import Pulse
from poracle_py.fuzzing.weighing import change_of
from poracle_py.harness.definition import Drafted, Harness
from poracle_py.harness.inputs.base import Dice, Raw
from poracle_py.harness.outputs import plain
from poracle_py.jvm.bridge import bridge_class

_PROGRESS_SECONDS = 0.5
_FULL_ROUND_EVERY = 32
"""A value cached by a changed method outlives the run that reached it, so now and then every variant runs."""
_IDLE_PENALTY = 5
_LARGEST_CHARGE = 0.05
_SHARES: dict[Drafted | None, int] = {
    Drafted.UNEXPECTED_EXCEPTION: 8,
    Drafted.GENERAL_ASSERTION: 8,
    Drafted.COMPLEMENT: 2,
}
"""Among many drafts, a failing test's is sure to be near the changed code. A complement's differences say little."""
_EXHAUSTED_PENALTY = 20
_LONGEST_REST = 100
_MOST_UNCONFIRMED = 12
_MOST_UNREPEATABLE = 8
_INSPECT_REPEAT_EVERY = 8


class Lane:
    """A harness's place in the schedule."""

    def __init__(self, station: Station, mutator: Mutator) -> None:
        self.station, self.mutator = station, mutator
        self.charged = 0.0
        self.share = _SHARES.get(station.runner.harness.drafted, 1)


class Search:
    def __init__(
        self,
        job: Job,
        harnesses: Sequence[Harness],
        pulse: Pulse,
        inbox: deque[Rejected],
        send: Callable[[object], None],
        finish: Callable[[object], NoReturn],
        bench: Bench | None = None,
    ) -> None:
        """`bench` is that of an earlier search in this process, over these variants and perhaps more."""
        self._job, self._inbox, self._send, self._finish = job, inbox, send, finish
        self.bench = bench or Bench(job)
        self.bench.contenders = {index: one for index, one in self.bench.contenders.items() if index in job.variants}
        self.judge = Judge(self.bench)
        self._dice = Dice(job.seed)
        trace, self._comparisons = bridge_class("runtime.Trace"), bridge_class("runtime.Comparisons")
        self._publish, self._reached, self._end_input = trace.publish, trace.reached, self._comparisons.endInput
        self.features = memoryview(trace.FEATURES).cast("B")
        self._lanes: dict[str, Lane] = {}
        for number, harness in enumerate(harnesses):
            runner = Runner(harness, pulse, job.expectations)
            station = Station(number, runner, job.expectations and harness.mentions_expect())
            self._lanes[harness.name] = Lane(station, Mutator(harness.inputs, self._dice, self._operands))
        self._active = list(self._lanes.values())
        self._lane = self._active[0]
        witnesses, corpus = (list(filter(self.station_for, cases)) for cases in (job.cases, job.corpus))
        for case in witnesses:
            self.judge.know_as_simple(case)
        examples = [(harness.name, raw) for harness in harnesses for raw in harness.examples]
        self._queue: deque[Case] = deque(dict.fromkeys(witnesses + examples))
        """Inputs that run whatever the budget."""
        self._corpus = deque(corpus)
        self._concerned: dict[int, list[Contender]] = {}
        self._inputs = 0
        self._started = self._reported = time.monotonic()
        self.prepare()

    def prepare(self) -> None:
        self._inquiry = Inquiry(self.bench, self.judge)

    def station_for(self, case: Case) -> Station | None:
        """The case's harness, unless that has changed and no longer takes this input."""
        lane = self._lanes.get(case[0])
        return lane.station if lane and lane.station.runner.harness.inputs.holds(case[1]) else None

    def propose(self, picked: bytes) -> bytes:
        if len(picked) > 1:
            name, parent = marshal.loads(picked)
            self._lanes[name].mutator.offer(parent)
        if self._queue or self._corpus:
            return marshal.dumps((self._queue or self._corpus).popleft(), 2)
        if not self._lane.mutator.is_steering or self._lane not in self._active:
            self._lane = min(self._active, key=attrgetter("charged"))
        return marshal.dumps((self._lane.station.name, self._lane.mutator.next()), 2)

    def execute(self, data: bytes) -> None:
        if len(data) > 1:
            name, raw = marshal.loads(data)
            self._try(self._lanes[name], raw)
            self._inputs += 1
            if self._inputs == 1:
                self._started = time.monotonic()
            if self._inputs & (self._inputs - 1) == 0 and self._job.feedback:
                self._learn_constants()
        while self._inbox:
            self._settle(self._inbox.popleft())
        now = time.monotonic()
        if self._is_over(now):
            self._finish(self._last_word())
        if now - self._reported > _PROGRESS_SECONDS * (1 + len(self.bench.contenders) / 200):
            self._send(self.progress())
            self._reported = time.monotonic()

    def _last_word(self) -> Progress:
        for suspected in self._inquiry.suspects([lane.station for lane in self._lanes.values()]):
            self._send(suspected)
        corpus = [(name, raw) for name, lane in self._lanes.items() for raw in lane.mutator.corpus]
        entered = () if self._job.inspect is None else tuple(self.bench.original.instrumenter.enteredMethods())
        return replace(self.progress(), corpus=tuple(corpus), entered=entered)

    def _refund(self, since: float) -> None:
        """The budget is for fuzzing. Loading a variant and confirming its witness happen once, and come on top."""
        self._started += time.monotonic() - since

    def _is_over(self, now: float) -> bool:
        job = self._job
        if not self._active or (not self.bench.contenders and job.inspect is None):
            return True
        enough = job.runs is not None and self._inputs >= job.runs
        late = (job.runs is None or job.seconds is not None) and now - self._started >= (job.seconds or 0)
        return (enough or late) and self._inputs > 0 and not self._queue

    def _try(self, lane: Lane, raw: Raw) -> None:
        station, tally, started = lane.station, lane.station.tally, time.monotonic()
        base = self.bench.run_original(station, raw)
        obligations = base.obligations
        checked = bool(obligations or base.checks) and base.ending is not Ending.DISCARDED
        salt = 2 * station.number + bool(obligations)
        reach = self._publish(salt, checked)
        station.count(base, checked)
        suspects: list[tuple[Contender, Divergence]] = []
        concerned = self._variants_for(station, base, reach)
        harness = station.runner.harness
        for contender in concerned:
            if contender.resting and not obligations:
                contender.resting -= 1
            elif found := divergence(obligations, outcome := self._run_variant(station, contender, raw, base, salt)):
                if harness.drafted:
                    self._inquiry.note(
                        contender, change_of(harness, base, outcome, found), raw, raw in harness.examples
                    )
                else:
                    suspects.append((contender, found))
        self._end(lane, raw, started, idle=not concerned and bool(self.bench.contenders))
        if suspects:
            self._examine(station, raw, base, suspects)
        elif self._job.inspect is not None and tally.inputs % _INSPECT_REPEAT_EVERY == 1 and checked:
            self.judge.repeats(station, raw, base, 1)
        if tally.unrepeatable >= _MOST_UNREPEATABLE and tally.is_erratic and lane in self._active:
            self._active.remove(lane)

    def _end(self, lane: Lane, raw: Raw, started: float, idle: bool) -> None:
        """Pass on what an input taught, and charge its harness for it."""
        closer = self._end_input()
        if not self._job.feedback:
            self.features[:] = bytes(len(self.features))
        elif closer is not None:
            rows = map(int, closer)
            for site, focused, met in zip(rows, rows, rows, strict=True):
                lane.mutator.came_closer(site, bool(focused), bool(met), raw)
        seconds = time.monotonic() - started
        lane.station.tally.seconds += seconds
        # Time would make a run with a fixed number of inputs unrepeatable.
        cost = (min(seconds, _LARGEST_CHARGE) if self._job.runs is None else 1) / lane.share
        lane.charged += cost * _IDLE_PENALTY if idle else cost
        # Nobody chose a draft for its speed, so it pays in full for a slow input.
        if lane.station.runner.harness.drafted and self._job.runs is None and lane.station.tally.inputs > 1:
            lane.charged += max(seconds - _LARGEST_CHARGE, 0) / lane.share
        # A harness with few inputs, or none, soon has nothing new to try.
        lane.charged += cost * _EXHAUSTED_PENALTY * lane.mutator.repeats

    def _run_variant(self, station: Station, contender: Contender, raw: Raw, base: Outcome, salt: int) -> Outcome:
        tally, loading = contender.tally, 0.0 if contender.loaded else time.monotonic()
        outcome = self.bench.run_variant(station, contender, raw, base)
        if loading:
            contender.loaded = True
            self._refund(loading)
        compared = bool(base.obligations or outcome.checks) and outcome.ending is not Ending.DISCARDED
        if outcome.ending is Ending.ERROR:
            # An error in merged classes may be another variant's doing, so it counts only on the variant's own.
            if not contender.slot:
                tally.error = tally.error or outcome.cause
            compared, contender.slot = False, 0
        elif outcome.fuel < 0 and not base.obligations and not base.cut_short:
            # This is no witness, and each such run costs as much as hundreds that finish.
            tally.unfinished += 1
            contender.resting = min(tally.unfinished, _LONGEST_REST)
        self._publish(salt, compared)
        if compared:
            tally.compared[station.name] = tally.compared.get(station.name, 0) + 1
        return outcome

    def _variants_for(self, station: Station, base: Outcome, reach: int) -> list[Contender]:
        if not station.may_judge(base):
            return []
        if base.unmet or station.tally.inputs % _FULL_ROUND_EVERY == 0:
            return list(self.bench.contenders.values())
        return self._concerned_by(reach)

    def _concerned_by(self, reach: int) -> list[Contender]:
        if not self._job.shortcuts or self._job.reference:
            return list(self.bench.contenders.values())
        if reach not in self._concerned:
            self._concerned[reach] = self.bench.concerned_by(self._reached(reach))
        return self._concerned[reach]

    def _examine(self, station: Station, raw: Raw, base: Outcome, suspects: list[tuple[Contender, Divergence]]) -> None:
        findings: list[Raw] = []
        for contender, found in suspects:
            if contender.tally.unconfirmed >= _MOST_UNCONFIRMED:
                continue
            unrepeatable, started = station.tally.unrepeatable, time.monotonic()
            reused = (self.judge.try_known(station, contender, simple) for simple in findings)
            finding = next(filter(None, reused), None) or self.judge.witness(station, contender, raw, base, found)
            if finding is not None:
                if finding.case[1] not in findings:
                    findings.append(finding.case[1])
                self._send(Rejected(contender.index, finding))
                self._settle(Rejected(contender.index, finding))
                self._refund(started)
            elif station.tally.unrepeatable > unrepeatable:
                break

    def _settle(self, rejected: Rejected) -> None:
        """Drop the variant, and try its witness on all the others next."""
        if contender := self.bench.contenders.pop(rejected.variant, None):
            contender.tally.decided = self._inputs + 1
            self._concerned.clear()
        if self.judge.know_as_simple(rejected.finding.case):
            self._queue.appendleft(rejected.finding.case)

    def _operands(self, site: int) -> tuple[Any, Any] | None:
        pair = self._comparisons.operands(site)
        if pair is None:
            return None
        left, right = plain(pair)
        return left, right

    def _learn_constants(self) -> None:
        """Give the mutator the constants of the code that has run, those of changed methods several times over."""
        focused, others = json.loads(self.bench.original.instrumenter.constants())
        for contender in list(self.bench.contenders.values())[:50]:
            focused += json.loads(contender.version.instrumenter.constants())[0]
        focused = list(dict.fromkeys(focused))
        constants = focused * (1 + len(others) // max(len(focused), 1)) + others
        self._dice.texts = [found for found in constants if isinstance(found, str) and 0 < len(found) <= 40]
        self._dice.numbers = [found for found in constants if not isinstance(found, str) and abs(found) < 1e300]

    def progress(self) -> Progress:
        for contender in self.bench.contenders.values():
            contender.tally.decided = self._inputs
        self.bench.update_coverage()
        tallies = {name: lane.station.tally for name, lane in self._lanes.items()}
        return Progress(time.monotonic() - self._started, tallies, self.bench.tallies, self.bench.original.coverage())
