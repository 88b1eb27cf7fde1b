"""How often `poracle draft`, given no patch, writes a harness that runs and reaches the buggy method."""

import argparse
import tempfile
from pathlib import Path

import poracle_py
from poracle_py.patches import apply_candidate, changed_lines, read_candidates
from poracle_py.source.declarations import methods_of
from poracle_py.source.syntax import Syntax
from poracle_py.subjects import find_jdk, load_subject


def buggy_methods(bug: str, project: Path, fix: Path) -> set[str]:
    """As `check` names them. A fix that changes no method's text stands for the whole of its classes."""
    subject = load_subject(bug=bug, project=project, base=None, classpath=[], jdk=find_jdk(None))
    names = set()
    for change in apply_candidate(read_candidates([fix], lambda _: True).candidates[0], subject).changes:
        if any(changed_lines(change)):
            after = {method.text for method in methods_of(Syntax(change.after or ""))}
            methods = methods_of(Syntax(change.before or ""))
            for method in [method for method in methods if method.text not in after] or methods:
                name = "<init>" if method.signature.name == method.owner.rpartition(".")[2] else method.signature.name
                names.add(f"{method.owner.replace('.', '$')}.{name}")
    return names


def measure(bug: str, project: Path, fix: Path) -> str:
    wanted = buggy_methods(bug, project, fix)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "harness.py")
        drafting = poracle_py.draft(bug, project=project, out=file)
        health = poracle_py.check(bug, project=project, harness=file, runs=40)
    reached = any(method.lines_run and method.method in wanted for method in health.methods)
    in_python = sum("checks_of" not in "".join(harness.body) for harness in drafting.harnesses)
    return f"{'reached' if reached else 'missed'}\t{len(drafting.harnesses)} harnesses, {in_python} in Python"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--projects", type=Path, required=True, help="holds a checkout for each bug")
    parser.add_argument("--fixes", type=Path, required=True, help="holds <bug>.diff, the real fix")
    parser.add_argument("bugs", nargs="+")
    arguments = parser.parse_args()
    for bug in arguments.bugs:
        try:
            outcome = measure(bug, arguments.projects / bug, arguments.fixes / f"{bug}.diff")
        except poracle_py.PoracleError as error:
            outcome = f"failed\t{error}"
        print(f"{bug}\t{outcome}", flush=True)


if __name__ == "__main__":
    main()
