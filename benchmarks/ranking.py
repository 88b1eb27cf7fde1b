"""The ranker's cross-validated figures from static features, and what further data or features add to them.

python -m benchmarks.ranking --records labelled-patches.jsonl.gz [--split projects] [--with seeded mutants ...]
"""

import re
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.special import logit

from benchmarks.tables import table
from poracle_py.learning.ranker import evaluation
from poracle_py.learning.ranker.changes import change_of_code
from poracle_py.learning.ranker.examples import Example, LabelledPatch, by_bug, read_examples, rows_of
from poracle_py.learning.ranker.model import load_ranker
from poracle_py.learning.ranker.training import CHOICES, Mask, Numbers, Settings, Table
from poracle_py.patches.diff_parser import Hunk, parse_diff
from poracle_py.reports.training import Estimate, Figures
from poracle_py.seeding import SeededBug, mutate, seed_bugs
from poracle_py.seeding.records import read_records

_BUGS_FOR_A_FIX = 2
Hunks = Sequence[Sequence[Hunk]]
"""Those of each example."""
_ADDITIONS: dict[str, Callable[[Sequence[Example], Hunks], Table]] = {
    "seeded": lambda examples, hunks: _with_wrong_fixes(examples, hunks, seed_bugs),
    "mutants": lambda examples, hunks: _with_wrong_fixes(examples, hunks, mutate),
    "repair": lambda examples, hunks: _with_features(examples, _likelihoods(hunks)),
    "oracle": lambda examples, hunks: _with_features(examples, _failure_odds(hunks)),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=Path, required=True)
    parser.add_argument("--split", choices=["bugs", "projects"], default="bugs")
    parser.add_argument("--with", dest="additions", nargs="+", choices=_ADDITIONS, default=[])
    parser.add_argument("--repeats", type=int, default=3, help="of the split by bug")
    given = parser.parse_args()
    examples, unreadable = read_examples([given.records])
    data = _table(examples)
    if given.split == "projects":
        projects = np.array([re.sub(r"\d+$", "", bug) for bug in data.bug])
        splits = [[projects == project for project in np.unique(projects)]]
    else:
        splits = [data.folds(evaluation.OUTER_FOLDS, seed) for seed in range(1, given.repeats + 1)]
    if not given.additions:
        _print_slices(examples, data, _held_out(data, data, splits, CHOICES))
        return
    if unreadable:
        parser.error(f"--with needs a diff in every record, and {unreadable} have none")
    records = read_records([given.records], LabelledPatch, "a labelled patch")
    hunks = [[hunk for file in parse_diff(record.diff) for hunk in file.hunks] for record in records]
    tables = {"nothing": data} | {name: _ADDITIONS[name](examples, hunks) for name in given.additions}
    # Selecting settings would make each comparison four times as slow, so all get the first.
    _print_additions(data, {name: _held_out(data, wider, splits, CHOICES[:1]) for name, wider in tables.items()})


def _table(examples: Sequence[Example]) -> Table:
    return Table.of(examples, rows_of(examples, load_ranker().fixes))


def _held_out(
    data: Table, wider: Table, splits: Sequence[Sequence[Mask]], choices: Sequence[Settings]
) -> list[Numbers]:
    """`wider` is the table to train on, whose first rows are the patches of `data`."""
    widened = ([np.isin(wider.family, data.family[fold]) for fold in folds] for folds in splits)
    repeats = (evaluation.held_out_log_odds(wider, folds, seed, choices) for seed, folds in enumerate(widened, 1))
    return [log_odds[: len(data.values)] for log_odds in repeats]


def _sides(hunks: Sequence[Hunk]) -> list[tuple[str, str]]:
    return [("\n".join(hunk.side("-")), "\n".join(hunk.side("+"))) for hunk in hunks]


def _with_wrong_fixes(examples: Sequence[Example], hunks: Hunks, seeder: Callable[..., Iterator[SeededBug]]) -> Table:
    """Adds real fixes with a bug seeded into their new lines, as incorrect patches that are nobody's rivals."""
    wrong = []
    for fix, own in zip(examples, hunks, strict=True):
        if fix.is_candidate:
            continue
        sides = _sides(own)
        changes = (
            change_of_code([*sides[:at], (sides[at][0], bug.text), *sides[at + 1 :]])
            for at, hunk in enumerate(own)
            if (new := [n for n, line in enumerate((x for x in hunk.lines if x[0] != "-"), 1) if line[0] == "+"])
            for bug in seeder(sides[at][1], lines=new)
        )
        wrong += [replace(fix, correct=False, change=change) for change in islice(changes, _BUGS_FOR_A_FIX)]
    print(f"{seeder.__name__} made {len(wrong):,} incorrect patches.")
    return _table([*examples, *wrong])


