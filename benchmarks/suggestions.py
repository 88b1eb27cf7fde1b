"""For how many bugs `poracle suggest` yields a plausible patch, and a surviving one.

    python -m benchmarks.suggestions PROJECTS OUT [--tries N] [--runs N]

PROJECTS holds a buggy checkout for each bug, named after it. A bug that already has a result in OUT is not run again.
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

from poracle_py import PoracleError, Verdict, validate
from poracle_py.pipeline.suggesting import suggest


def measure(project: Path, out: Path, tries: int, runs: int) -> dict[str, Any]:
    started = time.monotonic()
    found = suggest(project.name, project=project, out=out, tries=tries, count=10)
    result: dict[str, Any] = {"seconds": time.monotonic() - started, "suggested": found.model_dump(), "verdicts": {}}
    if passing := [out / patch.id for patch in found.patches if patch.passes]:
        report = validate(
            project.name, passing, project=project, tests="relevant", runs=runs, jobs=1, fresh=True, groups=False
        )
        result["verdicts"] = {patch.id: patch.verdict for patch in report.patches}
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--tries", type=int, default=300)
    parser.add_argument("--runs", type=int, default=500)
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    verdicts = {}
    for project in sorted(folder for folder in given.projects.iterdir() if folder.is_dir()):
        record = given.out / f"{project.name}.json"
        if not record.exists():
            try:
                result = measure(project, given.out / project.name, given.tries, given.runs)
            except PoracleError as error:
                result = {"error": str(error), "verdicts": {}}
            record.write_text(json.dumps(result))
        verdicts[project.name] = set(json.loads(record.read_bytes())["verdicts"].values())
    for what, wanted in (
        ("passes the failing tests", set(Verdict)),
        ("is plausible", set(Verdict) - {Verdict.INVALID, Verdict.IMPLAUSIBLE}),
        ("survives", {Verdict.SURVIVED}),
    ):
        bugs = [bug for bug, found in verdicts.items() if found & wanted]
        print(f"Some patch {what} for {len(bugs)} of {len(verdicts)} bugs: {' '.join(bugs)}")


if __name__ == "__main__":
    main()
