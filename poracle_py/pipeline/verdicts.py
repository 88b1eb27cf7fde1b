"""Says in words what the search found out about one variant."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from poracle_py.fuzzing.corpus import encode_input
from poracle_py.fuzzing.messages import Finding, Ground, HarnessTally, Progress, WitnessKind
from poracle_py.fuzzing.supervisor import Results
from poracle_py.jvm import guard
from poracle_py.jvm.variants import Mark, Variant
from poracle_py.reports.model import HarnessResult, SourceLine, Verdict, Witness
from poracle_py.reports.wording import count

_TOO_MANY_UNCONFIRMED = 3
_REASONS = {
    WitnessKind.DIFFERENT: "It changes an output that {harness} preserves",
    WitnessKind.MISSING: "It never gets to an output that {harness} preserves",
    WitnessKind.EXCEPTION: "It throws where {harness} preserves the original's output",
    WitnessKind.EXPECTATION: "It does not meet an expectation of {harness}",
    WitnessKind.ENDLESS: "It does not finish where {harness} preserves the original's output",
    WitnessKind.MEMORY: "It runs out of memory where {harness} preserves the original's output",
    WitnessKind.EXIT: "It exits the JVM where {harness} preserves the original's output",
}


_GROUNDS = {
    Ground.CRASH: "It crashes or hangs where the original does not",
    Ground.THROWS: "It throws where the original gives a result",
    Ground.BREAKS: "It fails an assertion that the original meets",
    Ground.ACCEPTS: "It accepts what the original refuses",
    Ground.CHANGES: "It changes a result where the original does not fail",
    Ground.INCOMPLETE: "It still crashes as the bug does near the failing input, far more often than another patch",
}


def witness_of(finding: Finding) -> Witness:
    return Witness(
        harness=finding.case[0],
        inputs=finding.inputs,
        original=finding.original,
        patched=finding.patched,
        kind=finding.kind,
        difference=finding.difference,
        line=finding.line,
        encoded=encode_input(finding.case[1]),
    )


def rejection_reason(finding: Finding) -> str:
    return _REASONS[finding.kind].format(harness=finding.case[0]) + "."


def merge_tallies(progress: Iterable[Progress]) -> dict[str, HarnessTally]:
    merged: dict[str, HarnessTally] = {}
    for part in progress:
        for name, tally in part.harnesses.items():
            total = merged.setdefault(name, HarnessTally())
            for counter in fields(tally):
                old, new = getattr(total, counter.name), getattr(tally, counter.name)
                setattr(total, counter.name, new or old if isinstance(new, str) else old + new)
    return merged


def harness_results(tallies: Mapping[str, HarnessTally]) -> list[HarnessResult]:
    return [
        HarnessResult(
            name=name,
            inputs=tally.inputs,
            obligations=tally.obligated,
            checked=tally.checked,
            discarded=tally.discarded,
            unfinished=tally.unfinished,
            repeats=not tally.unrepeatable,
            inputs_per_second=round(tally.inputs / tally.seconds, 1) if tally.seconds else 0.0,
        )
        for name, tally in tallies.items()
    ]


def harness_notes(tallies: Mapping[str, HarnessTally]) -> list[str]:
    notes = []
    for name, tally in tallies.items():
        if tally.blocked:
            what = guard.tried(tally.blocked)
            notes.append(f"{name} leaves out the inputs on which the guard stopped the original. {what}")
        if tally.is_erratic:
            notes.append(f"The original does not repeat its own results under {name}, so that harness is not counted.")
        elif tally.inputs > 100 and not tally.checked:
            notes.append(f"{name} checked nothing: {why_unchecked([tally])}.")
    return notes


def why_unchecked(tallies: Sequence[HarnessTally]) -> str:
    if blocked := next((tally.blocked for tally in tallies if tally.blocked), None):
        return f"the guard stopped the original. {guard.tried(blocked).removesuffix('.')}"
    inputs = sum(tally.inputs for tally in tallies)
    tried = count(inputs, "input")
    if sum(tally.discarded for tally in tallies) == inputs:
        return f"its condition never held, as assume discarded all {tried}; narrow the inputs instead"
    if sum(tally.unfinished for tally in tallies) > inputs / 2:
        return f"its condition never held, as the original did not finish on most of {tried}; make them smaller"
    ending = next((tally.last_ending for tally in tallies if tally.last_ending), None)
    thrown = f" (the original threw {ending})" if ending else ""
    return f"its condition never held on {tried}{thrown}; weaken it, or add an example on which it holds"


class Evidence:
    """Everything that the workers recorded about the variant that was fuzzed under one index."""

    def __init__(self, index: int, results: Results, harnesses: Mapping[str, HarnessTally]) -> None:
        self._parts = [part for part in results.progress if index in part.variants]
        self._tallies = [part.variants[index] for part in self._parts]
        self._harnesses, self._trouble = harnesses, results.troubles.get(index)
        self._suspected = results.suspicions.get(index)
        self.blocked = next((tally.blocked for tally in self._tallies if tally.blocked), "")
        self.decided = sum(tally.decided for tally in self._tallies)
        self.compared = sum(
            number
            for tally in self._tallies
            for name, number in tally.compared.items()
            if not harnesses[name].is_erratic
        )

    def verdict(self, variant: Variant) -> tuple[Verdict, str]:
        """For a variant against which there is no witness."""
        if self._suspected:
            ground, harness = _GROUNDS[self._suspected.ground], self._suspected.finding.case[0]
            return Verdict.SUSPECT, f"{ground}, under the drafted {harness}."
        if problem := self._trouble or self._problem(variant):
            return Verdict.INCONCLUSIVE, problem
        if excused := sum(tally.excused for tally in self._tallies):
            differs = f"It differs from the original on {excused:,} of {count(self.compared, 'input')}"
            if any(tally.unweighed for tally in self._tallies):
                advice = "no failing test says whether a fix should; name one with --test, or give --harness"
                return Verdict.INCONCLUSIVE, f"{differs}, and {advice}."
            return Verdict.SURVIVED, f"{differs}, but the drafted harness cannot tell that from the fix at work."
        unconfirmed = sum(tally.unconfirmed for tally in self._tallies)
        aside = f"; {count(unconfirmed, 'difference')} did not repeat on fresh classes" if unconfirmed else ""
        if unfinished := sum(tally.unfinished for tally in self._tallies):
            aside += f"; it ran out of fuel or exited on {count(unfinished, 'input')} without an obligation"
        return (
            Verdict.SURVIVED,
            f"Its changed code ran, and none of {count(self.compared, 'input')} is a witness{aside}.",
        )

    def _problem(self, variant: Variant) -> str | None:
        tallies = list(self._harnesses.values())
        if error := next((tally.error for tally in self._tallies if tally.error), None):
            return f"The harness fails on this patch alone, which is not evidence; make it handle that case: {error}"
        if not self._parts or not any(tally.inputs for tally in tallies):
            return "No input was tried on it; give a larger --budget."
        if not any(tally.checked for tally in tallies) and not self.compared:
            return f"The harness compared nothing: {why_unchecked(tallies)}."
        if not self.compared and any(tally.is_erratic for tally in tallies):
            return "Results did not repeat, even on the original; keep time, randomness and state out of the outputs."
        if sum(tally.unconfirmed for tally in self._tallies) >= _TOO_MANY_UNCONFIRMED:
            return "It differed from the original, but the results did not repeat; look for randomness or static state."
        if not variant.fingerprint:
            return "It compiles to the same code as the original, so there is no changed code to run."
        used = any(tally.used for tally in self._tallies) or not variant.spec.new_methods
        if not self.compared or not (any(map(self._ran, variant.marks)) if variant.marks else used):
            return "Its changed code never ran on an input that was compared; widen the inputs or add a harness for it."
        return None

    def _ran(self, mark: Mark) -> bool:
        sides: list[Mapping[str, Any]] = (
            [part.coverage for part in self._parts] if mark.removed else [tally.coverage for tally in self._tallies]
        )
        methods = (side[mark.method] for side in sides if mark.method in side)
        return any(set(mark.entries) & set(found["lines"]) if mark.entries else found["entered"] for found in methods)

    def details(self, variant: Variant) -> dict[str, Any]:
        """The further fields of the result of a variant that is left."""
        return {
            "changed_lines": len(self._changed_lines(variant)),
            "lines_not_run": self.lines_not_run(variant),
            "witness": witness_of(self._suspected.finding) if self._suspected else None,
        }

    def lines_not_run(self, variant: Variant) -> list[SourceLine]:
        return [source_line(*line) for line, ran in sorted(self._changed_lines(variant).items()) if not ran]

    def _changed_lines(self, variant: Variant) -> dict[tuple[str, int, str, bool], bool]:
        """The patch's new lines and, in methods where it only removes, the removed ones, with whether each ran."""
        adding = {mark.method for mark in variant.marks if not mark.removed}
        lines: dict[tuple[str, int, str, bool], bool] = {}
        for mark in variant.marks:
            if not (mark.removed and mark.method in adding):
                line = (mark.file, mark.line, mark.text, mark.removed)
                lines[line] = lines.get(line, False) or self._ran(mark)
        return lines


def source_line(file: str, number: int, text: str, removed: bool = False) -> SourceLine:
    return SourceLine(file=storable(file), line=number, text=storable(text.strip()), removed=removed)


def storable(text: str) -> str:
    """JSON cannot hold the stand-ins for bytes that were not valid in a file's encoding."""
    return text.encode("utf-8", "replace").decode()
