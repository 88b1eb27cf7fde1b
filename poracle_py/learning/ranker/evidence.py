"""What the trees do not know of a patch that is left: its run, the failing tests, and sizes that their data lacks."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from math import log, log1p

from poracle_py.learning.ranker.changes import Change
from poracle_py.learning.ranker.features import Row
from poracle_py.learning.ranker.spelling import is_number
from poracle_py.learning.ranker.traits import tested_constants
from poracle_py.reports.model import PatchResult, Report, Verdict

_EVERYDAY_NUMBERS = frozenset({"0", "1", "2", "0.0", "1.0", "2.0", "0L", "1L"})
_USUAL_STEPS = 20


class Evidence(Enum):
    """Each has its wording, and the weight in log-odds from which training starts."""

    SURVIVED = ("survived fuzzing", 1.5)
    SURVIVED_DRAFT = ("survived a drafted harness", 0.5)
    SUSPECT = ("a drafted harness found a difference", -1.0)
    LIKE_ORIGINAL = ("does what the original does on the failing examples", -1.5)
    UNCHANGED = ("changed no output that was seen", -0.5)
    CHANGED_SHARE = ("changes the output on a share of the inputs", 0.0)
    CHANGES_MORE = ("changes more outputs than another patch that is left", -0.5)
    AGREEMENT = ("other patches behave exactly as it does", 0.0)
    NOT_RUN = ("some of its changed lines never ran", -0.5)
    TEST_CONSTANT = ("tests for a constant of the failing test", -0.5)
    EMPTY = ("changes no Java code", -4.0)
    OVERSIZED = ("is far larger than another patch that is left", -1.0)

    def __init__(self, wording: str, prior: float) -> None:
        self.wording, self.prior = wording, prior


def was_drafted(report: Report) -> bool:
    """Surviving such a harness says less."""
    return report.harness_source is not None or any(patch.verdict is Verdict.SUSPECT for patch in report.patches)


def evidence_of(
    patches: Sequence[PatchResult],
    changes: Sequence[Change],
    drafted: bool,
    test_constants: Callable[[], Collection[str]] = tuple,
) -> list[Row]:
    """For the patches of one bug that are left. `test_constants` is called only if some patch tests for a constant."""
    groups: dict[int | None, set[str]] = defaultdict(set)
    for patch, change in zip(patches, changes, strict=True):
        groups[patch.group].add(change.key)
    shares = [one.changed / one.inputs if (one := patch.behaviour) and one.inputs else None for patch in patches]
    least = min(filter(None, shares), default=0.0)
    tested = [_telling_constants(change) for change in changes]
    in_tests = set(map(_by_value, test_constants())) if any(tested) else set()
    usual = max(_USUAL_STEPS, min((len(change.steps) for change in changes), default=0))
    rows = []
    for patch, change, share, constants in zip(patches, changes, shares, tested, strict=True):
        row = {
            Evidence.SURVIVED: patch.verdict is Verdict.SURVIVED and not drafted,
            Evidence.SURVIVED_DRAFT: patch.verdict is Verdict.SURVIVED and drafted,
            Evidence.SUSPECT: patch.verdict is Verdict.SUSPECT,
            Evidence.LIKE_ORIGINAL: bool(patch.behaviour and patch.behaviour.like_original),
            Evidence.UNCHANGED: share == 0,
            Evidence.CHANGED_SHARE: share or 0,
            Evidence.CHANGES_MORE: 1 - least / share if share else 0,
            Evidence.AGREEMENT: log(min(len(groups[patch.group]), 10)) if patch.group else 0,
            Evidence.NOT_RUN: log1p(len(patch.lines_not_run)) if patch.verdict is not Verdict.INCONCLUSIVE else 0,
            Evidence.TEST_CONSTANT: not in_tests.isdisjoint(constants),
            Evidence.EMPTY: change.is_empty,
            Evidence.OVERSIZED: log(max(len(change.steps) / usual, 1)),
        }
        rows.append({key.name: float(value) for key, value in row.items() if value})
    return rows


def _telling_constants(change: Change) -> set[str]:
    """Those that the patch compares with, unless any code might or the code there did so already."""
    constants = {constant for step in change.steps for constant in tested_constants(step)}
    return set(map(_by_value, constants.difference(_EVERYDAY_NUMBERS, *change.around, *(s.old for s in change.steps))))


def _by_value(constant: str) -> str:
    return constant.removesuffix("L").removesuffix(".0") if is_number(constant) else constant
