"""Groups variants by what they do, outside the conditions too, and looks for inputs that split a group."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from poracle_py.fuzzing.bench import Contender, Station
from poracle_py.fuzzing.execution import Ending, Outcome, divergence
from poracle_py.fuzzing.messages import Case, Conduct, Grouping, Progress, Split
from poracle_py.fuzzing.pulse import ORIGINAL
from poracle_py.fuzzing.search import Lane, Search
from poracle_py.fuzzing.shrinking import shrink
from poracle_py.harness.conditions import Obligation
from poracle_py.harness.inputs.base import Raw
from poracle_py.harness.outputs import Plain, gaps, portable

MOST_PAIRED = 30
"""Beyond this many groups, each further one is contrasted with the largest alone."""
_REL_TOL = 1e-6
"""Wider than a witness's, since nothing here tells rounding from a real difference."""
_ABS_TOL = 1e-9
_SAMPLE = 200
"""A variant that has a group to itself runs on this many inputs, for its share of changed ones."""
_SHRINK_TRIES = 120
_SHRINK_FUEL = 5_000_000
_SLOW_FACTOR = 10
_REPEATS = 3
_MOST_UNSTEADY = 5

type _Part = tuple[Outcome, list[Contender]]
"""The members of a group that do the same on one input."""


class Survey(Search):
    def prepare(self) -> None:
        self._groups = [list(self.bench.contenders.values())]
        self._conduct = {index: Conduct() for index in self.bench.contenders}
        self._splitters: dict[Case, None] = {}
        self._examples = {
            (name, raw) for name, lane in self._lanes.items() for raw in lane.station.runner.harness.examples
        }
        self._unsteady = dict.fromkeys(self._lanes, 0)

    def _is_over(self, now: float) -> bool:
        nothing_to_split = all(len(group) == 1 for group in self._groups) and not self._queue
        return super()._is_over(now) or (nothing_to_split and self._inputs >= _SAMPLE)

    def _try(self, lane: Lane, raw: Raw) -> None:
        station, started = lane.station, time.monotonic()
        failing = (station.name, raw) in self._examples and self._original_fails(station, raw)
        base = self.bench.observe_original(station, raw)
        reach = self._publish(2 * station.number, False)
        if base.ending not in (Ending.DISCARDED, Ending.ERROR) and (failing or not base.cut_short):
            concerned = set(self._concerned_by(reach))
            groups: list[list[Contender]] = []
            self._doubtful: list[_Part] = []
            for group in self._groups:
                sampled = len(group) > 1 or failing or self._inputs < _SAMPLE
                groups += self._divide(lane, group, raw, base, concerned, failing) if sampled else [group]
            if self._doubtful and not station.runner.harness.drafted:
                self._seek_witnesses(station, raw)
            standing = ([one for one in group if one.index in self.bench.contenders] for group in groups)
            self._groups = list(filter(None, standing))
        self._end(lane, raw, started, idle=False)
        if self._unsteady[station.name] >= _MOST_UNSTEADY and lane in self._active:
            self._active.remove(lane)

    def _seek_witnesses(self, station: Station, raw: Raw) -> None:
        """An input that the search missed may be a witness, and no patch is left standing against one."""
        base, suspects = self.bench.run_original(station, raw), []
        for seen, members in self._doubtful if station.may_judge(base) else ():
            for contender in members if base.obligations or seen.unmet else ():
                if found := divergence(base.obligations, self.bench.run_variant(station, contender, raw, base)):
                    suspects.append((contender, found))
        self._examine(station, raw, base, suspects)

    def _divide(
        self, lane: Lane, group: list[Contender], raw: Raw, base: Outcome, concerned: set[Contender], failing: bool
    ) -> list[list[Contender]]:
        station = lane.station
        parts: list[_Part] = []
        for contender in group:
            outcome = base
            if contender in concerned:
                loading = 0.0 if contender.loaded else time.monotonic()
                outcome = self._on_variant(station, contender, raw, base)
                self._publish(2 * station.number, False)
                if loading:
                    contender.loaded = True
                    self._refund(loading)
            _part_for(parts, outcome).append(contender)
        if len(parts) > 1:
            if not all(_alike(base, self.bench.observe_original(station, raw)) for _ in range(_REPEATS)):
                self._unsteady[station.name] += 1
                return [group]
            parts = self._confirmed(station, raw, base, parts)
        for outcome, members in parts:
            changed = not _alike(base, outcome)
            if changed or outcome.unmet:
                self._doubtful.append((outcome, members))
            for contender in members:
                self._conduct[contender.index].count(changed, failing)
        if len(parts) > 1:
            lane.mutator.offer(raw)
            simple = self._shrunk(station, raw, base, parts[0][1][0], parts[1][1][0])
            self._splitters |= dict.fromkeys([(station.name, simple), (station.name, raw)])
        return [members for _, members in parts]

    def _confirmed(self, station: Station, raw: Raw, base: Outcome, parts: Sequence[_Part]) -> list[_Part]:
        """The parts by what each does on classes of its own, and with more fuel. A slow one then joins the others."""
        confirmed: list[_Part] = []
        for _, members in parts:
            _part_for(confirmed, self._on_variant(station, members[0], raw, base, alone=True)).extend(members)
        return confirmed

    def _shrunk(self, station: Station, raw: Raw, base: Outcome, one: Contender, other: Contender) -> Raw:
        def still_splits(candidate: Raw) -> bool:
            base = self.bench.observe_original(station, candidate)
            if base.ending in (Ending.DISCARDED, Ending.ERROR) or base.cut_short:
                return False
            return not _alike(*(self._on_variant(station, side, candidate, base) for side in (one, other)))

        tries = min(_SHRINK_TRIES, _SHRINK_FUEL // max(base.fuel, 1)) if base.fuel >= 0 else 0
        return shrink(station.runner.harness.inputs, raw, still_splits, tries)

    def _original_fails(self, station: Station, raw: Raw) -> bool:
        plain_run = station.runner.run(ORIGINAL, self.bench.original.java, raw, None, station.allowance)
        if plain_run.unmet or plain_run.ending is not Ending.RETURNED:
            return self._job.reference is None
        return (
            len(plain_run.outputs) < len(self.bench.observe_original(station, raw).outputs)
            and self._job.reference is None
        )

    def _on_variant(
        self, station: Station, contender: Contender, raw: Raw, base: Outcome, alone: bool = False
    ) -> Outcome:
        java, factor = (contender.version.java, _SLOW_FACTOR) if alone else (None, 1)
        return self.bench.observe_variant(station, contender, raw, base, java, factor)

    def progress(self) -> Progress:
        return Progress(time.monotonic() - self._started, {}, {}, {})

    def _last_word(self) -> Progress:
        groups = sorted(self._groups, key=lambda group: (-len(group), group[0].index))
        members = tuple(tuple(contender.index for contender in group) for group in groups)
        splits = tuple(self._splits([group[0] for group in groups]))
        grouping = Grouping(members, splits, self._conduct, tuple(self._splitters))
        return replace(self.progress(), corpus=(), grouping=grouping)

    def _splits(self, leaders: Sequence[Contender]) -> Iterator[Split]:
        """For each pair, the shortest input that tells the two apart."""
        pairs = set(combinations(range(min(len(leaders), MOST_PAIRED)), 2))
        pairs |= {(0, other) for other in range(MOST_PAIRED, len(leaders))}
        for name, raw in sorted(self._splitters, key=lambda case: len(repr(case[1]))):
            if not pairs:
                return
            station = self._lanes[name].station
            base = self.bench.observe_original(station, raw)
            wanted = sorted({side for pair in pairs for side in pair})
            seen = {side: self._on_variant(station, leaders[side], raw, base) for side in wanted}
            for one, other in sorted(pair for pair in pairs if not _alike(seen[pair[0]], seen[pair[1]])):
                pairs.remove((one, other))
                sides = (leaders[one].index, leaders[other].index)
                yield Split(sides, name, station.runner.harness.show(raw), _contrast(seen[one], seen[other]))


def _part_for(parts: list[_Part], outcome: Outcome) -> list[Contender]:
    for seen, members in parts:
        if _alike(seen, outcome):
            return members
    parts.append((outcome, []))
    return parts[-1][1]


def _same_output(one: Obligation | None, other: Obligation | None) -> bool:
    if one is None or other is None:
        return False
    tolerances = max(one.rel_tol or 0, _REL_TOL), max(one.abs_tol, _ABS_TOL)
    return next(gaps(one.outputs, other.outputs, *tolerances), None) is None


def _alike(one: Outcome, other: Outcome) -> bool:
    if one is other or (one.cut_short and other.cut_short):
        return True
    if one.ending is not other.ending or (one.cause != other.cause and one.ending is not Ending.ERROR):
        return False
    if len(one.outputs) != len(other.outputs) or bool(one.unmet) != bool(other.unmet):
        return False
    return all(_same_output(output, other.outputs.get(visit)) for visit, output in one.outputs.items())


def _contrast(one: Outcome, other: Outcome) -> tuple[list[Plain], list[Plain]]:
    """What each side gives at the first place where they differ."""
    visits = () if one.cut_short or other.cut_short else (*one.outputs, *other.outputs)
    visit = next((at for at in visits if not _same_output(one.outputs.get(at), other.outputs.get(at))), None)

    def shown(side: Outcome) -> Plain:
        if visit in side.outputs:
            return side.outputs[visit].outputs
        if visit is None and side.ending is Ending.RETURNED:
            fine = "(meets the expectations)" if one.unmet or other.unmet else "(finishes)"
            return [side.unmet[0] if side.unmet else fine]
        return ["(makes the harness fail)" if side.ending is Ending.ERROR else side.describe_ending()]

    return portable(shown(one)), portable(shown(other))
