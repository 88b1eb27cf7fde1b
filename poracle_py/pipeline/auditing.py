"""`audit`: how often rewrites that keep behaviour change a model's answer."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.learning.audit.trials import summed, tallies_for
from poracle_py.patches import Candidate, Patch, apply_candidate, read_candidates
from poracle_py.patches.draft import listing
from poracle_py.pipeline import options
from poracle_py.pipeline.options import DEFAULT_SEED, PathLike
from poracle_py.reports.audit import Audit, ModelAudit
from poracle_py.reports.wording import count
from poracle_py.source.transformations import Transformation
from poracle_py.subjects import Subject, canonical_bug, find_jdk, load_subject


def audit(
    patches: PathLike | Iterable[PathLike] = (),
    *,
    bug: str | None = None,
    project: PathLike | None = None,
    projects: PathLike | None = None,
    ranker: PathLike | None = None,
    outcomes: PathLike | Iterable[PathLike] = (),
    oracle: PathLike | None = None,
    sample: int = 1000,
    transformations: str | Sequence[str] = (),
    examples: int = 2,
    seed: int = DEFAULT_SEED,
    java_home: PathLike | None = None,
    json: PathLike | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Audit:
    """Audit the ranker on `patches`, the test oracle on `outcomes`, or both. The options are `poracle audit`'s."""
    started = time.monotonic()
    patch_paths, outcome_paths = options.paths(patches), options.paths(outcomes)
    named = [transformations] if isinstance(transformations, str) else transformations
    options.output_file("--json", json)
    for name, value, least in (("--sample", sample, 1), ("--examples", examples, 0)):
        if not isinstance(value, int) or value < least:
            raise PoracleError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    if not (patch_paths or outcome_paths):
        raise PoracleError("There is nothing to audit: give --patches for the ranker, or --outcomes for the oracle.")
    if not patch_paths and (bug or project or projects or ranker):
        raise PoracleError("--bug, --project, --projects and --ranker are for auditing the ranker: give --patches.")
    if oracle and not outcome_paths:
        raise PoracleError("--oracle needs --outcomes, the tests to audit it on.")
    if projects and (bug or project):
        raise PoracleError("Give --projects for many bugs, or --bug and --project for one.")
    run = _Run([Transformation(name) for name in named] or list(Transformation), examples, seed, progress)
    models = []
    if patch_paths:
        bugs = run.bugs(patch_paths, bug, options.path(project), options.path(projects), options.path(java_home))
        models.append(run.on_ranker(options.path(ranker), bugs))
    if outcome_paths:
        models.append(run.on_oracle(options.path(oracle), outcome_paths, sample))
    result = Audit(seed=seed, seconds=round(time.monotonic() - started, 3), models=models, notes=run.notes)
    result.deliver(json)
    return result


@dataclass(frozen=True)
class _Run:
    transformations: list[Transformation]
    examples: int
    seed: int
    progress: Callable[[str], None]
    notes: list[str] = field(default_factory=list)

    def bugs(
        self, paths: list[Path], bug: str | None, project: Path | None, projects: Path | None, java_home: Path | None
    ) -> Iterator[tuple[Subject, Sequence[Candidate]]]:
        from poracle_py.pipeline.tasks import plan_tasks

        jdk = find_jdk(java_home)
        if bug or project:
            subject = load_subject(bug=bug, project=project, base=None, classpath=(), jdk=jdk)
            own = (subject.bug or "").lower()
            reading = read_candidates(paths, lambda name: not own or canonical_bug(name).lower() == own)
            self.notes.extend(reading.notes)
            yield subject, reading.candidates
            return
        tasks, notes = plan_tasks(paths, projects, None, {})
        self.notes.extend(notes)
        if not any(task.bug for task in tasks):
            raise PoracleError("Whole methods are transformed, so the patches need their --project or --bug.")
        for done, task in enumerate(tasks):
            self.progress(f"Auditing the ranker: {done} of {len(tasks)} bugs")
            try:
                if task.problem:
                    raise PoracleError(task.problem)
                subject = load_subject(bug=task.bug, project=task.project, base=None, classpath=(), jdk=jdk)
            except PoracleError as error:
                self.notes.append(f"Passed over {task.bug or listing([one.id for one in task.candidates])}. {error}")
            else:
                yield subject, task.candidates

    def on_ranker(self, weights: Path | None, bugs: Iterable[tuple[Subject, Sequence[Candidate]]]) -> ModelAudit:
        from poracle_py.learning.audit.ranker import audit_bug
        from poracle_py.learning.ranker.model import load_ranker

        ranker, tallies = load_ranker(weights), tallies_for(self.transformations, self.examples)
        sizes, lone, invalid = [], [], []
        for subject, candidates in bugs:
            name, applied = subject.bug or "the project", list[Patch]()
            for candidate in candidates:
                try:
                    applied.append(apply_candidate(candidate, subject))
                except InvalidPatch:
                    invalid.append(candidate.id)
            if audit_bug(ranker, name, applied, tallies, self.seed):
                sizes.append(len(applied))
            else:
                lone.append(name)
        if invalid:
            self.notes.append(f"Passed over what does not apply: {listing(invalid)}.")
        if lone:
            self.notes.append(f"There are no two different patches to pick from for {listing(lone)}.")
        if not sizes:
            raise PoracleError(" ".join(["The ranker cannot be audited.", *self.notes[-3:]]))
        return summed("ranker", f"{count(sum(sizes), 'patch')} for {count(len(sizes), 'bug')}", tallies)

    def on_oracle(self, folder: Path | None, paths: list[Path], sample: int) -> ModelAudit:
        from poracle_py.learning.audit.oracle import audit_tests
        from poracle_py.learning.oracle.cases import read_case
        from poracle_py.learning.oracle.model import Oracle
        from poracle_py.learning.oracle.outcomes import read_rows

        oracle, rows = Oracle(folder), read_rows(paths)
        pairs, refused = {}, dict[str, list[str]]()
        for at in sorted(Random(self.seed).sample(range(len(rows)), min(sample, len(rows)))):
            try:
                read_case(rows[at].prefix, rows[at].method)
            except PoracleError as error:
                refused.setdefault(str(error), []).append(f"record {at + 1}")
            else:
                pairs[f"record {at + 1}"] = rows[at].prefix, rows[at].method
        self.notes.extend(f"Passed over {listing(names)}. {why}" for why, names in refused.items())
        if not pairs:
            raise PoracleError(" ".join(["The oracle has no test to be audited on.", *self.notes[-1:]]))
        self.progress(f"Auditing the oracle on {count(len(pairs), 'test')}")
        tallies = tallies_for(self.transformations, self.examples)
        audit_tests(oracle.failure_chances, pairs, tallies, self.seed)
        return summed("oracle", f"{len(pairs):,} of {count(len(rows), 'test')}", tallies)
