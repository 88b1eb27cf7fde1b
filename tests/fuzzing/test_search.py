from functools import partial

import pytest
from lab import verdicts

from poracle_py.fuzzing.messages import Job

pytestmark = pytest.mark.usefixtures("each_engine")


@pytest.fixture
def nested(lab):
    lab.source("""
        public static int f(int n, String word, double x) {
            if (n * 3 + 11 == 370370378) {
                if (word.equals("open" + word.length() % 2 * 0 + "sesame")) {
                    double y = x * x * 0.37 + x;
                    if (y > 123456.789 && y < 123456.790) {
                        return 1;
                    }
                }
            }
            return 0;
        }
    """)
    lab.patch("deep", "return 1;", "return 2;")
    lab.harness("""
        @harness(n=ints(), word=strings(), x=doubles(-1e6, 1e6))
        def same(java, n, word, x):
            preserve_if(True, java["p.S"].f(n, word, x))
    """)
    return lab


@pytest.mark.parametrize("each_engine", ["atheris", "portable"], indirect=True)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_difference_behind_nested_comparisons_is_found(nested, seed, each_engine):
    report = nested.validate(runs=20_000, seed=seed)
    assert report.environment.engine == each_engine
    witness = report.patches[0].witness
    assert (witness.inputs["n"], witness.inputs["word"]) == (123456789, "open0sesame")
    assert 123456.789 < witness.inputs["x"] ** 2 * 0.37 + witness.inputs["x"] < 123456.790


def test_it_is_not_found_without_java_feedback(nested, monkeypatch):
    monkeypatch.setattr("poracle_py.pipeline.campaign.Job", partial(Job, feedback=False))
    patch = nested.validate(runs=60_000).patches[0]
    assert patch.verdict == "inconclusive"
    assert "never ran" in patch.reason
    assert [line.text for line in patch.lines_not_run] == ["return 2;"]


def test_edge_coverage_alone_leads_through_a_maze(lab):
    """A switch gives no operands to steer by, so only libFuzzer's corpus can climb these steps."""
    steps = "".join(f"switch (a[{i}]) {{ case {i + 1}: break; default: return 0; }}\n" for i in range(8))
    lab.source(f"\npublic static int f(int[] a) {{\n{steps}return 1;\n}}\n")
    lab.patch("deep", "return 1;", "return 2;")
    lab.harness("""
        @harness(a=arrays(ints(0, 15), size=8))
        def same(java, a):
            preserve_if(True, java["p.S"].f(a))
    """)
    assert lab.validate(runs=60_000).patches[0].witness.inputs == {"a": [1, 2, 3, 4, 5, 6, 7, 8]}


@pytest.fixture
def mixed(lab):
    lab.source("""
        public static final int LIMIT = 10;
        static int[] table = {1, 2, 3};
        static final int CACHED = compute();
        int field = 4;
        static int compute() { return 5; }
        static int rare(int x) { return x + 6; }
        static int unused() { return 7; }
        public static int f(int x) {
            int sum = 0;
            for (int i = 0; i < 3; i++) { sum += table[i]; }
            return x == 777 ? rare(x) : x == 9 ? CACHED : x == 8 ? new S().field : x == 5 ? T.limit() : sum;
        }
    """)
    lab.source("\nstatic int limit() { return S.LIMIT; }\n", "T")
    lab.patch("constant", "LIMIT = 10", "LIMIT = 11")
    lab.patch("table", "{1, 2, 3}", "{1, 2, 4}")
    lab.patch("field", "field = 4", "field = 0")
    lab.patch("initialiser", "return 5;", "return 0;")
    lab.patch("rare", "x + 6", "x + 0")
    lab.patch("rare-again", "x + 6", "x + 0 /* the same code */")
    lab.patch("unused", "return 7;", "return 0;")
    lab.patch("comment", "return 7;", "return 7; /* nothing */")
    lab.patch("rewrite", "for (int i = 0; i < 3; i++) { sum += table[i]; }", "for (int v : table) sum = v + sum;")
    lab.harness("""
        @harness(x=ints())
        def same(java, x):
            preserve_if(True, java["p.S"].f(x))
    """)
    return lab


