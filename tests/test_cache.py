import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from lab import files_in, poracle

from poracle_py import PoracleError
from poracle_py.cache import cached_folder, digest, in_use, read_entry, upkeep, write_atomically, write_entry


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PORACLE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def entry(name, fills=None):
    def fill(draft):
        (draft / "deep").mkdir()
        (draft / "deep/file").write_bytes(b"x" * 1000)
        if fills is not None:
            fills.append(name)

    return cached_folder("builds", digest(name), fill)


def flip(file):
    """Neither the size nor the time gives it away."""
    status, data = file.stat(), file.read_bytes()
    file.write_bytes(data[:-2] + bytes([data[-2] ^ 1]) + data[-1:])
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


DAMAGE = {
    "flipped": lambda made: flip(made / "deep/file"),
    "emptied": lambda made: (made / "deep/file").write_bytes(b""),
    "deleted": lambda made: (made / "deep/file").unlink(),
    "renamed": lambda made: (made / "deep/file").rename(made / "file"),
    "added": lambda made: (made / "Stale.class").touch(),
    "seal flipped": lambda made: flip(made.with_suffix(".seal")),
    "seal deleted": lambda made: made.with_suffix(".seal").unlink(),
    "made a file": lambda made: (upkeep.remove(made), made.touch()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_folder_is_made_again_once(damage):
    fills = []
    made = entry("a", fills)
    before = files_in(made)
    DAMAGE[damage](made)
    assert files_in(entry("a", fills)) == files_in(entry("a", fills)) == before
    assert fills == ["a", "a"]


def test_a_damaged_value_is_missing(folder):
    write_entry("subjects", digest("a"), b"value")
    assert read_entry("subjects", digest("a")) == b"value"
    flip(folder / "subjects" / digest("a"))
    assert read_entry("subjects", digest("a")) is None


def test_runs_that_miss_together_fill_once():
    fills = []
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(lambda _: entry("a", fills), range(8)))) == 1
    assert fills == ["a"]


def age(*entries):
    for when, made in enumerate(entries, 1):
        for path in made.parent.glob(f"{made.name}*"):
            os.utime(path, (when, when))


def test_a_run_that_outgrows_the_bound_removes_what_was_used_longest_ago():
    upkeep.set_limit("2.5 kB")
    old, idle = entry("old"), entry("idle")
    age(old, idle)
    with in_use():
        entry("old")
        new = entry("new")
    assert [made.exists() for made in (old, idle, new)] == [True, False, True]


def test_clearing_spares_what_a_run_uses_and_what_poracle_did_not_write(folder):
    used, idle = entry("used"), entry("idle")
    age(used, idle)
    theirs = [folder / "notes.txt", folder / "builds/notes.txt", folder / "thumbnails" / f"{digest('a')}.png"]
    for file in theirs:
        write_atomically(file, b"mine")
    with in_use():
        entry("used")
        assert "Kept 1.0 kB" in poracle("cache", "clear").stdout
        assert (used.exists(), idle.exists()) == (True, False)
    upkeep.clear()
    assert not upkeep.entries()
    assert [file.read_bytes() for file in theirs] == [b"mine"] * 3


def test_a_killed_run_holds_nothing_back_and_its_draft_goes(folder):
    program = (
        "import os; from poracle_py.cache import cached_folder, digest\n"
        "cached_folder('builds', digest('a'), lambda draft: ((draft / 'half').touch(), os.kill(os.getpid(), 9)))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == -9
    assert list(folder.glob("builds/*.part/half"))
    with in_use():
        assert (entry("a") / "deep/file").exists()
    assert not list(folder.rglob("half")) and not list(folder.rglob("*.lease"))


def test_the_command_shows_the_kinds_and_the_bound(folder):
    entry("a")
    assert "The bound is 2.1 GB" in poracle("cache", "limit", "2GiB").stdout
    assert " ".join(poracle("cache").stdout.split()).endswith(
        f"builds 1 1.0 kB {folder} holds 1.0 kB, and its bound is 2.1 GB."
    )


@pytest.mark.parametrize("size", ["", "1,5GB", "-1", "big", "1e400", "5 PB"])
def test_what_is_not_a_size_is_refused(size):
    with pytest.raises(PoracleError, match="such as 500MB"):
        upkeep.set_limit(size)


def test_a_cache_that_cannot_be_written_is_explained(folder):
    folder.touch()
    write_entry("subjects", digest("a"), b"value")
    with pytest.raises(PoracleError, match=r"cannot be written.*PORACLE_CACHE_DIR"), in_use():
        entry("a")


def test_writing_goes_through_a_link_and_into_a_pipe(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    write_atomically(tmp_path / "link", b"text")
    assert (tmp_path / "file").read_bytes() == b"text"
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor(1) as threads:
        read = threads.submit((tmp_path / "pipe").read_bytes)
        write_atomically(tmp_path / "pipe", b"text")
    assert read.result() == b"text"
