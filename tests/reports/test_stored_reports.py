import json
from pathlib import Path

import pytest

import poracle_py
from poracle_py import PoracleError, Report

SAMPLE = Path(__file__).parent / "samples/report-1.json"


def test_a_version_1_report_opens_whole():
    assert Report.load(SAMPLE).model_dump(mode="json", exclude_unset=True) == json.loads(SAMPLE.read_text())


def test_its_witness_replays_on_another_machine(cache):
    replayed = poracle_py.replay(SAMPLE, "always-average.diff")
    assert (replayed.witness.inputs, replayed.witness.patched) == (replayed.recorded.inputs, replayed.recorded.patched)


def test_a_report_saved_on_windows_opens_too(tmp_path):
    (tmp_path / "report").write_text(SAMPLE.read_text(), "utf-8-sig", newline="\r\n")
    assert Report.load(tmp_path / "report") == Report.load(SAMPLE)


@pytest.mark.parametrize(
    "text",
    ["", "[]", SAMPLE.read_text().replace('"schema_version": 1', '"schema_version": 99')],
    ids=["empty", "list", "newer"],
)
def test_what_is_not_such_a_report_is_refused(tmp_path, text):
    (tmp_path / "report").write_text(text)
    with pytest.raises(PoracleError, match="not a report that this release reads"):
        Report.load(tmp_path / "report")
