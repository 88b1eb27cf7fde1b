"""Ranks the patches that a run left, and `rank`, which ranks patches without running them."""

import platform
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from poracle_py import __version__
from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.jvm.suite import SuiteIndex
from poracle_py.learning.ranker.changes import Change, change_of_diff, change_of_patch
from poracle_py.learning.ranker.evidence import evidence_of, was_drafted
from poracle_py.learning.ranker.model import Judgement, Ranker, load_ranker
from poracle_py.learning.ranker.spelling import is_literal, lex, respell
from poracle_py.learning.ranker.unapplied import unapplied_change
from poracle_py.patches import Candidate, apply_candidate, as_diff, candidate_from_diff, read_candidates
from poracle_py.pipeline import options
from poracle_py.pipeline.options import DEFAULT_SEED, PathLike
from poracle_py.pipeline.verdicts import storable
from poracle_py.reports.model import Environment, PatchResult, Report, SubjectInfo, Verdict
from poracle_py.source.declarations import methods_of
from poracle_py.source.syntax import syntax_of
from poracle_py.subjects import Subject, canonical_bug, find_jdk, load_subject

_NOT_RUN = "It was only ranked: nothing was compiled, tested or fuzzed."
_NOT_SCORED = "It was neither scored nor run: its change can be seen only with --project."
_TIERS = (Verdict.SURVIVED, Verdict.INCONCLUSIVE, Verdict.SUSPECT)


def preload(ranker: PathLike | None = None) -> Ranker:
    """The weights in this file, or else the shipped ones. It may be called on a thread, ahead of `rank_report`."""
    return load_ranker(options.path(ranker))


def rank_report(report: Report, subject: Subject | None, ranker: Ranker | None = None) -> Report:
    """The report with a rank, a score and its reasons for each patch that is left."""
    if not report.left:
        return report
    changes = changes_in(report, subject)
    tests = report.subject.failing_tests or (subject.failing_tests if subject else ())
    judged = _judge(report.patches, changes, ranker or load_ranker(), subject, tests, was_drafted(report))
    return report.model_copy(update={"patches": _ranked(report.patches, judged)})


def changes_in(report: Report, subject: Subject | None = None) -> dict[int, Change]:
    """By position in the report, for the patches that are left or rejected: those that pass the tests."""
    changes = {}
    for index, patch in enumerate(report.patches):
        if patch.diff and (patch.verdict.is_left or patch.verdict is Verdict.REJECTED):
            with suppress(InvalidPatch):
                changes[index] = (
                    change_of_patch(apply_candidate(candidate_from_diff(patch.id, patch.diff), subject))
                    # A rejected patch is only a rival, for which its hunks are enough.
                    if subject and patch.verdict.is_left
                    else change_of_diff(patch.diff)
                )
    return changes


def rank(
    patches: PathLike | Iterable[PathLike],
    *,
    project: PathLike | None = None,
    bug: str | None = None,
    test: str | Sequence[str] = (),
    ranker: PathLike | None = None,
    java_home: PathLike | None = None,
    json: PathLike | None = None,
    html: PathLike | None = None,
) -> Report:
    """Order patches without running them. The options are those of `poracle rank`; no patch survives or is rejected."""
    started, model = time.monotonic(), preload(ranker)
    options.output_file("--json", json)
    page = options.output_file("--html", html)
    tests = [test] if isinstance(test, str) else list(test)
    if not (patch_paths := options.paths(patches)):
        raise PoracleError("There are no patches: give --patches.")
    if tests and project is None:
        raise PoracleError("--test needs --project, which holds the test's source.")
    subject = None
    if project is not None:
        jdk = find_jdk(options.path(java_home))
        subject = load_subject(bug=bug, project=options.path(project), base=None, classpath=(), jdk=jdk)
        if unknown := [name for name in tests if not any(_test_methods(subject, [name]))]:
            raise PoracleError(f"The project has no test {unknown[0]}; name one as package.Class::method.")
        tests = tests or list(subject.failing_tests)
    name = subject.bug if subject else bug and canonical_bug(bug)
    reading = read_candidates(patch_paths, lambda found: not name or canonical_bug(found).lower() == name.lower())
    results, by_bug = [], dict[str, dict[int, Change]]()
    for index, candidate in enumerate(reading.candidates):
        result, change = _unrun(candidate, subject, started)
        results.append(result)
        if change:
            by_bug.setdefault(name or canonical_bug(candidate.bug or ""), {})[index] = change
    judged: dict[int, Judgement] = {}
    for changes in by_bug.values():
        judged |= _judge(results, changes, model, subject, tests)
    notes = [*(subject.notes if subject else ()), *reading.notes]
    if len(by_bug) > 1:
        notes.append(f"The patches are for {len(by_bug):,} bugs, and each is scored among its own; --bug picks one.")
    report = Report(
        bug=name,
        seed=DEFAULT_SEED,
        budget=None,
        runs=None,
        seconds=round(time.monotonic() - started, 3),
        subject=SubjectInfo(
            kind=subject.kind if subject else "none",
            origin=subject.origin if subject else "the patches alone",
            content_hash="",
            project=str(options.path(project)) if subject else None,
            failing_tests=tests,
        ),
        environment=_environment(),
        harness_file=None,
        notes=[*map(storable, notes), "Nothing was run, and a score is no verdict; `poracle validate` checks patches."],
        patches=_ranked(results, judged),
    )
    report.deliver(json)
    if page:
        from poracle_py.reports.html import write_html

        write_html(report, page)
    return report


