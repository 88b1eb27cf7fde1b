"""Drafts the harnesses for a workspace: makes many, tries each on the original, and keeps those that work."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from poracle_py.cache import digest, write_atomically
from poracle_py.drafting import rendering
from poracle_py.drafting.candidates import Candidate, compiling, find_candidates, helpers_for
from poracle_py.drafting.generalising import snake_case
from poracle_py.drafting.rendering import Draft
from poracle_py.drafting.signatures import callable_of
from poracle_py.drafting.translating import translate
from poracle_py.errors import HarnessError, PoracleError
from poracle_py.fuzzing.messages import Job, Purpose, Trial
from poracle_py.fuzzing.supervisor import Supervisor
from poracle_py.fuzzing.weighing import is_crash
from poracle_py.harness.definition import Drafted
from poracle_py.jvm.suite import SuiteIndex
from poracle_py.jvm.variants import Variant
from poracle_py.pipeline.workspace import Workspace

_MOST_PASSING = 10
_MOST_SIGNATURES = 6
_COSTLY_FUEL = 300_000
_TRIAL_SECONDS = 20.0
_CONDITION_RUNS = 200
_NOTHING = "no test is known to run the changed code, and no changed method takes only numbers, text or arrays."


class NothingToDraft(PoracleError):
    pass


@dataclass(frozen=True)
class Drafting:
    source: str
    harnesses: Sequence[Draft]
    methods: frozenset[str]
    """The changed or suspected methods that their examples run."""
    notes: Sequence[str]


class Drafter:
    def __init__(
        self,
        workspace: Workspace,
        failing: Sequence[str],
        variants: Mapping[int, Variant],
        suspected: Sequence[str] = (),
    ) -> None:
        """Without variants, the `suspected` methods stand for the changed code."""
        self._workspace, self._failing, self._variants = workspace, failing, variants
        self._suspected = () if variants else tuple(sorted(suspected))
        self._changed = Counter(method for variant in variants.values() for method in variant.spec.old_methods)
        self._crashes: dict[Candidate, str] = {}
        self._names: dict[Candidate | str, str] = {}

    def draft(self, most_passing: int = _MOST_PASSING, readable: bool = False) -> Drafting:
        """With `readable`, failing tests are translated into Python where that works."""
        build, index = self._workspace.build, SuiteIndex(self._workspace.subject)
        files = {file for variant in self._variants.values() for file in variant.files}
        names = {method.partition(".")[2].partition("(")[0] for method in self._changed}
        found = find_candidates(build, index, self._failing, files, names)
        candidates = compiling(found, build, self._workspace.toolchain, index)
        signatures = self._signatures()
        trials = self._try(dict.fromkeys(candidates, Drafted.PASSING_TEST), signatures)
        working = {one: trial for one in candidates if (trial := trials.get(self._name(one))) and not trial.error}
        chosen = {one: _pattern(one, trial) for one, trial in working.items() if self._is_failing(one, trial)}
        notes = [
            f"{one.owner.qualified}::{one.name} could not be generalised: {_why(trials.get(self._name(one)))}."
            for one in found
            if one.failing and one not in chosen
        ]
        passing = {one: trial for one, trial in working.items() if one not in chosen and _is_useful(trial)}
        chosen |= dict.fromkeys(self._choose(passing, most_passing), Drafted.PASSING_TEST)
        extra = [one for one in signatures if (trial := trials.get(one.name)) and not trial.error]
        if not chosen and not extra:
            why = notes[0] if notes else _NOTHING
            raise NothingToDraft(f"No harness can be drafted: {why}")
        ran = [trials[name].methods for name in (*map(self._name, chosen), *(one.name for one in extra))]
        if readable:
            chosen |= dict.fromkeys(self._never_met(chosen), Drafted.COMPLEMENT)
        else:
            # It would be a second thing to review, and an author writes a better `expect`.
            thrown = {one: _thrown(working[one]) for one in chosen}
            self._crashes = {one: exception for one, exception in thrown.items() if is_crash(exception)}
        translated = self._translations(chosen) if readable else {}
        chosen = {one: drafted for one, drafted in chosen.items() if one not in translated}
        source, drafts = self._render(chosen, extra, list(translated.values()))
        return Drafting(source, drafts, frozenset().union(*ran), notes)

    def _is_failing(self, candidate: Candidate, trial: Trial) -> bool:
        return candidate.failing or (candidate.owner.qualified in self._failing and not _passes(trial))

    def _name(self, key: Candidate | str) -> str:
        if key not in self._names:
            stem = snake_case(key if isinstance(key, str) else key.name).removeprefix("test").strip("_")
            stem = f"{'any' if isinstance(key, str) else 'near'}_{stem or 'test'}"
            names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
            self._names[key] = next(name for name in names if name not in self._names.values())
        return self._names[key]

    def _signatures(self) -> list[Draft]:
        build, drafts = self._workspace.build, list[Draft]()
        for method, _ in self._changed.most_common():
            file = build.main.origins[method.partition(".")[0]]
            if len(drafts) < _MOST_SIGNATURES and (found := callable_of(method, build.subject.read(file))):
                name = self._name(f"{'new' if found.name == '<init>' else found.name}{' ' * len(drafts)}")
                drafts.append(rendering.from_signature(name, found))
        return drafts

    def _render(
        self, tests: Mapping[Candidate, Drafted], after: Sequence[Draft], before: Sequence[Draft] = ()
    ) -> tuple[str, list[Draft]]:
        helpers = helpers_for(list(tests))
        inside = (
            rendering.in_helper(self._name(one), one.test, helpers[one.owner][0], how, self._crashes.get(one, ""))
            for one, how in tests.items()
        )
        drafts = [*before, *inside, *after]
        subject = self._workspace.subject.bug or "this project"
        return rendering.render(subject, drafts, (copy for made in helpers.values() for copy in made)), drafts

    def _try(
        self, tests: Mapping[Candidate, Drafted], others: Sequence[Draft], runs: int | None = None
    ) -> dict[str, Trial]:
        if not tests and not others:
            return {}
        source = self._render(tests, others)[0]
        file = self._workspace.toolchain.scratch / f"draft_{digest(source)[:8]}.py"
        write_atomically(file, source.encode())
        specs = {index: variant.spec for index, variant in self._variants.items()}
        with self._workspace.under(file) as workspace:
            assert workspace.pool is not None
            try:
                job = Job(
                    workspace.program, specs, 1, _TRIAL_SECONDS, runs, inspect=self._suspected, purpose=Purpose.TRIAL
                )
            except HarnessError as error:
                raise NothingToDraft(f"No harness can be drafted: {error}") from None
            return {trial.harness: trial for trial in Supervisor(workspace.pool, 1).run(job).trials}

    def _choose(self, trials: Mapping[Candidate, Trial], most: int) -> list[Candidate]:
        """Greedily, the tests that reach what those chosen so far reach least. One with inputs is worth more."""
        targets = {one: trial.variants if self._variants else trial.methods for one, trial in trials.items()}
        reached: Counter[object] = Counter()
        rarity = Counter(target for found in targets.values() for target in found)

        def worth(one: Candidate) -> float:
            weight = sum(
                1 / (1 + reached[target]) / (1 if self._variants else rarity[target]) for target in targets[one]
            )
            return weight * (1 if one.test.inputs else 0.2) / (1 + trials[one].fuel / _COSTLY_FUEL)

        chosen: list[Candidate] = []
        while len(chosen) < most and (rest := [one for one in targets if targets[one] and one not in chosen]):
            chosen.append(max(rest, key=worth))
            reached.update(targets[chosen[-1]])
        return chosen

    def _never_met(self, chosen: Mapping[Candidate, Drafted]) -> list[Candidate]:
        """Tests whose assertions the original fails on every input, so that they are of no use as a condition."""
        general = {one: how for one, how in chosen.items() if how is Drafted.GENERAL_ASSERTION}
        trials = self._try(general, [], _CONDITION_RUNS)
        return [one for one in general if (trial := trials.get(self._name(one))) and not trial.obligated]

    def _translations(self, chosen: Mapping[Candidate, Drafted]) -> dict[Candidate, Draft]:
        classes = {name.replace("/", ".") for name in self._workspace.build.main.origins}
        drafts = {
            one: draft
            for one, how in chosen.items()
            if how is not Drafted.PASSING_TEST
            and (draft := translate(self._name(one), f"{one.owner.qualified}::{one.name}", one.test, how, classes))
        }
        trials = self._try({}, list(drafts.values()), _CONDITION_RUNS)
        tried = {one: trials.get(draft.name) for one, draft in drafts.items()}
        return {one: drafts[one] for one, trial in tried.items() if trial and not trial.error and trial.obligated}


def _first_failure(trial: Trial) -> Sequence[Any]:
    """The value and the outcome. The first check only sums up the others."""
    return next((pair for pair in trial.outputs[1:] if pair[1] in ("fails", "throws")), (None, ""))


def _passes(trial: Trial) -> bool:
    return trial.fuel >= 0 and not _first_failure(trial)[1]


def _thrown(trial: Trial) -> str:
    """The exception with which the test fails, if that is how it does."""
    actual, outcome = _first_failure(trial)
    return str(actual["exception"]) if outcome == "throws" else ""


def _is_useful(trial: Trial) -> bool:
    return trial.repeats and _passes(trial) and trial.fuel <= 10 * _COSTLY_FUEL


def _pattern(candidate: Candidate, trial: Trial) -> Drafted:
    """By the way in which the test fails."""
    actual, outcome = _first_failure(trial)
    if trial.fuel < 0 or outcome == "throws":
        return Drafted.UNEXPECTED_EXCEPTION
    general = outcome and actual != "no exception" and candidate.test.assertions and candidate.test.is_general
    return Drafted.GENERAL_ASSERTION if general else Drafted.COMPLEMENT


def _why(trial: Trial | None) -> str:
    return trial.error.rstrip(".") if trial else "its copy does not compile, or does not end"
