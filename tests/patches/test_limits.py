import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from patches.small_subject import CHANGE, PATH

MIB = 1 << 20
# The reader, in a process with 600 MiB of address space and 10 CPU seconds.
CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from poracle_py import PoracleError
from poracle_py.patches import apply_candidate, read_candidates
from poracle_py.subjects import Subject, SubjectKind
subject = Subject(SubjectKind.FOLDER, "", Path(sys.argv[2]), source_roots=("src/main/java",))
try:
    apply_candidate(read_candidates([Path(sys.argv[1])], bool).candidates[0], subject)
except PoracleError as error:
    print(error)
"""


def bomb(head, unit, mebibytes):
    return gzip.compress(head) + gzip.compress(unit * (MIB // len(unit))) * mebibytes


TOO_MUCH = {
    "larger than 16 MiB": lambda: [bomb(b"", b"x", 2000)],
    "more than 512 MiB": lambda: [bomb(b"[{}", b" ", 600)],
    "more than 4,096 MiB": lambda: [gzip.compress(bytes(15 * MIB))] * 280,
    "more than 4,000,000 JSON values": lambda: [bomb(b"[", b"{},", 40)],
    "more than 4,000,000 lines": lambda: [bomb(b"", b"{}\n", 40)],
    "more than 250,000 patches": lambda: [b"[[]" + b",0" * 1_000_000 + b"]"],
    "more than 500,000 lines": lambda: [(CHANGE.diff() + "+a\n" * 4_000_000).encode()],
    "larger than 2 MiB": lambda: [b"void f() {" + b"a;" * 4 * MIB],
    "nested more than 500": lambda: [b"void f() {" + b"a<" * 200_000],
    "more than 10,000 members": lambda: [b"void f() {}" * 11_000],
    "more than 10,000 hunks": lambda: [(CHANGE.diff() + "@@\n" * 400_000).encode()],
    "nested too deeply": lambda: [b"[" * 3 * MIB],
    "nested more than 64": lambda: [b""],
    "is not in": lambda: [f"//*\n//{PATH} ------ 3\n//*\n===Buggy Code===\n{'a ' * MIB}\n===Patch Code===".encode()],
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("cause", TOO_MUCH)
def test_too_much_is_refused_quickly_under_a_memory_cap(cause, tmp_path, subject):
    folder = tmp_path / "patches"
    (folder / ("deep/" * 400 if cause.endswith("64") else "")).mkdir(parents=True)
    for number, content in enumerate(TOO_MUCH[cause]()):
        (folder / str(number)).write_bytes(content)
    done = subprocess.run([sys.executable, "-c", CAPPED, folder, subject.root], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert cause in done.stdout


def test_fuzzing_the_readers_gives_only_patches_and_clear_errors(tmp_path):
    pytest.importorskip("atheris")
    command = [sys.executable, Path(__file__).with_name("fuzz_readers.py"), "-seed=1", "-runs=500"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    assert "Done 500 runs" in done.stderr
