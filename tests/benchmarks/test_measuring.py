import sys
from itertools import islice

import pytest

pytest.importorskip("psutil")

from benchmarks.bugs import BUGS, FLOODS, HARNESSES
from benchmarks.copies import multiplied
from benchmarks.processes import Usage, measure
from benchmarks.rejection import Timing, timing_of
from benchmarks.trials import Outcome, Trial
from poracle_py.errors import PoracleError
from poracle_py.patches import FileChange, Patch
from poracle_py.reports.model import Verdict


def trial(**outcomes):
    return Trial(Usage(0, 0, 0, 0), {name: Outcome(*end, 1) for name, end in outcomes.items()})


def test_every_bug_has_a_pair_of_harnesses():
    for name in (*BUGS, *FLOODS.values()):
        assert {file.suffix for file in HARNESSES.glob(f"{name}.*")} == {".py", ".java"}


def test_the_last_rejection_is_the_time():
    assert timing_of(trial(a=(Verdict.REJECTED, 2), b=(Verdict.REJECTED, 1)), 10) == Timing(2, ())


@pytest.mark.parametrize("end", [(Verdict.SURVIVED, 3), (Verdict.INVALID, 3), (Verdict.REJECTED, 11)])
def test_a_miss_is_charged_the_limit(end):
    assert timing_of(trial(a=(Verdict.REJECTED, 2), b=end), 10) == Timing(10, ("b",))


def test_copies_differ_inside_the_changed_method():
    before = "class A { int f() { return 1; } int g() { return 2; } }"
    patch = Patch("p", (FileChange("A.java", before, before.replace("2", "3")),))
    copies = list(islice(multiplied([patch]), 3))
    assert len({copy.id for copy in copies}) == len({copy.changes for copy in copies}) == 3
    assert "g() { int copyNumber = 2; return 3; }" in copies[2].changes[0].after


def test_the_memory_of_a_child_process_counts():
    child = "import time; held = b'x' * 200_000_000; time.sleep(1)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert measure([sys.executable, "-c", parent], sampled=True).peak_bytes > 200_000_000


def test_a_failed_command_is_not_a_measurement():
    with pytest.raises(PoracleError, match="broken"):
        measure([sys.executable, "-c", "raise SystemExit('broken')"])
