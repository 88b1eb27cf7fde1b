"""Times every command and the library, on a small generated project and on a large one."""

import shlex
import subprocess
import sys
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path

from benchmarks.commands import measuring
from benchmarks.processes import measure
from benchmarks.shop import BUGGY_FILE, SIZES, write_shop
from benchmarks.tables import table
from poracle_py.cache.upkeep import remove

_WITH_HARNESS = "--project project --harness harness.py --runs 2000"
_VALIDATE = f"validate {_WITH_HARNESS} --patches patches --fresh --json report.json"
_MANY = "--patches batch --projects projects --runs 2000 --out out"
_PATCH = "1-incorrect.diff"
# In this order, since some read what an earlier one wrote. `out` is removed before each.
COMMANDS = {
    "--help": "--help",
    "bugs": "bugs",
    "exercise list": "exercise list",
    "validate, first run": _VALIDATE,
    "validate": _VALIDATE,
    "validate --html --keep": f"{_VALIDATE} --html page.html --keep out",
    "validate --auto": "validate --project project --patches patches --auto --runs 2000 --fresh",
    "replay": f"replay report.json {_PATCH}",
    "replay --junit": f"replay report.json {_PATCH} --junit out",
    "draft": "draft --project project --out out",
    "check": f"check {_WITH_HARNESS}",
    "check --strength": f"check {_WITH_HARNESS} --strength --reference fix.diff",
    "rank": "rank --project project --patches patches",
    "audit --patches": "audit --project project --patches patches",
    "audit --outcomes": "audit --outcomes outcomes.jsonl --sample {records}",
    "seed": f"seed --project project --file {BUGGY_FILE} --count {{patches}} --out out",
    "suggest": "suggest --project project --out out",
    "predict": f"predict --test test.txt --method project/{BUGGY_FILE}",
    "exercise new": "exercise new --project project --harness harness.py --patches patches --reference fix.diff"
    " --seed 1 --replace --out exercise",
    "exercise try": "exercise try exercise/student --harness harness.py",
    "exercise grade": "exercise grade exercise submissions --out out",
    "batch": f"batch {_MANY} --harnesses harnesses",
    "evaluate": f"evaluate {_MANY} --labels labels.csv --auto",
    "train ranker": "train ranker --records fixes.jsonl --out out",
    "train seeder": "train seeder --fixes fixes.jsonl --out out",
    "doctor": "doctor",
    "cache": "cache",
}
CALLS = {
    "validate()": "validate(project='project', patches='patches', harness='harness.py', runs=2000, fresh=True)",
    "rank()": "rank('patches', project='project')",
    "predict()": f"predict(Path('test.txt'), Path('project/{BUGGY_FILE}'))",
    "write_html()": "write_html(poracle_py.Report.load('report.json'), 'page.html')",
}
# The first call pays for the imports, which the command's row shows.
_SECOND_CALL = """
import os, time, poracle_py
from pathlib import Path
for _ in range(2):
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    poracle_py.{}
print(time.perf_counter() - wall, sum(os.times()[:4]) - cpu)
"""


@dataclass(frozen=True)
class Timing:
    row: str
    size: str
    seconds: float
    cpu_seconds: float


def _time(row: str, size: str, folder: Path) -> Timing:
    remove(folder / "out")
    if row in CALLS:
        said = subprocess.check_output([sys.executable, "-c", _SECOND_CALL.format(CALLS[row])], cwd=folder)
        return Timing(row, size, *map(float, said.split()))
    arguments = shlex.split(COMMANDS[row].format_map(vars(SIZES[size])))
    used = measure([sys.executable, "-m", "poracle_py", *arguments], folder=folder)
    return Timing(row, size, used.seconds, used.cpu_seconds)


def main() -> None:
    rows = [*COMMANDS, *CALLS]
    parser = ArgumentParser(prog="python -m benchmarks.timings", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=rows, default=rows, metavar="ROW", help="only these")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--work", type=Path, help="keep the inputs and outputs here, for a later run of some rows")
    parser.add_argument("--cache", type=Path, help="keep the cache here, for the same purpose")
    parser.add_argument("--json", type=Path, help="write every measurement to this file")
    arguments, cells = parser.parse_args(), {}
    with measuring(arguments) as (record, scratch):
        for size in arguments.sizes:
            folder = (arguments.work or scratch).absolute() / size
            if not folder.exists():
                write_shop(SIZES[size], folder)
            for row in arguments.rows:
                record.add("timings", timing := _time(row, size, folder))
                cells[row, size] = f"{timing.seconds:.2f} ({timing.cpu_seconds:.1f})"
    head = ["Seconds (of CPU)", *arguments.sizes]
    print(table(head, ([f"`{row}`", *(cells[row, size] for size in arguments.sizes)] for row in arguments.rows)))


if __name__ == "__main__":
    main()
