import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from lab import poracle, verdicts, wait_until

from poracle_py import PoracleError
from poracle_py.jvm.launch import BRIDGE_JAR, jvm_options
from poracle_py.jvm.toolchain import Toolchain, ToolchainLost
from poracle_py.pipeline.safekeeping import Unfinished
from poracle_py.subjects import find_jdk

RIGHT = {"fine": "survived", "unfixed": "implausible", "wrong": "rejected"}


@pytest.fixture
def subject(lab):
    lab.source("\npublic static int f(int x) { return x == 1 ? 0 : x; }\n")
    lab.test("\n@Test public void one() { assertEquals(1, S.f(1)); }\n")
    for name, code in {"fine": "x", "unfixed": "-x", "wrong": "1"}.items():
        lab.patch(name, "x == 1 ? 0 : x", code)
    lab.harness("""
        @harness(x=ints())
        def same(java, x):
            preserve_if(x != 1, java["p.S"].f(x))
    """)
    return lab


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def own_children(word):
    return [child for child in psutil.Process().children() if is_running(child) and word in " ".join(child.cmdline())]


def test_killing_both_jvms_at_every_stage_changes_no_verdict(subject):
    stages = ["Compiling the subject", "Running tests", "Fuzzing"]
    killed = []

    def progress(line):
        if stages and line.startswith(stages[0]):
            for child in own_children("poracle-bridge.jar") + own_children("poracle_py.fuzzing.worker"):
                child.kill()
                killed.append(child)
            stages.pop(0)

    assert verdicts(subject.validate(progress=progress)) == RIGHT
    assert not stages and len(killed) >= 4


def test_a_toolchain_that_is_killed_again_and_again_is_not_blamed_on_a_patch(tmp_path, cache):
    def killed(entry):
        own_children(str(tmp_path))[0].kill()
        return entry.summarise(str(tmp_path), "", "")

    with Toolchain(find_jdk(), tmp_path) as toolchain, pytest.raises(PoracleError, match="killed 4 times") as failure:
        toolchain.call(killed)
    assert not isinstance(failure.value, ToolchainLost)


def test_ctrl_c_in_the_middle_of_a_call_to_the_toolchain_keeps_the_verdicts(subject, tmp_path):
    marker, report = tmp_path / "testing", tmp_path / "report.json"
    subject.patch("broken", "x == 1 ? 0 : x", "x x")
    wait = f'new java.io.File("{marker}").createNewFile(); Thread.sleep(60_000); S.f(1);'
    subject.test(f"@Test public void one() throws Exception {{ {wait} }}")
    command = [sys.executable, "-m", "poracle_py", *subject.arguments(), "--json", report]
    with subprocess.Popen(command, env=os.environ | {"PORACLE_ALLOW": "files"}, stderr=subprocess.PIPE) as process:
        wait_until(marker.exists)
        process.terminate()
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    found = {patch["id"]: patch["verdict"] for patch in json.loads(report.read_text())["patches"]}
    assert found == dict.fromkeys(RIGHT, "inconclusive") | {"broken": "invalid"}


def test_a_toolchain_ends_if_its_supervisor_is_gone_before_it_has_started(tmp_path):
    command = [find_jdk().java, *jvm_options(tmp_path), "-jar", BRIDGE_JAR]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=tmp_path) as process:
        process.stdout.close()
        process.stdin.write(b"token\n")
        process.stdin.close()
        try:
            assert process.wait(30) == 1
        finally:
            process.kill()


def test_a_patch_that_javac_never_finishes_is_inconclusive(subject, monkeypatch):
    monkeypatch.setattr("poracle_py.jvm.variants.COMPILE_SECONDS", 0.5)
    subject.patch("endless", "x == 1 ? 0 : x", f"{'java.util.List.of(' * 150}x{')' * 150}.size()")
    report = subject.validate(patches=subject.patches / "endless")
    assert verdicts(report) == {"endless": "inconclusive"}
    assert "javac did not finish" in report.patch("endless").reason


