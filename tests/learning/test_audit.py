import json
from difflib import unified_diff
from pathlib import Path

import pytest
from lab import poracle

from poracle_py import PoracleError
from poracle_py.learning.audit.oracle import audit_tests
from poracle_py.learning.audit.ranker import audit_bug
from poracle_py.learning.audit.trials import summed, tallies_for
from poracle_py.learning.ranker.model import Judgement
from poracle_py.patches import FileChange, Patch
from poracle_py.pipeline.auditing import audit
from poracle_py.reports.audit import Audit, print_audit
from poracle_py.reports.terminal import console
from poracle_py.source.transformations import Transformation

BODY = """
    public static int count(int[] values, int mode) {
        int total = 0;
        boolean seen = false;
        for (int i = 0; i <= values.length; i++) {
            seen = values[i] > 0;
            switch (mode) {
                case 0: total++; break;
                default: total += values[i];
            }
        }
        if (seen) { return total; } else { return -1; }
    }
"""


@pytest.fixture
def patched(lab):
    lab.source(BODY)
    lab.patch("bound.diff", "i <= values", "i < values")
    lab.patch("guard.diff", "int total = 0;", "if (mode == 7) return 3;\n    int total = 0;")
    lab.patch("removal.diff", "        seen = values[i] > 0;\n", "")
    return lab


def test_the_ranker_is_audited_under_every_transformation(patched):
    (patched.patches / "broken.diff").write_text("".join(unified_diff(["x\n"], ["y\n"], "a/S.java", "b/S.java")))
    done = poracle("audit", "--patches", patched.patches, "--project", patched.project, "--json", "-")
    result = Audit.model_validate_json(done.stdout)
    assert result.notes == ["Passed over what does not apply: broken.diff."]
    found = {row.transformation: row.cases for row in result.models[0].transformations}
    assert found == dict.fromkeys(Transformation, 3)


def test_many_bugs_are_audited_and_one_without_a_project_is_named(patched, tmp_path):
    for folder, source in (("patches/Own1", patched.patches), ("projects/Own1", patched.project)):
        (tmp_path / folder).parent.mkdir()
        source.rename(tmp_path / folder)
    (tmp_path / "patches/Own2").mkdir()
    (tmp_path / "patches/Own2/a.diff").write_bytes((tmp_path / "patches/Own1/bound.diff").read_bytes())
    file = tmp_path / "audit.json"
    result = audit(tmp_path / "patches", projects=tmp_path / "projects", transformations="add-comments", json=file)
    assert "Passed over Own2." in result.notes[0]
    [model] = json.loads(file.read_text())["models"]
    assert (model["inputs"], model["cases"], model["rate"]) == ("3 patches for 1 bug", 3, 0)


def test_a_ranker_that_reads_names_is_caught_with_an_example(monkeypatch, capsys):
    class Text(str):
        key = property(str)

    class NameReader:
        def judge(self, texts):
            return [Judgement(2 * ("good" in text) + ("[fair]" in text), [], text) for text in texts]

    monkeypatch.setattr("poracle_py.learning.audit.ranker.change_of_files", lambda files: Text(next(files)[1]))
    methods = {"first": "int f(int good) { return good; }", "second": "int f() { return a[fair]; }"}
    patches = [Patch(name, (FileChange("S.java", "", text),)) for name, text in methods.items()]
    tallies = tallies_for([Transformation.RENAME, Transformation.LOOPS], 1)
    assert audit_bug(NameReader(), "Own1", patches, tallies, 1)
    model = summed("ranker", "2 patches", tallies)
    assert [(row.cases, row.rate) for row in model.transformations] == [(1, 1), (0, None)]
    print_audit(Audit(seed=1, seconds=0, models=[model], notes=[]), console())
    shown = capsys.readouterr().out
    assert "Own1 with the top pick transformed: first became second" in shown
    assert "-int f(int good)" in shown
    assert "The top pick changed in 1 of 1 case (100.0%)." in shown


def test_an_oracle_that_reads_loop_keywords_is_caught():
    def chances(pairs):
        return [0.9 if "while" in method else 0.2 for _, method in pairs]

    pairs = {"loop": ("f();", "void f() { while (a) g(); }"), "plain": ("int a = f();", "int f() { return 1; }")}
    tallies = tallies_for(Transformation, 1)
    audit_tests(chances, pairs, tallies, 1)
    rows = {row.transformation: row for row in summed("oracle", "", tallies).transformations}
    assert {name for name, row in rows.items() if row.changed} == {"exchange-loops"}
    loops = rows["exchange-loops"]
    assert (loops.cases, loops.largest_shift, loops.examples[0].before, loops.examples[0].after) == (
        1,
        0.7,
        "fail",
        "pass",
    )


def test_the_shipped_oracle_is_audited_on_a_sample_and_an_unreadable_record_is_named(tmp_path):
    pytest.importorskip("onnxruntime")
    row = {"project": "own", "prefix": "int n = S.count(null, 0);", "method": BODY, "label": "fail"}
    two_tests = row | {"prefix": "void a() { f(); } void b() { f(); }"}
    file = tmp_path / "outcomes.jsonl"
    file.write_text("\ufeff" + "".join(json.dumps(one) + "\r\n" for one in (row, two_tests, row)), "utf-8", newline="")
    result = audit(outcomes=file)
    assert result.notes == ["Passed over record 2. The test holds 2 methods; give one at a time."]
    rows = {found.transformation: found for found in result.models[0].transformations}
    assert {name: found.cases for name, found in rows.items()} == dict.fromkeys(Transformation, 2)
    assert rows["add-comments"].largest_shift < 1e-4
    file.write_text((json.dumps(row) + "\n") * 5)
    assert audit(outcomes=file, sample=3, transformations="switch-to-if").models[0].cases == 3


def test_an_audit_of_the_first_format_is_still_read():
    stored = (Path(__file__).parent / "samples" / "audit-1.json").read_text()
    assert Audit.model_validate_json(stored).to_json() == stored


def test_what_cannot_be_audited_is_refused_with_the_cause(patched):
    for options, cause in [
        ({}, "nothing to audit"),
        ({"outcomes": patched.folder / "gone.jsonl"}, "gone.jsonl cannot be read"),
        ({"patches": patched.patches, "transformations": "shuffle"}, "one of rename-variables"),
        ({"patches": patched.patches}, "need their --project"),
        ({"patches": patched.patches / "bound.diff", "project": patched.project}, "no two different patches"),
        ({"patches": patched.patches, "project": patched.project, "examples": -1}, "--examples must be"),
        ({"patches": patched.patches, "project": patched.project, "projects": patched.folder}, "--projects for many"),
    ]:
        with pytest.raises(PoracleError, match=cause):
            audit(**options)
