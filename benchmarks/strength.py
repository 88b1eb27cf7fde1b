"""The share of seeded bugs that each harness of the catalogue catches. A run that was cut short carries on."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

import poracle_py
from benchmarks.commands import existing, positive
from benchmarks.tables import table
from poracle_py.pipeline.catalogue import bug_order
from poracle_py.reports.health import Health, SeededOutcome

# The benchmark's real fixes carry a line that does nothing, and a bug seeded into it could not be caught.
_IDLE_LINE = re.compile(rb"^\+\s*if \(System\.out [!=]= null\) System\.currentTimeMillis\(\);", re.MULTILINE)


def measure(bug: str, arguments: Namespace) -> Health:
    result = arguments.out / f"{bug}.json"
    if not result.exists():
        (real_fix,) = (arguments.patches / bug).glob("*_bug*")
        reference = arguments.out / real_fix.name
        reference.write_bytes(_IDLE_LINE.sub(b"+;", real_fix.read_bytes()))
        effort = {name: getattr(arguments, name) for name in ("count", "runs", "seed")}
        project, harness = arguments.projects / bug, arguments.harnesses and arguments.harnesses / f"{bug}.py"
        health = poracle_py.check(bug, project=project, harness=harness, reference=reference, strength=True, **effort)
        health.deliver(result)
    return Health.model_validate_json(result.read_bytes())


def main() -> None:
    parser = ArgumentParser("python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--projects", type=existing, required=True, help="holds a buggy checkout for each bug")
    parser.add_argument("--patches", type=existing, required=True, help="holds BUG/<Project>_bug<N>, the real fix")
    parser.add_argument("--out", type=Path, required=True, help="receives the result for each bug")
    parser.add_argument("--harnesses", type=existing, help="another version of the catalogue")
    parser.add_argument("--bugs", nargs="+", metavar="BUG", help="only these")
    parser.add_argument("--count", type=positive, default=20)
    parser.add_argument("--runs", type=positive, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    rows = {}
    for bug in arguments.bugs or sorted((folder.name for folder in arguments.patches.iterdir()), key=bug_order):
        strength = measure(bug, arguments).strength
        outcomes = [seeded.outcome for seeded in strength.bugs] if strength else []
        rows[bug] = [len(outcomes), *map(outcomes.count, SeededOutcome)]
    rows["All"] = list(map(sum, zip(*rows.values(), strict=True)))
    head = ["Bug", "Seeded", *(outcome.capitalize() for outcome in SeededOutcome)]
    print(table(head, ([bug, *map(str, counts)] for bug, counts in rows.items())))


if __name__ == "__main__":
    main()
