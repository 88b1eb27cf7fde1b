"""`exercise try`: what a student's harness makes of the patches. Nothing here reads the key."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from poracle_py.classroom import running
from poracle_py.classroom.exercise import HARNESS, Handout
from poracle_py.classroom.picks import Pick, assignments, read_pick
from poracle_py.errors import HarnessError
from poracle_py.fuzzing.messages import HarnessTally, WitnessKind
from poracle_py.fuzzing.supervisor import Results
from poracle_py.jvm.variants import Variant
from poracle_py.pipeline import options, verdicts
from poracle_py.pipeline.options import PathLike
from poracle_py.reports.model import HarnessResult, Model, PatchResult, Verdict, Witness
from poracle_py.reports.wording import count, show_inputs
from poracle_py.subjects import find_jdk

_SMALL_DIFFERENCE = 1e-4
_RARELY = 0.02


class Trial(Model):
    schema_version: Literal[1] = 1
    title: str
    patches: list[PatchResult]
    harnesses: list[HarnessResult]
    pick: str | None
    hints: list[str]

    @property
    def compared(self) -> bool:
        return any(harness.checked for harness in self.harnesses)

    @property
    def left(self) -> list[str]:
        return [patch.id for patch in self.patches if patch.verdict.is_left]


def try_exercise(
    exercise: PathLike = ".",
    *,
    harness: PathLike | None = None,
    java_home: PathLike | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Trial:
    """Run a harness, by default the one in the students' folder, as grading will."""
    started, handout = time.monotonic(), Handout.open(exercise)
    file = options.path(harness) or handout.folder / HARNESS
    if not file.is_file():
        raise HarnessError(f"The harness {file} is not a file.")
    with running.workspace_for(handout.subject(), file, find_jdk(options.path(java_home))) as workspace:
        progress("Compiling")
        variants = running.compile_diffs(workspace, handout.diffs())
        progress("Fuzzing")
        specs = {index: variant.spec for index, variant in enumerate(variants)}
        results = running.search(workspace, specs, running.RUNS, running.SECONDS)
    tallies, seconds = verdicts.merge_tallies(results.progress), round(time.monotonic() - started, 3)
    patches = [_result(index, variant, results, tallies, seconds) for index, variant in enumerate(variants)]
    pick = read_pick(assignments(file.read_text("utf-8-sig", "replace")), handout.sheet.patches)
    return Trial(
        title=handout.sheet.title,
        patches=patches,
        harnesses=verdicts.harness_results(tallies),
        pick=pick.patch,
        hints=list(map(verdicts.storable, _hints(patches, tallies, pick))),
    )


def _result(
    index: int, variant: Variant, results: Results, tallies: Mapping[str, HarnessTally], seconds: float
) -> PatchResult:
    evidence, finding = verdicts.Evidence(index, results, tallies), results.findings.get(index)
    verdict, reason = (Verdict.REJECTED, verdicts.rejection_reason(finding)) if finding else evidence.verdict(variant)
    return PatchResult(
        id=variant.id,
        verdict=verdict,
        reason=verdicts.storable(reason),
        inputs_compared=max(evidence.compared, int(finding is not None)),
        seconds=seconds,
        witness=verdicts.witness_of(finding) if finding else None,
        lines_not_run=[] if finding else evidence.lines_not_run(variant),
    )


def _hints(patches: Sequence[PatchResult], tallies: Mapping[str, HarnessTally], pick: Pick) -> Iterator[str]:
    left = [patch for patch in patches if patch.verdict.is_left]
    if not left:
        yield from _too_strict([patch.witness for patch in patches if patch.witness])
        return
    if not any(tally.checked for tally in tallies.values()) and len(left) == len(patches):
        yield f"Your harness compared nothing: {verdicts.why_unchecked(list(tallies.values()))}."
        yield "The condition of preserve_if is judged on the original. Make it true where the original is right."
        return
    yield from verdicts.harness_notes(tallies)
    inputs = sum(tally.inputs for tally in tallies.values())
    if len(left) > 1:
        for name, tally in tallies.items():
            if 0 < tally.checked < _RARELY * tally.inputs:
                yield f"{name} checked only {tally.checked:,} of its inputs; choose them so that its condition holds."
        yield (
            f"{len(left)} patches are left, and only one is correct. Look for an input on which they differ, and widen"
            " your inputs to include it. Where the original is wrong too, only expect() can tell them apart."
        )
        if inputs < running.RUNS:
            yield f"Only {count(inputs, 'input')} ran in the {running.SECONDS:.0f} s allowed; try smaller ones."
    else:
        yield f"{left[0].id} is the correct patch if, and only if, every witness above shows a real fault."
    if pick.patch is None:
        yield f"{pick.problem} Set PICK in your harness before you hand it in."
    elif pick.patch not in (patch.id for patch in left):
        yield f"You picked {pick.patch}, which your own harness rejects."


def _too_strict(witnesses: Sequence[Witness]) -> Iterator[str]:
    yield "No patch is left, yet one is correct. So your harness asks for something that a correct fix need not do."
    (_, encoded), most = Counter((witness.harness, witness.encoded) for witness in witnesses).most_common(1)[0]
    usual = next(witness for witness in witnesses if witness.encoded == encoded)
    where = f"Line {usual.line} rejects {count(most, 'patch')} on {show_inputs(usual.inputs)}."
    if usual.kind is WitnessKind.EXPECTATION:
        yield f"{where} Does the documentation really promise that, for this input?"
    else:
        yield f"{where} If the original is wrong there, a fix has to change it: make the condition false for it."
    if any(witness.difference and witness.difference < _SMALL_DIFFERENCE for witness in witnesses):
        yield "Some differences are tiny, and may be rounding. preserve_if takes rel_tol and abs_tol."