@pytest.mark.parametrize("shortcuts", [True, False])
def test_changes_outside_methods_count_and_shortcuts_change_no_verdict(mixed, monkeypatch, shortcuts):
    monkeypatch.setattr("poracle_py.pipeline.campaign.Job", partial(Job, shortcuts=shortcuts))
    rejected = dict.fromkeys(["constant", "table", "field", "initialiser", "rare", "rare-again"], "rejected")
    left = {"unused": "inconclusive", "comment": "inconclusive", "rewrite": "survived"}
    assert verdicts(mixed.validate(runs=2000)) == rejected | left


def test_merging_changes_no_verdict(mixed, monkeypatch):
    alone = verdicts(mixed.validate(runs=2000))
    monkeypatch.setattr("poracle_py.fuzzing.supervisor.MERGE_FROM", 1)
    assert verdicts(mixed.validate(budget="3s")) == alone


def test_state_that_merged_variants_share_neither_condemns_nor_hides_one(lab, monkeypatch):
    lab.source("""
        static int offset;
        static Integer cached;
        interface Shape { default long area(long side, double scale) { return side * side; } }
        static int compute() { return 1; }
        public static long f(int x) {
            if (cached == null) cached = compute();
            return new Shape() {}.area(x, 1) + offset + cached;
        }
    """)
    lab.patch("a-innocent", "side * side", "side * (side + 0 * side)")
    lab.patch("b-corrupts", "return new Shape", "offset = 5; return new Shape")
    lab.patch("c-innocent", "side * side", "(side + 0 * side) * side")
    lab.patch("d-hidden-by-the-cache", "return 1;", "return 2;")
    lab.harness("""
        @harness(x=ints(0, 9))
        def same(java, x):
            preserve_if(True, java["p.S"].f(x))
    """)
    monkeypatch.setattr("poracle_py.fuzzing.supervisor.MERGE_FROM", 1)
    assert list(verdicts(lab.validate(budget="2s")).values()) == ["survived", "rejected", "survived", "rejected"]


def test_a_seeded_campaign_repeats_exactly_on_any_number_of_cores(mixed):
    first, second = (mixed.validate(runs=500, seed=5, jobs=jobs) for jobs in (1, 2))
    assert [(p.verdict, p.witness, p.inputs_compared) for p in first.patches] == [
        (p.verdict, p.witness, p.inputs_compared) for p in second.patches
    ]


def test_a_stored_witness_is_tried_first_unless_the_run_is_fresh(nested):
    assert verdicts(nested.validate(runs=20_000)) == {"deep": "rejected"}
    nested.patches.joinpath("deep").unlink()
    nested.patch("new", "return 1;", "return 3;")
    assert verdicts(nested.validate(runs=1, fresh=False)) == {"new": "rejected"}
    assert verdicts(nested.validate(runs=1, fresh=True)) == {"new": "inconclusive"}


def test_the_run_ends_when_nothing_is_left_to_decide(mixed):
    report = mixed.validate(patches=mixed.patches / "table", budget="1h")
    assert verdicts(report) == {"table": "rejected"}


def test_a_reference_takes_the_originals_place(lab):
    lab.source("\npublic static int f(int x) {\nif (x > 5) throw new IllegalStateException();\nreturn x;\n}\n")
    lab.patch("right", "throw new IllegalStateException();", "return x + 0 * x;")
    lab.patch("wrong", "throw new IllegalStateException();", "return 6;")
    lab.folder.joinpath("fix").write_text(lab.diff("if (x > 5) throw new IllegalStateException();", ""))
    lab.harness("""
        @harness(x=ints(0, 9))
        def same(java, x):
            preserve_if(True, java["p.S"].f(x))
    """)
    assert verdicts(lab.validate()) == {"right": "survived", "wrong": "survived"}
    assert verdicts(lab.validate(reference=lab.folder / "fix")) == {"right": "survived", "wrong": "rejected"}
