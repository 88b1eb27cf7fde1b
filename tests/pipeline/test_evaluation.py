import shutil

import pytest
from lab import REPOSITORY

import poracle_py
from poracle_py import PoracleError
from poracle_py.pipeline.evaluation import read_labels

LABELS = """bug,id,label
Demo1,mean-of-middle-two.diff,correct
Demo1,overflowing-sum.diff,incorrect
Demo1,integer-division.diff,incorrect
Demo1,always-average.diff,correct
Math999,lost,incorrect
"""


def test_verdicts_are_scored_and_a_second_call_resumes(tmp_path, cache, monkeypatch):
    shutil.copytree(REPOSITORY / "patches/Demo1", tmp_path / "patches/Demo1")
    (tmp_path / "labels.csv").write_text(LABELS)

    def evaluate(**options):
        return poracle_py.evaluate(
            tmp_path / "labels.csv", tmp_path / "patches", out=tmp_path / "out", runs=3000, **options
        )

    result = evaluate(plot=tmp_path / "plot.png")
    demo, lost = result.bugs
    assert (demo.caught, demo.incorrect, demo.false_rejections, demo.correct) == (2, 2, 1, 2)
    assert (demo.review_before, demo.review_after) == (pytest.approx(2 / 3), 0)
    assert [patch.id for patch in demo.disagreements] == ["always-average.diff"]
    assert "none of the labelled patches of Math999" in lost.error
    assert result.recall == pytest.approx(2 / 3)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert evaluate(expectations=False).bugs[0].caught == 1
    monkeypatch.setattr("poracle_py.pipeline.tasks.validate", lambda *_, **__: pytest.fail("it ran again"))
    assert evaluate().bugs == result.bugs


@pytest.mark.parametrize(
    "text",
    [
        "bug,id,label\nMath95,a,correct\n",
        "\ufeffID;Bug;Label;Tool\r\na;Math-95;Correct;x\r\n;;;\r\n",
        '\nbug\tid\tlabel\nmath_95\t"a"\t correct \n\n',
    ],
)
def test_labels_are_read_as_people_save_them(tmp_path, text):
    (tmp_path / "labels.csv").write_text(text, newline="")
    assert read_labels(tmp_path / "labels.csv") == {"Math95": {"a": True}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must start with the columns"),
        ("bug,id,label\nMath95,a,maybe\n", "line 2"),
        ("bug,id,label\nMath95,a,correct\nMath95,a,incorrect\n", "line 3: a is labelled both"),
    ],
)
def test_bad_labels_are_refused_with_the_line(tmp_path, text, cause):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(PoracleError, match=cause):
        read_labels(tmp_path / "labels.csv")
