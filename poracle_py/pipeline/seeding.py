"""`seed` and `train seeder`: realistic bugs as diffs, and the model that they come from."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.folders import own_files, write_folder
from poracle_py.patches import as_diff
from poracle_py.patches.subject_files import files_of
from poracle_py.pipeline import options
from poracle_py.pipeline.options import DEFAULT_SEED, PathLike
from poracle_py.pipeline.seeded import seeded_variants
from poracle_py.pipeline.seeding_options import DEFAULT_COUNT, Operators, bug_count
from poracle_py.pipeline.verdicts import storable
from poracle_py.pipeline.workspace import Workspace, open_workspace
from poracle_py.reports.seeding import SeededDiff, Seeding
from poracle_py.reports.wording import count as counted
from poracle_py.seeding.history import mine_fixes
from poracle_py.seeding.model import load_model
from poracle_py.seeding.records import read_fixes
from poracle_py.seeding.target import LONGEST_SOURCE
from poracle_py.seeding.training import train_model


def seed_project(
    file: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    bug: str | None = None,
    project: PathLike | None = None,
    base: str | None = None,
    classpath: PathLike | Iterable[PathLike] = (),
    java_home: PathLike | None = None,
    count: int = DEFAULT_COUNT,
    lines: str | None = None,
    operators: str = Operators.LEARNED,
    model: PathLike | None = None,
    seed: int = DEFAULT_SEED,
    progress: Callable[[str], None] = lambda _: None,
) -> Seeding:
    """Write `count` bugs into the folder `out`, each as a diff that compiles. `lines` is such as "10-40,55"."""
    wanted, kind, numbers = bug_count(count), Operators(operators), None if lines is None else _line_numbers(lines)
    (folder,) = options.paths(out)
    options.output_file("--out", folder / "bug")
    own_files("--out", folder)
    names = [str(name) for name in ([file] if not isinstance(file, Iterable) or isinstance(file, str) else file)]
    progress("Loading the subject")
    with open_workspace(bug, project, base, None, classpath, java_home) as workspace:
        learned = load_model(options.path(model))
        places = {_source_file(workspace, name): numbers for name in names}
        made, diffs = list[SeededDiff](), []
        for found in islice(seeded_variants(workspace, places, seed=seed, operators=kind, model=learned), wanted):
            name = f"bug-{len(made) + 1:0{len(str(wanted))}}.diff"
            made.append(SeededDiff(**found.describe().model_dump(), name=name))
            diffs.append((name, as_diff(found.patch, workspace.subject)))
            progress(f"Seeding bugs: {len(made):,} of {wanted:,}")
        notes = [*workspace.subject.notes, *workspace.build.notes]
    advice = "give more lines or files" + (", or --operators mixed" if kind is not Operators.MIXED else "")
    if not made:
        raise PoracleError(f"No bug that compiles was found there. Bugs go into the bodies of methods; {advice}.")
    if len(made) < wanted:
        notes.append(f"That code has room for only {counted(len(made), 'bug')} of the {wanted:,}; {advice}.")
    write_folder("--out", folder, dict(diffs))
    origin, notes = storable(workspace.subject.origin), list(map(storable, notes))
    return Seeding(subject=origin, out=storable(str(folder)), seed=seed, bugs=made, notes=notes)


def _line_numbers(lines: str) -> Collection[int]:
    spans = []
    for part in lines.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 0 < first <= last:
            raise PoracleError(f"--lines takes numbers and ranges from 1, such as 10-40,55, not {lines!r}.")
        spans.append(range(first, min(last, LONGEST_SOURCE) + 1))
    return set[int]().union(*spans)


def _source_file(workspace: Workspace, name: str) -> str:
    """A path from here, or any end of one, as in a patch."""
    subject, given = workspace.subject, Path(name).expanduser()
    target = files_of(subject).existing(str(given.resolve()) if given.is_file() else name)
    if target is None or target.path not in subject.source_files:
        raise PoracleError(f"--file {name} is not among the Java sources of {subject.origin}, tests aside.")
    if why := workspace.build.main.skipped.get(target.path):
        raise PoracleError(f"--file {name} does not compile as it is: {why}")
    return target.path


@dataclass(frozen=True)
class SeederTraining:
    file: Path
    recorded: int
    mined: int
    patterns: int


def train_seeder(
    out: PathLike,
    *,
    fixes: PathLike | Iterable[PathLike] = (),
    history: PathLike | Iterable[PathLike] = (),
    leave_out: Collection[str] = (),
    shipped_patterns: bool = True,
    new_vectors: bool = False,
    seed: int = DEFAULT_SEED,
    progress: Callable[[str], None] = lambda _: None,
) -> SeederTraining:
    """Learn from files of records and from git repositories, and write a model for `seed_project` to `out`."""
    (file,), files, repositories = options.paths(out), options.paths(fixes), options.paths(history)
    options.output_file("--out", file)
    if not (files or repositories):
        raise PoracleError("There is nothing to learn from: give --fixes, or --history for a git repository.")
    if file.resolve() in (given.resolve() for given in files):
        raise PoracleError(f"--out {file} is one of the --fixes; name another file.")
    progress("Reading fixes")
    recorded = read_fixes(files)
    if unknown := set(leave_out) - {fix.project for fix in recorded}:
        raise PoracleError(f"--leave-out names a project that the records do not have: {min(unknown)}.")
    recorded, mined = [fix for fix in recorded if fix.project not in leave_out], []
    for repository in repositories:
        for fix in mine_fixes(repository):
            mined.append(fix)
            progress(f"Reading {repository.name}: {len(mined):,} fixes")
    progress("Training")
    shipped = load_model()
    model = train_model(
        [*recorded, *mined],
        known=shipped.examples if shipped_patterns else None,
        names=None if new_vectors else shipped,
        seed=seed,
    )
    model.save(file)
    return SeederTraining(file, len(recorded), len(mined), len(model.examples))
