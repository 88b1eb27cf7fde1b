from pathlib import Path

import pytest

from poracle_py import PoracleError
from poracle_py.folders import own_files, write_folder

LEDGER = (Path(__file__).parent / "samples/ledger-1.json").read_text()


def test_a_version_1_ledger_is_read_and_a_later_one_is_refused(tmp_path):
    (tmp_path / "001-a.diff").write_bytes(b"ours")
    (tmp_path / ".poracle-kept.json").write_text(LEDGER)
    assert list(own_files("--out", tmp_path)) == [tmp_path / "001-a.diff"]
    (tmp_path / ".poracle-kept.json").write_text(LEDGER.replace('"version": 1', '"version": 2'))
    with pytest.raises(PoracleError, match="another release"):
        own_files("--out", tmp_path)


def test_a_hidden_file_of_the_users_is_neither_in_the_way_nor_written_over(tmp_path):
    (tmp_path / ".theirs").write_bytes(b"theirs")
    for content in (b"first", b"second"):
        write_folder("--out", tmp_path, {".ours": content})
    with pytest.raises(PoracleError, match=r"holds \.theirs, which Poracle did not write"):
        write_folder("--out", tmp_path, {".theirs": b"ours"})
    assert [(tmp_path / name).read_bytes() for name in (".ours", ".theirs")] == [b"second", b"theirs"]


def test_nothing_is_written_through_a_link_to_a_file_that_was_moved_away(tmp_path):
    write_folder("--out", tmp_path / "out", {"a": b"first"})
    (tmp_path / "out/a").rename(tmp_path / "saved")
    (tmp_path / "out/a").symlink_to(tmp_path / "saved")
    with pytest.raises(PoracleError, match="did not write"):
        write_folder("--out", tmp_path / "out", {"a": b"second"})
    assert (tmp_path / "saved").read_bytes() == b"first"
