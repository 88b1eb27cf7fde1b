import json

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import poracle_py
from poracle_py.errors import PoracleError
from poracle_py.learning.ranker import evaluation, training
from poracle_py.learning.ranker.examples import read_examples, rows_of
from poracle_py.learning.ranker.model import load_ranker
from poracle_py.reports.model import Verdict

# The opposite of what the shipped ranker believes, so that only training explains the result.
EDITS = {"removal": ("", True), "boundary": ("+if (x{0} <= n) f({0});\n", False), "call": ("+g(x{0});\n", False)}


def diff(name, number):
    added = EDITS[name][0].format(number)
    head = f"--- a/A.java\n+++ b/A.java\n@@ -1,2 +1,{1 + bool(added)} @@\n"
    return f"{head}-if (x{number} < n) f({number});\n{added} h();\n"


def label(name):
    return "correct" if EDITS[name][1] else "incorrect"


@pytest.fixture
def records(tmp_path):
    rows = ({"bug": f"Own{n}", "diff": diff(name, n), "label": label(name)} for n in range(20) for name in EDITS)
    (file := tmp_path / "records.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return file


@pytest.fixture
def labels(tmp_path):
    """Beside it is `patches`, with a folder for each bug."""
    rows = ["bug,id,label"]
    for number in range(20):
        (folder := tmp_path / f"patches/Own{number}").mkdir(parents=True)
        for name in EDITS:
            (folder / name).write_text(diff(name, number))
            rows.append(f"Own{number},{name},{label(name)}")
    (file := tmp_path / "labels.csv").write_text("\n".join(rows))
    return file


def first(tmp_path, ranker=None):
    (folder := tmp_path / "new").mkdir(exist_ok=True)
    for name in EDITS:
        (folder / name).write_text(diff(name, 99))
    return poracle_py.rank(folder, ranker=ranker).left[0].id


def test_a_ranker_learns_a_users_labels_and_is_cross_validated(tmp_path, records):
    result = poracle_py.train_ranker(tmp_path / "own.json", records, evaluate=True)
    assert (first(tmp_path), first(tmp_path, result.file)) == ("boundary", "removal")
    assert (result.patches, result.bugs, result.figures["ranker"].top1.value) == (60, 20, 1)
    assert result.figures["random order"].top1.value == pytest.approx(1 / 3)


def test_the_shipped_ranker_is_extended_from_folders_of_patches(tmp_path, labels):
    result = poracle_py.train_ranker(tmp_path / "own.json", labels=labels, patches=tmp_path / "patches", extend=True)
    shipped = load_ranker().forest
    assert load_ranker(tmp_path / "own.json").forest.value[: len(shipped.value)] == shipped.value
    assert first(tmp_path, result.file) == "removal"


def test_reports_teach_what_a_verdict_is_worth(tmp_path, labels):
    for folder in (tmp_path / "patches").iterdir():
        report = poracle_py.rank(folder, bug=folder.name)
        wrong = [one.model_copy(update={"verdict": Verdict.SURVIVED}) for one in report.patches if one.id != "removal"]
        report.model_copy(update={"patches": wrong}).deliver(tmp_path / f"reports/{folder.name}.json")
    result = poracle_py.train_ranker(tmp_path / "own.json", labels=labels, reports=tmp_path / "reports")
    assert result.outcomes == 40 and result.evidence["SURVIVED"] == 0
    assert load_ranker(tmp_path / "own.json").forest == load_ranker().forest


def test_the_stored_trees_are_lightgbms_function(records):
    examples, _ = read_examples([records])
    rows = rows_of(examples, load_ranker().fixes)
    table = training.Table.of(examples, rows)
    trees = training.fit(table, 1, training.CHOICES[:1]).trees
    forest = training.as_forest(trees, table)
    assert [forest.log_odds(row) for row in rows] == pytest.approx(trees.log_odds(table), abs=0.01)


def test_a_bug_that_defects4j_lists_twice_is_never_split(records):
    records.write_text(records.read_text().replace('"Own1"', '"Closure62"').replace('"Own2"', '"Closure_63"'))
    examples, _ = read_examples([records])
    table = training.Table.of(examples, [{}] * len(examples))
    folds = table.folds(19, seed=1)
    assert (np.sum(folds, axis=0) == 1).all() and ["Closure62", "Closure63"] in [sorted({*table.bug[f]}) for f in folds]


def test_the_auc_is_scikit_learns_and_a_tie_is_a_random_pick(records):
    examples, _ = read_examples([records])
    table = training.Table.of(examples, [{}] * len(examples))
    scores = np.random.default_rng(1).integers(0, 3, len(examples)).astype(float)
    assert evaluation.figures(table, [scores]).auc.value == pytest.approx(roc_auc_score(table.correct, scores))
    assert evaluation.first_pick(np.array([2.0, 2.0, 1.0]), np.array([True, False, True])) == 0.5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace('"correct"', '"incorrect"'), "correct patches of at least 4 bugs"),
        (lambda text: "", "correct patches of at least 4 bugs"),
        (lambda text: text.replace('"correct"', '"maybe"'), "line 1: .*label"),
    ],
)
def test_records_that_cannot_teach_are_refused(tmp_path, records, change, cause):
    records.write_text(change(records.read_text()))
    with pytest.raises(PoracleError, match=cause):
        poracle_py.train_ranker(tmp_path / "own.json", records)
    assert not (tmp_path / "own.json").exists()


def test_the_weights_replace_no_file_but_a_ranker(tmp_path, records, labels):
    for file in (records, labels):
        before = file.read_bytes()
        with pytest.raises(PoracleError, match="is not a ranker"):
            poracle_py.train_ranker(file, records)
        assert file.read_bytes() == before