def test_a_killed_supervisor_leaves_its_verdicts_and_witnesses_and_nothing_else(subject, cache):
    report, temporary = subject.folder / "report.json", subject.folder / "tmp"
    temporary.mkdir()
    command = [sys.executable, "-m", "poracle_py", *subject.arguments(), "--budget", "1h", "--jobs", "1"]
    with subprocess.Popen([*command, "--json", report], env=os.environ | {"TMPDIR": str(temporary)}) as process:
        try:
            wait_until(lambda: report.exists() and '"rejected"' in report.read_text())
            children = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()
    wait_until(lambda: not any(map(is_running, children)))
    assert not list(temporary.iterdir())
    saved = json.loads(report.read_text())
    assert saved["interrupted"]
    assert {patch["id"]: patch["verdict"] for patch in saved["patches"]} == RIGHT | {"fine": "inconclusive"}
    witness = json.dumps(saved["patches"][2]["witness"]["encoded"])
    assert any(f'"witnesses": [["same", {witness}]]' in file.read_text() for file in cache.glob("inputs/*.json"))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_build_tool_and_its_children_end_with_the_supervisor(tmp_path, how):
    program = (
        "from poracle_py.subjects.tools import run_tool; run_tool(['sh', '-c', 'sleep 99 & sleep 0.2; >on; wait'], '.')"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        wait_until((tmp_path / "on").exists)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
    assert len(children) >= 2
    wait_until(lambda: not any(map(is_running, children)))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")  # noqa: PTH110
def test_a_report_that_cannot_be_written_is_shown_and_kept_in_the_cache(subject):
    (subject.folder / "report.json").symlink_to("/dev/full")
    done = poracle(*subject.arguments(), "--runs", 100, "--json", subject.folder / "report.json")
    assert done.returncode == 2
    assert "1 of 3 patches left" in done.stderr and "No space left on device" in done.stderr
    with open(done.stderr.rpartition("The report is in ")[2].removesuffix(".\n")) as saved:  # noqa: PTH123
        assert {patch["id"]: patch["verdict"] for patch in json.load(saved)["patches"]} == RIGHT


def test_what_happens_on_a_full_disk_is_no_evidence_and_earlier_verdicts_are_kept(subject, monkeypatch):
    def progress(line):
        if line.startswith("Fuzzing"):
            monkeypatch.setattr(shutil, "disk_usage", lambda _: full)

    full = shutil.disk_usage(".")._replace(free=0)
    with pytest.raises(Unfinished, match=r"is full.*The verdicts reached so far are in") as failure:
        subject.validate(progress=progress)
    assert verdicts(failure.value.report) == {"fine": "inconclusive", "unfixed": "implausible", "wrong": "inconclusive"}
    assert failure.value.saved_in.is_file()


def test_a_cache_in_which_every_file_is_damaged_changes_no_verdict(subject, cache, tmp_path, monkeypatch):
    with suppress(OSError):
        shutil.copytree(cache / "jvm", tmp_path / "own/jvm")
    monkeypatch.setenv("PORACLE_CACHE_DIR", str(tmp_path / "own"))
    subject.validate()
    for file in (tmp_path / "own").rglob("*"):
        if file.is_file():
            os.truncate(file, file.stat().st_size // 2)
    assert verdicts(subject.validate(fresh=False)) == RIGHT
    assert not list(tmp_path.glob("own/jvm/*.jsa"))


def test_a_worker_that_keeps_ending_early_with_status_0_is_not_survival(subject):
    subject.harness("import os\n@harness()\ndef early(java):\n    os._exit(0)\n")
    with pytest.raises(PoracleError, match=r"ended the worker \(exit status 0"):
        subject.validate(patches=subject.patches / "fine", tests="none")


def test_an_output_beyond_the_limit_is_no_witness_and_stops_no_other(lab):
    lab.source('\npublic static Object f(int x) { return "a"; }\n')
    lab.patch("huge", '"a"', '"a".repeat(10_000_001)')
    lab.patch("wrong", '"a"', '"b"')
    lab.harness('@harness(x=ints())\ndef same(java, x):\n    preserve_if(True, java["p.S"].f(x))\n')
    report = lab.validate(runs=5)
    assert verdicts(report) == {"huge": "inconclusive", "wrong": "rejected"}
    assert "more than 10,000,000" in report.patch("huge").reason
