"""Settles on the patches as they are handed out, and proves the key on those very files."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from poracle_py.classroom import running
from poracle_py.classroom.authoring.camouflage import choose
from poracle_py.classroom.authoring.guises import Guise, busy_lines, guises
from poracle_py.classroom.authoring.screening import BugTests, Distractor, compiled
from poracle_py.errors import PoracleError
from poracle_py.fuzzing.messages import Finding
from poracle_py.fuzzing.supervisor import Results
from poracle_py.jvm.variants import Variant
from poracle_py.patches import Patch
from poracle_py.pipeline import verdicts
from poracle_py.pipeline.workspace import Workspace
from poracle_py.reports.model import Verdict
from poracle_py.reports.wording import show_inputs

_GUISES_OF_CORRECT, _GUISES_OF_WRONG = 30, 5
_ATTEMPTS = 8


@dataclass(frozen=True)
class Entry:
    guise: Guise
    origin: str
    finding: Finding | None
    """None for the correct patch."""


def line_up(
    workspace: Workspace,
    tests: BugTests,
    fix: Patch,
    distractors: Sequence[Distractor],
    count: int,
    verbatim: bool,
    dice: random.Random,
) -> list[Entry]:
    """In the order in which they are numbered."""
    subject, busy = workspace.subject, busy_lines([fix, *(found.patch for found in distractors)])
    correct = guises(fix, subject, busy, 0 if verbatim else _GUISES_OF_CORRECT, dice)
    wrong = [
        (found, guises(found.patch, subject, busy, 0 if verbatim else _GUISES_OF_WRONG, dice)) for found in distractors
    ]
    # The first place is what a guesser tries first. Leaving it out tells them little.
    place, slot = dice.randrange(count > 3, count), dice.randrange(count)
    for _ in range(_ATTEMPTS):
        if len(wrong := [(found, own) for found, own in wrong if own]) < count - 1 or not correct:
            break
        traits = [(found.finding.case, found.origin.rpartition(": ")[2]) for found, _ in wrong]
        required = sum(found.required for found, _ in wrong)
        chosen = choose(correct, [own for _, own in wrong], traits, required, count, place, dice)
        chosen.insert(slot, chosen.pop(0))
        variants = [compiled(workspace, guise.patch) for _, guise in chosen]
        usable = {index: variant for index, variant in enumerate(variants) if variant and tests.passes(variant)}
        if len(usable) < count:
            for owner, guise in (entry for index, entry in enumerate(chosen) if index not in usable):
                (correct if owner < 0 else wrong[owner][1]).remove(guise)
            continue
        specs = {index: variant.spec for index, variant in usable.items()}
        results = running.search(workspace, specs, running.RUNS, running.SECONDS)
        require_survival(fix.id, usable[slot], slot, results)
        if len(results.findings) == count - 1:
            origins = (fix.id if owner < 0 else wrong[owner][0].origin for owner, _ in chosen)
            return [
                Entry(chosen[index][1], origin, results.findings.get(index)) for index, origin in enumerate(origins)
            ]
        for owner, _ in (entry for index, entry in enumerate(chosen) if index not in (slot, *results.findings)):
            wrong[owner][1].clear()
    raise PoracleError(
        f"The harness does not reliably reject {count - 1} of the wrong patches that were found."
        " Try a smaller --count, another --seed, or a stronger --harness."
    )


def require_survival(name: str, variant: Variant, index: int, results: Results) -> None:
    if finding := results.findings.get(index):
        raise PoracleError(
            f"The correct patch ({name}) and the harness disagree, so one of them is wrong."
            f" {verdicts.rejection_reason(finding)} The input is {show_inputs(finding.inputs)}."
        )
    verdict, reason = verdicts.Evidence(index, results, verdicts.merge_tallies(results.progress)).verdict(variant)
    if verdict is not Verdict.SURVIVED:
        raise PoracleError(f"The harness says nothing about the correct patch ({name}). {reason}")
