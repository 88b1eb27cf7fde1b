import pytest

from poracle_py import PoracleError
from poracle_py.reports.keeping import keep


def test_a_later_run_replaces_what_an_earlier_one_kept(tmp_path):
    keep(tmp_path / "kept", [("z.diff", b"first"), ("a.diff", b"second")])
    assert [file.read_bytes() for file in sorted((tmp_path / "kept").glob("[!.]*"))] == [b"first", b"second"]
    keep(tmp_path / "kept", [("a.diff", b"second")])
    assert [file.name for file in (tmp_path / "kept").glob("[!.]*")] == ["001-a.diff"]


@pytest.mark.parametrize("name", ["notes.txt", "001-a.diff"])
def test_a_file_that_the_user_wrote_or_edited_is_never_lost(tmp_path, name):
    keep(tmp_path, [("a.diff", b"ours")])
    (tmp_path / name).write_bytes(b"theirs")
    with pytest.raises(PoracleError, match="did not write"):
        keep(tmp_path, [("a.diff", b"new")])
    assert (tmp_path / name).read_bytes() == b"theirs"
