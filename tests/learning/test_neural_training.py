"""Small training runs, for `nox -s training`. Without PyTorch they are skipped."""

import json
from random import Random

import pytest
from lab import Lab, poracle

from poracle_py import PoracleError
from poracle_py.learning.oracle.model import Oracle
from poracle_py.learning.oracle.outcomes import read_rows
from poracle_py.learning.repair.model import RepairModel
from poracle_py.pipeline.oracle_training import train_oracle
from poracle_py.pipeline.repair_training import train_repair
from poracle_py.seeding import seed_bugs
from poracle_py.seeding.model import load_model
from poracle_py.seeding.records import Fix
from poracle_py.seeding.training import train_model

torch = pytest.importorskip("torch")


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On a busy machine, threads would spend these few seconds of computing on waiting for each other."""
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


def write_pairs(file, count, seed):
    """The fix always turns `<` into `<=`."""
    random = Random(seed)
    terms = ["VAR_1", "VAR_2", "0", "1", "size", "METHOD_2 ( )", "x", "y", "INT_1", "i + 1"]
    lines = [
        "boolean METHOD_1 ( ) {{ return {} + {} < {} ; }}\n".format(*random.sample(terms, 3)) for _ in range(count)
    ]
    file.write_text("".join(lines))
    file.with_suffix(".fixed").write_text("".join(lines).replace("<", "<="))
    return file


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repair")
    pairs, test = write_pairs(folder / "a.buggy", 60, 1), write_pairs(folder / "b.buggy", 20, 2)
    data = ("--pairs", pairs, "--test", test)
    done = poracle("train", "repair", "--out", "loose", *data, "--minutes", 0.07, "--json", "-", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder, json.loads(done.stdout)


def test_the_repair_model_learns_a_fix(first):
    _, result = first
    assert result["test"]["exact_matches"] >= 18
    assert result["test"]["failed_predictions"] == 0


@pytest.mark.parametrize("form", ["tokens", "basic", "strict"])
def test_each_form_goes_on_from_another(first, form):
    folder, _ = first
    data = {"pairs": folder / "a.buggy", "test": folder / "b.buggy"}
    result = train_repair(folder / form, **data, form=form, start_from=folder / "loose", minutes=0.07)
    assert result.test.exact_matches >= 15
    assert RepairModel(folder / form).likelihoods([("return x < y;", "return x <= y;")])[0].total < 0


def test_nothing_that_is_tested_on_is_trained_on(first):
    folder, _ = first
    with pytest.raises(PoracleError, match="nothing to train on"):
        train_repair(folder / "none", pairs=folder / "b.buggy", test=folder / "b.buggy")


def test_the_oracle_learns_from_a_file_and_from_seeded_bugs_and_is_measured_on_unseen_projects(tmp_path):
    lab = Lab(tmp_path)
    lab.source("\npublic static int at(int[] a, int i) {\n    int k = i - 1;\n    return a[k];\n}\n")
    lab.test("\n@Test public void last() { assertEquals(0, S.at(new int[2], 2)); }\n")
    method = "int f(int n) { check(n); return n; }"
    rows = [
        {"project": project, "prefix": f"S.f({n});", "method": method, "label": "fail" if n < 0 else "pass"}
        for project in "ab"
        for n in range(-5, 20)
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    data = {"outcomes": tmp_path / "rows.jsonl", "project": lab.project, "labels": tmp_path / "seeded.jsonl"}
    result = train_oracle(tmp_path / "model", **data, bugs=8, folds=2, minutes=0.03)
    seeded = [row for row in read_rows([tmp_path / "seeded.jsonl"]) if row.bug_at]
    assert result.seeded == len(seeded)
    assert "fail" in {row.label for row in seeded}
    assert {found.project: found.oracle.balanced for found in result.unseen.projects}["a"] > 0.9
    assert result.unseen.pointing.chance == 0.5
    failing, passing = Oracle(tmp_path / "model").failure_chances([("S.f(-70);", method), ("S.f(7);", method)])
    assert failing > 0.5 > passing


def test_a_seeder_is_trained_from_nothing_with_vectors_that_know_which_names_go_together(tmp_path):
    random, kinds = Random(1), [[f"{stem}{n}" for n in range(20)] for stem in ("q", "zz")]
    diffs = (
        "@@ -1 +1 @@\n-if ({0} < {1}) {2}({3});\n+if ({0} <= {1}) {2}({3});\n".format(*random.sample(kinds[n % 2], 4))
        for n in range(3000)
    )
    train_model([Fix(project="p", diff=diff) for diff in diffs]).save(tmp_path / "model")
    model = load_model(tmp_path / "model")
    one, alike, other = model.vectors.of(["q11", "q2", "zz11"])
    assert one @ alike > one @ other + 0.3
    assert [bug.text for bug in seed_bugs("if (q1 <= q2) {}", model=model)] == ["if (q1 < q2) {}"]
