import json
from pathlib import Path

import pytest

from poracle_py.errors import PoracleError
from poracle_py.learning.ranker.changes import change_of_code
from poracle_py.learning.ranker.evidence import Evidence, evidence_of
from poracle_py.learning.ranker.features import FEATURES
from poracle_py.learning.ranker.model import load_ranker
from poracle_py.reports.model import Behaviour, PatchResult, SourceLine, Verdict

SAMPLE = Path(__file__).parent.parent / "samples/ranker-1.json"
BEFORE = "if (at < size) count += step; return count;"
BOUNDARY, REMOVAL, CONSTANT, SPECIAL_CASE = CHANGES = [
    change_of_code([(BEFORE, after)])
    for after in (
        "if (at <= size) count += step; return count;",
        "return count;",
        "if (false) count += step; return count;",
        "if (at == 1234) return 7; " + BEFORE,
    )
]


def left(**fields):
    return PatchResult(**{"id": "p", "verdict": Verdict.SURVIVED, "reason": "", "seconds": 0} | fields)


def test_a_file_of_version_1_gives_the_same_scores_and_reasons():
    boundary, removal = load_ranker(SAMPLE).judge([BOUNDARY, REMOVAL], evidence=[{"SURVIVED": 1, "NOT_RUN": 0.5}, {}])
    assert (boundary.log_odds, round(boundary.score, 3), removal.log_odds) == (2.5, 0.924, -3.25)
    assert boundary.reasons == [
        "for: survived fuzzing",
        "for: its edits are common in real fixes",
        "against: some of its changed lines never ran",
    ]
    assert removal.reasons == ["against: only removes code", "against: its edits are rare in real fixes"]


def test_a_saved_ranker_reads_back_with_a_byte_order_mark_too(tmp_path):
    file = tmp_path / "ranker.json"
    load_ranker(SAMPLE).save(file)
    file.write_text(file.read_text(), "utf-8-sig")
    assert load_ranker(file) == load_ranker(SAMPLE)


@pytest.mark.parametrize(
    ("top", "forest", "cause"),
    [
        ({"version": 2}, {}, "version"),
        ({"format": "other"}, {}, "format"),
        ({"evidence": {"LUCK": 1}}, {}, "'LUCK' is unknown"),
        ({}, {"features": ["ONLY_REMOVES", "TOOL"]}, "'TOOL' is unknown"),
        ({}, {"right": [0, 0, 0, 5, 0, 0]}, "damaged"),
        ({}, {"right": [2, 0, 0, 6, 0, 0]}, "damaged"),
        ({}, {"bias": float("nan")}, "finite"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(tmp_path, top, forest, cause):
    stored, file = json.loads(SAMPLE.read_text()), tmp_path / "ranker.json"
    file.write_text(json.dumps(stored | top | {"forest": stored["forest"] | forest}))
    with pytest.raises(PoracleError, match=cause):
        load_ranker(file)


def test_the_shipped_weights_cover_todays_features():
    ranker = load_ranker()
    assert (tuple(ranker.forest.features), list(ranker.evidence)) == (FEATURES, list(Evidence.__members__))


def test_the_shipped_ranker_prefers_a_repair_to_switching_the_code_off():
    boundary, removal, constant, _ = load_ranker().scores(CHANGES)
    assert boundary > max(removal, constant)


def test_neither_order_nor_copies_move_a_score():
    ranker = load_ranker()
    assert ranker.scores([*reversed(CHANGES), REMOVAL, REMOVAL])[:4] == ranker.scores(CHANGES)[::-1]


def test_what_a_run_says_about_each_patch():
    line = SourceLine(file="A.java", line=1, text="f();")
    patches = [
        left(group=1, behaviour=Behaviour(inputs=100, changed=10)),
        left(group=1, behaviour=Behaviour(inputs=100, changed=10), lines_not_run=[line]),
        left(group=2, behaviour=Behaviour(inputs=100, changed=40), verdict=Verdict.INCONCLUSIVE),
        left(group=3, behaviour=Behaviour(inputs=100, changed=0, like_original=True)),
    ]
    agreeing = {"SURVIVED": 1, "CHANGED_SHARE": 0.1, "AGREEMENT": pytest.approx(0.693, abs=1e-3)}
    assert evidence_of(patches, CHANGES, False, lambda: {"1234L", "0"}) == [
        agreeing,
        agreeing | {"NOT_RUN": pytest.approx(0.693, abs=1e-3)},
        {"CHANGED_SHARE": 0.4, "CHANGES_MORE": 0.75},
        {"SURVIVED": 1, "LIKE_ORIGINAL": 1, "UNCHANGED": 1, "TEST_CONSTANT": 1},
    ]


def test_a_patch_that_changes_nothing_or_a_great_deal_comes_last():
    sprawl = "".join(f"if (at == size) count += f{number}(step);" for number in range(100))
    changes = [BOUNDARY, *(change_of_code([(BEFORE, added + BEFORE)]) for added in (sprawl, "// Fixed.\n"))]
    small, huge, empty = load_ranker().judge(changes, evidence=evidence_of([left()] * 3, changes, False))
    assert small.score > max(huge.score, empty.score)
    assert "against: is far larger than another patch that is left" in huge.reasons
    assert empty.reasons[0] == "against: changes no Java code"
    assert not change_of_code([("if (a) { f(); } g();", "if (a) { f(); g(); }")]).is_empty


def test_surviving_a_drafted_harness_counts_for_less():
    evidence = [evidence_of([left()], [BOUNDARY], drafted)[0] for drafted in (False, True)]
    reviewed, drafted = load_ranker().judge([BOUNDARY, BOUNDARY], evidence=evidence)
    assert reviewed.score > drafted.score
