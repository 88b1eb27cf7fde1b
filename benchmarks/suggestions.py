"""For how many bugs `poracle suggest` yields a plausible patch, and a surviving one.

    python -m benchmarks.suggestions PROJECTS OUT [--sample N] [--tries N] [--runs N]

PROJECTS holds a buggy checkout for each bug, named after it. What already has a result in OUT is not run again.
"""

import argparse
from pathlib import Path
from random import Random

from poracle_py import PoracleError, Report, Verdict, validate
from poracle_py.pipeline.suggesting import Suggestions, suggest


def verdicts(project: Path, out: Path, tries: int, runs: int) -> set[Verdict]:
    """Of the first five suggestions that pass the failing tests."""
    bug = project.name
    suggested, validated = out / f"{bug}.suggested.json", out / f"{bug}.validated.json"
    if not suggested.exists():
        suggest(bug, project=project, out=out / bug, tries=tries, count=5).deliver(suggested)
    patches = Suggestions.model_validate_json(suggested.read_bytes()).patches
    passing = [out / bug / patch.id for patch in patches if patch.passes]
    if not passing:
        return set()
    if not validated.exists():
        validate(bug, passing, project=project, runs=runs, jobs=1, fresh=True, groups=False, json=validated)
    return {patch.verdict for patch in Report.load(validated).patches}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--sample", type=int, help="only so many bugs, in an order drawn with a fixed seed")
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--runs", type=int, default=500)
    given = parser.parse_args()
    projects = sorted(folder for folder in given.projects.iterdir() if folder.is_dir())
    Random(1).shuffle(projects)
    found: dict[str, set[Verdict]] = {}
    for project in projects[: given.sample]:
        try:
            found[project.name] = verdicts(project, given.out, given.tries, given.runs)
        except PoracleError as error:
            found[project.name] = set()
            print(f"{project.name}: {error}")
    for what, wanted in (
        ("is plausible", set(Verdict) - {Verdict.INVALID, Verdict.IMPLAUSIBLE}),
        ("survives", {Verdict.SURVIVED}),
    ):
        bugs = sorted(bug for bug in found if found[bug] & wanted)
        print(f"Some patch {what} for {len(bugs)} of {len(found)} bugs: {' '.join(bugs)}")


if __name__ == "__main__":
    main()