def _with_features(examples: Sequence[Example], columns: Numbers) -> Table:
    """Each as it is, and against the mean of the bug's candidates."""
    data, relative = _table(examples), np.zeros_like(columns)
    for indexes in by_bug(examples).values():
        if rivals := [index for index in indexes if examples[index].is_candidate]:
            relative[indexes] = columns[indexes] - columns[rivals].mean(axis=0)
    names = (f"added {number}" for number in range(2 * columns.shape[1]))
    return replace(data, features=(*data.features, *names), values=np.column_stack([data.values, columns, relative]))


def _likelihoods(hunks: Hunks) -> Numbers:
    """Of the patch, in all and for each step, and by how much it is likelier than its reverse."""
    from poracle_py.learning.repair.model import RepairModel

    model = RepairModel()
    pairs = [("\n".join(old for old, _ in sides), "\n".join(new for _, new in sides)) for sides in map(_sides, hunks)]
    forth, back = (
        np.array([(one.total, one.per_step) for one in model.likelihoods(changes)])
        for changes in (pairs, [(new, old) for old, new in pairs])
    )
    return np.column_stack([forth, forth - back])


def _failure_odds(hunks: Hunks) -> Numbers:
    """Of the patched hunks, and their rise over the original's. The records hold no tests, so each is judged alone."""
    from poracle_py.learning.oracle.model import Oracle

    texts = list(dict.fromkeys(text for own in hunks for side in _sides(own) for text in side))
    chances = Oracle().failure_chances([("", f"void patched() {{\n{text}\n}}") for text in texts])
    odds = dict(zip(texts, logit(np.clip(chances, 1e-4, 1 - 1e-4)), strict=True))
    return np.array([np.mean([(odds[new], odds[new] - odds[old]) for old, new in _sides(own)], 0) for own in hunks])


def _print_slices(examples: Sequence[Example], data: Table, repeats: Sequence[Numbers]) -> None:
    llm = np.array(["llm" in example.tools for example in examples])
    defects4j = ~np.char.startswith(data.bug, "QuixBugs")
    slices = {
        "All tools": data.candidate,
        "Defects4J": data.candidate & defects4j,
        "Defects4J, without LLMs": data.candidate & defects4j & ~llm,
        "LLMs": data.candidate & llm,
        "QuixBugs": data.candidate & ~defects4j,
        "Tools and real fixes": np.ones_like(llm),
    }
    rows = (
        [name, order, f"{one.patches:,}", str(one.contested_bugs), *_cells(one), f"{one.calibration_error or 0:.3f}"]
        for name, judged in slices.items()
        for order, one in evaluation.compare(data, repeats, judged).items()
    )
    print(table(["Patches", "Order", "Patches", "Bugs", "Top-1", "AUC", "AUC within a bug", "Calibration error"], rows))


def _print_additions(data: Table, scores: dict[str, list[Numbers]]) -> None:
    judged = data.where(data.candidate)
    scores = {name: [log_odds[data.candidate] for log_odds in repeats] for name, repeats in scores.items()}
    picks = {name: np.array(evaluation.first_picks(judged, repeats)) for name, repeats in scores.items()}
    gains = {name: evaluation.mean_of(list(found - picks["nothing"])) for name, found in picks.items()}
    rows = ([name, *_cells(evaluation.figures(judged, scores[name])), _show(gains[name], "+.1%")] for name in scores)
    print(table(["Added", "Top-1", "AUC", "AUC within a bug", "Gain in top-1"], rows))


def _cells(figures: Figures) -> list[str]:
    return [_show(figures.top1, ".1%"), _show(figures.auc, ".3f"), _show(figures.auc_within_bugs, ".3f")]


def _show(estimate: Estimate | None, form: str) -> str:
    return estimate.show(form) if estimate else "-"


if __name__ == "__main__":
    main()
