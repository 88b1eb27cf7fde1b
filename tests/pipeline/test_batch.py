import csv
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from lab import REPOSITORY, poracle, wait_until

import poracle_py
from poracle_py import PoracleError

BUGS = ("one", "two", "three", "four")


@pytest.fixture
def experiment(lab):
    """Four bugs of the user's own, whose harness logs each run of a bug and waits while `gate` exists."""
    lab.source("\npublic static int f(int x) { return x; }\n")
    records = [
        {"id": name, "bug": bug, "diff": lab.diff("return x;", code)}
        for bug in BUGS
        for name, code in {f"={bug}-wrong": "return -x;", f"{bug}-fine": "return x + 0 * x;"}.items()
    ]
    (lab.folder / "patches.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (lab.folder / "harnesses").mkdir()
    for bug in BUGS:
        shutil.copytree(lab.project, lab.folder / "projects" / bug)
        lab.harness(f"""
            import os, time
            with open({str(lab.folder / "log")!r}, "a") as log:
                print({bug!r}, os.getppid(), file=log)
            while {bug!r} == "three" and os.path.exists({str(lab.folder / "gate")!r}):
                time.sleep(0.05)

            @harness(x=ints(0, 9))
            def same(java, x):
                preserve_if(True, java["p.S"].f(x))
        """)
        lab.harness_file.rename(lab.folder / "harnesses" / f"{bug}.py")
    (lab.folder / "log").touch()
    return lab.folder


def command(folder, *more):
    places = {"patches": "patches.jsonl", "projects": "projects", "harnesses": "harnesses", "out": "out"}
    options = [part for option, name in places.items() for part in (f"--{option}", folder / name)]
    return [sys.executable, "-m", "poracle_py", "batch", *options, "--runs", "50", *more]


def started(folder):
    return [line.split() for line in (folder / "log").read_text().splitlines()]


def results(folder):
    return sorted((row["id"], row["verdict"]) for row in map(json.loads, (folder / "out/results.jsonl").open()))


EXPECTED = sorted(row for bug in BUGS for row in [(f"={bug}-wrong", "rejected"), (f"{bug}-fine", "survived")])


def test_a_killed_batch_resumes_without_losing_or_repeating_work(experiment):
    (experiment / "gate").touch()
    with subprocess.Popen(command(experiment, "--jobs", "1"), env=os.environ | {"TMPDIR": str(experiment)}) as process:
        wait_until(lambda: "three" in dict(started(experiment)))
        process.kill()
    assert [name for name, _ in results(experiment)] == ["=four-wrong", "=one-wrong", "four-fine", "one-fine"]
    (experiment / "gate").unlink()
    subprocess.run(command(experiment), check=True)
    assert results(experiment) == EXPECTED
    assert sorted(bug for bug, _ in started(experiment)) == ["four", "one", "three", "three", "two"]
    rows = list(csv.DictReader((experiment / "out/results.csv").open()))
    assert sorted((row["id"], row["verdict"]) for row in rows) == [(n.replace("=", "'="), v) for n, v in EXPECTED]


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_verdicts(experiment, cache):
    distributed = pytest.importorskip("distributed")
    (experiment / "gate").touch()
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads", "1", "--no-nanny"]
        environment = os.environ | {"TMPDIR": str(experiment)}
        workers = [subprocess.Popen([*worker, "--no-dashboard", "--host", "127.0.0.1"], env=environment) for _ in "ab"]
        try:
            cluster.wait_for_workers(2, timeout=60)
            with subprocess.Popen(command(experiment, "--scheduler", address)) as process:
                wait_until(lambda: "three" in dict(started(experiment)))
                # The workers must live on what they were sent.
                for name in ("projects", "harnesses"):
                    (experiment / name).rename(experiment / f"moved-{name}")
                os.kill(int(dict(started(experiment))["three"]), signal.SIGKILL)
                (experiment / "gate").unlink()
        finally:
            for process_left in workers:
                process_left.kill()
                process_left.wait()
    assert process.returncode == 0
    assert results(experiment) == EXPECTED
    assert [bug for bug, _ in started(experiment)].count("three") == 2


def test_a_bug_that_cannot_be_run_stops_no_other(tmp_path, cache):
    shutil.copytree(REPOSITORY / "patches/Demo1", tmp_path / "tree/Demo1")
    shutil.copytree(REPOSITORY / "patches/Demo1", tmp_path / "tree/Unknown")
    done = poracle("batch", "--patches", tmp_path / "tree", "--out", tmp_path / "out", "--runs", 3000)
    assert done.returncode == 2
    assert "Unknown could not be run" in done.stdout and "4 rejected" in done.stdout
    rows = [json.loads(line) for line in (tmp_path / "out/results.jsonl").open()]
    assert [row["verdict"] for row in rows if row["bug"] == "Unknown"] == [None] * 6


def test_someone_elses_results_are_not_overwritten(tmp_path, cache):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(PoracleError, match="did not write"):
        poracle_py.batch(REPOSITORY / "patches", tmp_path)
    assert (tmp_path / "results.csv").read_text() == "mine"