def _unrun(candidate: Candidate, subject: Subject | None, started: float) -> tuple[PatchResult, Change | None]:
    change, diff, notes = None, None, tuple[str, ...]()
    try:
        if subject:
            patch = apply_candidate(candidate, subject)
            change, diff, notes = (
                change_of_patch(patch),
                as_diff(patch, subject).decode(subject.encoding, "replace"),
                patch.notes,
            )
        else:
            change, diff = unapplied_change(candidate.content)
        verdict, reason = Verdict.INCONCLUSIVE, _NOT_RUN if change else _NOT_SCORED
    except InvalidPatch as error:
        verdict, reason = Verdict.INVALID, str(error)
    result = PatchResult(
        id=storable(candidate.id),
        verdict=verdict,
        reason=storable(reason),
        seconds=round(time.monotonic() - started, 3),
        notes=list(map(storable, notes)),
        diff=diff and storable(diff),
    )
    return result, change


def _judge(
    patches: Sequence[PatchResult],
    changes: dict[int, Change],
    ranker: Ranker,
    subject: Subject | None,
    tests: Sequence[str],
    drafted: bool = False,
) -> dict[int, Judgement]:
    def test_constants() -> set[str]:
        methods = _test_methods(subject, tests) if subject else ()
        return {respell((token,))[0] for method in methods for token in lex(method) if is_literal(token)}

    left = {index: change for index, change in changes.items() if patches[index].verdict.is_left}
    gone = [change for index, change in changes.items() if index not in left]
    evidence = evidence_of([patches[index] for index in left], list(left.values()), drafted, test_constants)
    return dict(zip(left, ranker.judge(list(left.values()), gone, evidence), strict=True))


def _test_methods(subject: Subject, tests: Sequence[str]) -> Iterator[str]:
    suite = SuiteIndex(subject)
    for test in tests:
        if file := suite.file_of(test):
            name = test.partition("::")[2].partition("[")[0]
            methods = methods_of(syntax_of(subject.read(file)))
            yield from (method.text for method in methods if name in ("", method.signature.name))


def _ranked(patches: Sequence[PatchResult], judged: dict[int, Judgement]) -> list[PatchResult]:
    """Evidence outranks any score, so the verdicts keep their order. Names decide only between equal diffs."""

    def place(index: int) -> tuple[object, ...]:
        patch, judgement = patches[index], judged.get(index)
        return _TIERS.index(patch.verdict), not judgement, judgement and judgement.place, patch.diff or "", patch.id

    ranked = list(patches)
    left = sorted((index for index, patch in enumerate(patches) if patch.verdict.is_left), key=place)
    for number, index in enumerate(left, 1):
        one = judged.get(index)
        scored = {"score": round(one.score, 4), "score_reasons": one.reasons} if one else {}
        ranked[index] = patches[index].model_copy(update={"rank": number, **scored})
    return ranked


def _environment() -> Environment:
    """No JVM starts, so all that describes one stays empty."""
    system = platform.uname()
    known = {
        "poracle": __version__,
        "python": platform.python_version(),
        "platform": f"{system.system} {system.machine}",
    }
    return Environment(**dict.fromkeys(Environment.model_fields, "") | known)
