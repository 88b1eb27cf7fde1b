import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from lab import REPOSITORY, poracle, wait_until

DEMO = ("validate", "--bug", "Demo1", "--runs", 3000, "--patches")


def test_the_bundled_example_from_verdicts_to_replay(tmp_path, cache):
    report = tmp_path / "report.json"
    done = poracle(*DEMO, REPOSITORY / "patches/Demo1", "--json", report, "--keep", tmp_path / "kept")
    assert (done.returncode, done.stderr) == (0, "")
    assert "1 of 6 patches left: 1 survived, 4 rejected, 1 implausible" in done.stdout
    assert "original  1.0" in done.stdout and "patched   0.5   (off by 0.5)" in done.stdout
    (kept,) = (tmp_path / "kept").glob("[!.]*")
    assert kept.read_bytes() == (REPOSITORY / "patches/Demo1/mean-of-middle-two.diff").read_bytes()
    stored = json.loads(report.read_text())
    assert {"schema_version", "bug", "seed", "subject", "environment", "patches"} <= stored.keys()
    assert {"id", "verdict", "reason", "inputs_compared", "seconds", "rank", "score", "group"} <= set(
        stored["patches"][0]
    )

    replayed = poracle("replay", report, "always-average.diff")
    assert replayed.returncode == 0 and "is reproduced" in replayed.stdout
    stored["patches"][0]["witness"]["encoded"] = "[[5]]"
    report.write_text(json.dumps(stored))
    assert poracle("replay", report, "always-average.diff").returncode == 1
    assert "has no witness" in poracle("replay", report, "mean-of-middle-two.diff").stderr


def test_the_readmes_example_on_the_stand_in_release(cache):
    done = poracle(
        "validate", "--bug", "Math95", "--patches", REPOSITORY / "patches/Math95", "--runs", 4000, "--json", "-"
    )
    report = json.loads(done.stdout)
    assert report["subject"]["kind"] == "release"
    left = {patch["id"]: patch["verdict"] for patch in report["patches"] if patch["verdict"] != "rejected"}
    assert left == {"mean-where-it-exists.diff": "survived"}


def test_the_status_is_1_when_no_patch_is_left(cache):
    assert poracle(*DEMO, REPOSITORY / "patches/Demo1/always-average.diff").returncode == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--bug", "Nonsense", "--patches", "."), "not a known bug"),
        (("--bug", "Demo1", "--patches", "absent"), "absent"),
        (("--bug", "Demo1"), "give --patches"),
        (("--bug", "Demo1", "--patches", ".", "--budget", "soon"), "--budget must be"),
        (("--bug", "Demo1", "--patches", ".", "--budget", "1s", "--runs", 5), "not both"),
        (("--bug", "Demo1", "--patches", ".", "--java-home", "."), "no JDK"),
        (("--bug", "Demo1", "--patches", ".", "--json", "."), "--json cannot write"),
        (("--bug", "Demo1", "--patches", ".", "--keep", "kept"), "overlaps"),
    ],
)
def test_bad_input_gives_status_2_and_one_line(tmp_path, cache, arguments, cause):
    done = poracle("validate", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.fixture
def subject(lab):
    lab.source('\npublic static String f(int x) { return "a"; }\n')
    lab.patch("[bold]wrong[red]", '"a"', '"[/oops] \\033[2J"')
    lab.patch("fine", '"a"', '"A".toLowerCase()')
    lab.harness("""
        @harness(x=ints())
        def same(java, x):
            preserve_if(True, java["p.S"].f(x))
    """)
    return lab


def test_a_mistake_in_a_harness_gives_status_2_with_its_file_and_line(subject):
    subject.harness("@harness()\ndef wrong(java):\n    undefined()\n")
    done = poracle(*subject.arguments())
    assert done.returncode == 2
    assert f"{subject.harness_file}, line 4: NameError" in done.stderr


def test_users_text_stays_text_in_the_table(subject):
    done = poracle(*subject.arguments(), "--runs", 10)
    assert "[bold]wrong[red]" in done.stdout and "[/oops]" in done.stdout and "\033" not in done.stdout


def children_of(pid):
    return [int(child) for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_supervisor_leaves_no_process_and_ctrl_c_keeps_the_verdicts(subject, how):
    marker, report = subject.folder / "fuzzing", subject.folder / "report.json"
    subject.harness(f"""
        import itertools, pathlib
        runs = itertools.count()

        @harness(x=ints())
        def same(java, x):
            if next(runs) == 20_000:
                pathlib.Path({str(marker)!r}).touch()
            preserve_if(True, java["p.S"].f(x))
    """)
    command = [sys.executable, "-m", "poracle_py", *subject.arguments(), "--budget", "1h", "--json", report]
    environment = os.environ | {"TMPDIR": str(subject.folder)}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
        wait_until(marker.exists)
        children = children_of(process.pid)
        process.send_signal(how)
    assert children
    wait_until(lambda: not any(map(is_running, children)))
    if how == signal.SIGINT:
        assert process.returncode == 130
        assert [patch["verdict"] for patch in json.loads(report.read_text())["patches"]] == ["rejected", "inconclusive"]


def test_the_library_starts_no_jvm_in_the_callers_process(cache):
    program = (
        "import sys, poracle_py\n"
        f"report = poracle_py.validate(bug='Demo1', patches={str(REPOSITORY / 'patches/Demo1')!r}, runs=3000)\n"
        "print(len(report.left), 'jpype' in sys.modules, 'libjvm' in open('/proc/self/maps').read())"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["1", "False", "False"]


def test_bugs_lists_the_catalogue_with_its_stand_ins():
    row = next(line for line in poracle("bugs").stdout.splitlines() if line.startswith("Math95 "))
    assert "commons-math:2.0" in row and "F distribution" in row


def test_check_prints_a_harnesss_health(cache):
    fix = REPOSITORY / "patches/Demo1/mean-of-middle-two.diff"
    done = poracle("check", "--bug", "Demo1", "--runs", 300, "--reference", fix)
    assert done.returncode == 0
    assert "6 of 6 lines" in done.stdout and "The harness is healthy" in done.stdout


def test_doctor_says_how_to_mend_what_is_missing(tmp_path, cache):
    assert poracle("doctor").returncode == 0
    done = poracle("doctor", env=os.environ | {"JAVA_HOME": str(tmp_path), "PATH": str(tmp_path)})
    assert done.returncode == 2
    assert "install a JDK" in " ".join(done.stdout.split()) and "Install Maven" in done.stdout


def test_folders_with_non_ascii_names_work_under_the_c_locale(tmp_path):
    (tmp_path / "tëmp dir").mkdir()
    places = {"TMPDIR": str(tmp_path / "tëmp dir"), "PORACLE_CACHE_DIR": str(tmp_path / "cäche"), "LC_ALL": "C"}
    done = poracle(*DEMO, REPOSITORY / "patches/Demo1", env=os.environ | places)
    assert (done.returncode, done.stderr) == (0, "")
    assert list((tmp_path / "tëmp dir").iterdir()) == []
