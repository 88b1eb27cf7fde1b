import json
from pathlib import Path

import pytest
from lab import REPOSITORY, poracle, verdicts

import poracle_py
from poracle_py.errors import PoracleError
from poracle_py.pipeline.ranking import preload, rank_report
from poracle_py.reports.model import Report, Verdict

SAMPLE = Path(__file__).parent.parent / "learning/samples/ranker-1.json"


@pytest.fixture
def limits(lab):
    lab.source("""
        public static int clamp(int n, int most) {
            if (n < most) {
                return n;
            }
            return most - 1;
        }
    """)
    lab.test("""
        @Test public void keepsTheLimit() { assertEquals(77, S.clamp(77, 77)); }
    """)
    lab.patch("a-special-case", "if (n < most)", "if (n < most || n == 77)")
    lab.patch("b-removal", "    if (n < most) {\n        return n;\n    }\n", "")
    lab.patch("c-boundary", "n < most", "n <= most")
    return lab


def order(report):
    return [patch.id for patch in report.left]


def test_the_command_ranks_diffs_alone_and_passes_none(limits):
    (limits.patches / "broken.diff").write_text("--- a/S.java\n+++ b/S.java\n")
    done = poracle("rank", "--patches", limits.patches, "--ranker", SAMPLE, "--json", "-")
    report = Report.model_validate_json(done.stdout)
    assert (done.returncode, order(report)) == (0, ["c-boundary", "a-special-case", "b-removal"])
    assert [(patch.rank, patch.score) for patch in report.left] == [(1, 0.7311), (2, 0.2689), (3, 0.0373)]
    assert {patch.verdict for patch in report.left} == {Verdict.INCONCLUSIVE}
    assert (report.patch("broken.diff").verdict, report.patch("broken.diff").rank) == (Verdict.INVALID, None)


def test_a_project_lets_it_see_a_guard_on_the_tests_constant(limits):
    options = {"project": limits.project, "ranker": SAMPLE}
    reason = "against: tests for a constant of the failing test"
    report = poracle_py.rank(limits.patches, test="p.STest::keepsTheLimit", **options)
    assert [patch.id for patch in report.left if reason in patch.score_reasons] == ["a-special-case"]
    assert reason not in poracle_py.rank(limits.patches, **options).patch("a-special-case").score_reasons
    with pytest.raises(PoracleError, match=r"has no test p\.STest::absent"):
        poracle_py.rank(limits.patches, test="p.STest::absent", **options)


def test_names_line_ends_and_a_byte_order_mark_move_no_score(tmp_path):
    files = sorted((REPOSITORY / "patches/Math95").iterdir())
    for number, file in enumerate(files):
        (tmp_path / f"{9 - number}").write_text(file.read_text(), "utf-8-sig", newline="\r\n")
    renamed = poracle_py.rank(tmp_path)
    expected = [(patch.rank, patch.score, patch.score_reasons) for patch in poracle_py.rank(files).patches]
    assert [(patch.rank, patch.score, patch.score_reasons) for patch in reversed(renamed.patches)] == expected


def test_each_bugs_patches_are_scored_among_their_own(tmp_path):
    records = [
        {"bug": bug, "id": file.name, "diff": file.read_text()}
        for bug in ("Demo1", "Math95")
        for file in sorted((REPOSITORY / "patches" / bug).iterdir())
    ]
    file = tmp_path / "patches.jsonl"
    file.write_text("\n".join(map(json.dumps, records)))
    together, alone = poracle_py.rank(file), poracle_py.rank(file, bug="Math95")
    assert len(alone.patches) == 7 and all(together.patch(patch.id).score == patch.score for patch in alone.patches)


def test_a_verdict_outranks_any_score(limits):
    report = poracle_py.rank(limits.patches)
    found = {"a-special-case": Verdict.REJECTED, "b-removal": Verdict.SURVIVED, "c-boundary": Verdict.SUSPECT}
    patches = [one.model_copy(update={"verdict": found[one.id], "rank": None, "score": None}) for one in report.patches]
    ranked = rank_report(report.model_copy(update={"patches": patches}), None, preload(SAMPLE))
    assert order(ranked) == ["b-removal", "c-boundary"] and ranked.left[0].score < ranked.left[1].score
    assert verdicts(ranked) == found and ranked.patch("a-special-case").score is None


def test_validate_ranks_what_it_leaves_and_survival_raises_a_score(limits):
    limits.harness("""
        @harness(n=ints(0, 50), most=ints(0, 50))
        def others_are_kept(java, n, most):
            preserve_if(n != most, java["p.S"].clamp(n, most))
    """)
    report = limits.validate(jobs=1)
    assert order(report) == ["c-boundary", "a-special-case"] and report.patch("b-removal").rank is None
    assert "for: survived fuzzing" in report.left[0].score_reasons
    assert report.left[0].score > poracle_py.rank(limits.patches).patch("c-boundary").score
