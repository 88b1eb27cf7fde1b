"""How many witnesses become JUnit tests that fail on their patch and pass on the real fix.

python -m benchmarks.exports REPORTS PATCHES OUT [--every BUG ...]

REPORTS holds a `<Bug>.json` from `validate` for each bug, and PATCHES a folder for each with its `<Project>_bug<N>`.
It tries each bug's first witness, or every witness of the named bugs. A second call goes on where the first stopped.
"""

import argparse
import json
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from poracle_py import PoracleError, Report
from poracle_py.pipeline.exporting import export_junit
from poracle_py.reports.junit.statements import NOT_FOLLOWED


def witnesses(reports: Path, every: list[str]) -> Iterator[tuple[str, Report, str]]:
    for file in [reports / f"{bug}.json" for bug in every] or sorted(reports.glob("*.json")):
        report = Report.load(file)
        ids = [patch.id for patch in report.patches if patch.witness]
        yield from ((file.stem, report, patch_id) for patch_id in (ids if every else ids[:1]))


def export(bug: str, report: Report, patch_id: str, patches: Path, out: Path) -> dict[str, Any]:
    fix = patches / bug / re.sub(r"(\d+)$", r"_bug\1", bug)
    started = time.monotonic()
    try:
        test = export_junit(report, patch_id, out / bug, reference=fix)
    except PoracleError as error:
        return {"refused": str(error)}
    is_whole = NOT_FOLLOWED not in test.file.read_text()
    return {"file": str(test.file), "whole": is_whole, "seconds": round(time.monotonic() - started, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("reports", "patches", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--every", nargs="+", default=[], metavar="BUG")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    with (given.out / "results.jsonl").open("a+") as log:
        log.seek(0)
        done = {(row["bug"], row["id"]): row for row in map(json.loads, log)}
        rows = []
        for bug, report, patch_id in witnesses(given.reports, given.every):
            if (row := done.get((bug, patch_id))) is None:
                row = {"bug": bug, "id": patch_id} | export(bug, report, patch_id, given.patches, given.out)
                print(json.dumps(row), file=log, flush=True)
            rows.append(row)
    for row in rows:
        if "refused" in row:
            print(f"{row['bug']}: {row['refused']}")
    exported = [row for row in rows if "file" in row]
    whole = len([row for row in exported if row["whole"]])
    print(f"{len(exported)} of {len(rows)} exported; {whole} follow the whole harness.")


if __name__ == "__main__":
    main()
