"""Measures exercises: how long they take to make and to grade, and whether guessing finds the correct patch.

python -m benchmarks.classroom make OUT --seed 1 [BUG...]     each bug of `poracle exercise list` by default
python -m benchmarks.classroom guess OUT
python -m benchmarks.classroom grade OUT/Math95-1 --students 60
"""

import argparse
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from poracle_py.classroom.exercise import Handout
from poracle_py.classroom.lessons import list_exercises
from poracle_py.pipeline.ranking import rank

Measure = Callable[[str, Sequence[str]], float]
"""Of one diff, given the others."""

_BAD = (
    "import time\ntime.sleep(3600)\n",
    "import os\nos._exit(1)\n",
    "def (\n",
    "from poracle_py import *\n@harness(x=ints())\ndef strict(java, x):\n    expect(False)\n",
    "import sys\nwhile True:\n    print('x' * 9999, file=sys.stderr)\n",
    "import os, time\nfor _ in range(3):\n    os.fork()\nos.setsid()\ntime.sleep(3600)\n",
)


def poracle(*arguments: object) -> tuple[subprocess.CompletedProcess[str], dict[str, float]]:
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    command = [sys.executable, "-m", "poracle_py", "exercise", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return done, {"seconds": round(time.monotonic() - started, 1), "cpu": round(cpu, 1)}


def make(out: Path, bugs: Sequence[str], seed: int, check: bool) -> None:
    """Exercises that are there already are passed over."""
    for bug in bugs or [lesson.bug for lesson in list_exercises()]:
        if (folder := out / f"{bug}-{seed}").exists():
            continue
        done, times = poracle("new", "--bug", bug, "--seed", seed, "--out", folder)
        row: dict[str, object] = {"bug": bug, "seed": seed, **times, "error": done.stderr.strip()}
        if check and not done.returncode:
            tried, _ = poracle("try", folder, "--harness", folder / "instructor/harness.py", "--json", "-")
            left = [patch["id"] for patch in json.loads(tried.stdout)["patches"] if patch["verdict"] != "rejected"]
            row["leaves_the_correct_one"] = left == [Handout.open(folder).key().correct]
        print(json.dumps(row), flush=True)


def _lines(diff: str, signs: str = "-+") -> list[str]:
    return [
        line[1:].strip() for line in diff.splitlines() if line[:1] in tuple(signs) and line[:4] not in ("--- ", "+++ ")
    ]


def _words(diff: str, signs: str = "+") -> list[str]:
    return re.findall(r"\w+|[<>=!&|+-]+|\S", " ".join(_lines(diff, signs)))


def _conditions(diff: str, sign: str) -> int:
    return sum(word in ("if", "?", "&&", "||") for word in _words(diff, sign))


def _distance(diff: str, other: str) -> float:
    return 1 - SequenceMatcher(None, _words(diff, "-+"), _words(other, "-+"), autojunk=False).ratio()


def _oddness(diff: str, others: Sequence[str], parts: Callable[[str], list[str]]) -> float:
    """How far it is from what a majority of the patches do."""
    votes = Counter(part for other in (diff, *others) for part in set(parts(other)))
    return len(set(parts(diff)) ^ {part for part, count in votes.items() if count > (len(others) + 1) / 2})


MEASURES: dict[str, Measure] = {
    "File size": lambda diff, _: len(diff),
    "Changed lines": lambda diff, _: len(_lines(diff)),
    "Added tokens": lambda diff, _: len(_words(diff)),
    "Added conditions": lambda diff, _: _conditions(diff, "+") - _conditions(diff, "-"),
    "Distance to all others": lambda diff, others: sum(_distance(diff, other) for other in others),
    "Distance to the nearest": lambda diff, others: min(_distance(diff, other) for other in others),
    "Compressed size": lambda diff, _: len(zlib.compress(diff.encode())),
    "Distance to the majority's lines": lambda diff, others: _oddness(diff, others, _lines),
    "Distance to the majority's tokens": lambda diff, others: _oddness(diff, others, _words),
}


def guess(out: Path) -> None:
    """How often each way of guessing is right, with ties shared."""
    hits: dict[str, list[list[float]]] = {}
    for key_file in sorted(out.glob("*/instructor/key.json")):
        handout = Handout.open(key_file.parents[1])
        diffs = {name: diff.decode("latin-1") for name, diff in handout.diffs().items()}
        patches, project = handout.folder / "patches", handout.folder / "project"
        values: dict[str, dict[str, float]] = {
            "Name": {name: number for number, name in enumerate(diffs)},
            "File time": {name: (patches / name).stat().st_mtime_ns for name in diffs},
            "`poracle rank`": {patch.id: patch.rank or 0 for patch in rank(patches).patches},
            "`poracle rank --project`": {patch.id: patch.rank or 0 for patch in rank(patches, project=project).patches},
        }
        for title, measure in MEASURES.items():
            values[title] = {name: measure(diffs[name], [diffs[o] for o in diffs if o != name]) for name in diffs}
        for title, found in values.items():
            ordered, own = sorted(found.values()), found[handout.key().correct]
            shares = [(ordered[place] == own) / ordered.count(own) for place in (0, len(ordered) // 2, -1)]
            hits.setdefault(title, []).append(shares)
    print(f"{len(hits['Name'])} exercises\n\n| Guess by | Least | Middle | Most |\n|---|---|---|---|")
    for title, rows in hits.items():
        print(f"| {title} | {' | '.join(f'{statistics.mean(column):.0%}' for column in zip(*rows, strict=True))} |")


def grade(exercise: Path, students: int, jobs: int) -> None:
    """A tenth of the class misbehaves, and the rest hand in the instructor's harness, which takes the whole search."""
    model = (exercise / "instructor/harness.py").read_text() + f'PICK = "{Handout.open(exercise).key().correct}"\n'
    with tempfile.TemporaryDirectory() as scratch:
        (handed_in := Path(scratch, "class")).mkdir()
        for number in range(students):
            (handed_in / f"{number:03}.py").write_text(model if number % 10 else _BAD[number // 10 % len(_BAD)])
        done, times = poracle(
            "grade", exercise, handed_in, "--out", Path(scratch, "out"), "--jobs", jobs, "--json", "-"
        )
    scores = Counter(found["score"] for found in json.loads(done.stdout)["grades"])
    print(json.dumps({"students": students, **times, "scores": scores}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("make", "guess", "grade"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("bugs", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--check", action="store_true", help="Run the instructor's harness on the students' copy.")
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_intermixed_args()
    if given.what == "make":
        make(given.folder, given.bugs, given.seed, given.check)
    elif given.what == "guess":
        guess(given.folder)
    else:
        grade(given.folder, given.students, given.jobs)


if __name__ == "__main__":
    main()
