import pytest
from lab import poracle, verdicts

BUG = "if (x < 0) return 0;"


@pytest.fixture
def sign(lab):
    lab.source(f"public static int f(int x) {{\n{BUG}\nreturn x;\n}}\n")
    lab.harness("""
        @harness(x=ints(), examples=[-5, 5])
        def positive(java, x):
            preserve_if(x >= 0, java["p.S"].f(x))
    """)
    lab.patch("negate", BUG, "if (x < 0) return -x;")
    lab.patch("subtract", BUG, "if (x < 0) return 0 - x;")
    lab.patch("absolute", BUG, "if (x < 0) return Math.abs(x);")
    return lab


def groups(report):
    return {patch.id: patch.group for patch in report.patches}


def test_patches_are_grouped_by_what_they_do_outside_the_condition(sign):
    sign.patch("constant", BUG, "if (x < 0) return 5;")
    sign.patch("broken", BUG, "if (x < 9) return -x;")
    report = sign.validate()
    assert groups(report) == {"negate": 1, "subtract": 1, "absolute": 1, "constant": 2, "broken": None}
    (contrast,) = report.contrasts
    assert (contrast.groups, contrast.inputs, contrast.outputs) == ((1, 2), {"x": -1}, ([1], [5]))


def test_the_search_finds_the_one_input_that_splits_a_group(sign):
    sign.patch("magic", BUG, "if (x == -73531) throw new IllegalStateException(); if (x < 0) return -x;")
    report = sign.validate(runs=6000)
    assert set(verdicts(report).values()) == {"survived"}
    (contrast,) = report.contrasts
    assert contrast.inputs == {"x": -73531}
    assert contrast.outputs == ([73531], [{"exception": "java.lang.IllegalStateException"}])


def test_a_patch_that_leaves_the_failing_input_as_it_was_is_pointed_out(sign):
    sign.patch("idle", BUG, "if (x < 0) return x / x - 1;")
    shown = poracle(*sign.arguments(), "--runs", 300, "--json", sign.folder / "report.json").stdout
    assert shown.count("It does what the original does") == 1
    assert "4 patches left fall into 2 behaviour groups" in shown
    report = sign.validate()
    assert [patch.id for patch in report.patches if patch.behaviour.like_original] == ["idle"]
    assert report.patch("idle").behaviour.changed == 0 < report.patch("negate").behaviour.changed


def test_what_a_patch_does_while_it_is_grouped_is_not_held_against_it(sign):
    sign.patch("endless", BUG, "while (x < 0) { }")
    sign.patch("random", BUG, "if (x < 0) return new java.util.Random().nextInt();")
    report = sign.validate()
    assert set(verdicts(report).values()) == {"survived"}
    assert len({groups(report)[name] for name in ("negate", "subtract", "absolute")}) == 1
    assert groups(report)["endless"] != groups(report)["negate"] != groups(report)["random"]


def test_a_witness_that_turns_up_while_grouping_rejects(sign, monkeypatch):
    sign.patch("magic", BUG, "if (x == 73531) return 0; if (x < 0) return -x;")
    assert verdicts(sign.validate(runs=1, groups=False))["magic"] == "survived"
    monkeypatch.setattr("poracle_py.pipeline.campaign._GROUPING_SHARE", 3000)
    report = sign.validate(runs=1)
    assert (verdicts(report)["magic"], report.patch("magic").witness.inputs) == ("rejected", {"x": 73531})
    assert groups(report) == {"negate": 1, "subtract": 1, "absolute": 1, "magic": None}


def test_grouping_can_be_left_out(sign):
    assert set(groups(sign.validate(groups=False)).values()) == {None}
