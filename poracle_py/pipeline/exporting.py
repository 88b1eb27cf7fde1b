"""`replay --junit`: writes a witness as a JUnit test, once that test has been seen to work."""

import queue
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from poracle_py.cache import write_atomically
from poracle_py.errors import PoracleError
from poracle_py.fuzzing.messages import Errand, Failed, WitnessKind
from poracle_py.fuzzing.process import failure
from poracle_py.harness.java import JavaHelper
from poracle_py.jvm.suite import Failure, Suite, SuiteIndex
from poracle_py.jvm.variants import Variant
from poracle_py.pipeline import options
from poracle_py.pipeline.options import PathLike
from poracle_py.pipeline.replaying import Scene, compile_diff, reopen
from poracle_py.reports.junit.statements import NOT_FOLLOWED, JUnit
from poracle_py.reports.junit.testclass import TestPlan, TestSource, helpers_needed
from poracle_py.reports.junit.translation import Translation, Translator
from poracle_py.reports.model import Report, Verdict
from poracle_py.reports.wording import show_inputs, show_outputs
from poracle_py.source.declarations import package_of
from poracle_py.source.syntax import syntax_of
from poracle_py.subjects import Subject

_TRANSLATION_SECONDS = 120
_TEST_SECONDS = 60
_ENDLESS_SECONDS = 10
_SURVIVORS_TRIED = 3
_HELPER_LEVEL = 8
_FLAVOURS = {"junit.framework": JUnit.THREE, "org.junit.Test": JUnit.FOUR, "org.junit.jupiter": JUnit.FIVE}
_FLAVOUR = re.compile("|".join(map(re.escape, _FLAVOURS)))


class NotExportable(PoracleError):
    """The witness stands, but no test that does what it should could be made of it."""


@dataclass(frozen=True)
class ExportedTest:
    file: Path
    junit: int
    failure: str
    """How it fails on the patch."""
    passes_on: tuple[str, ...]
    """The versions on which it was seen to pass."""
    notes: tuple[str, ...]


def export_junit(
    report: Report | PathLike,
    patch_id: str,
    folder: PathLike,
    *,
    reference: PathLike | None = None,
    project: PathLike | None = None,
    harness: PathLike | None = None,
    java_home: PathLike | None = None,
) -> ExportedTest:
    """Write the patch's witness as a test class below `folder`, which is a root of test sources.

    The test has been compiled and run: it fails on the patch, and passes on `reference`, a correct fix, if one is
    given. Raises `PoracleError` if no such test can be made. No file is ever replaced.
    """
    root = Path(folder).expanduser()
    options.output_file("--junit", root / "Test.java")
    with reopen(report, patch_id, project, harness, java_home) as scene:
        junit = _flavour(scene.place.subject)
        fix = None if reference is None else scene.place.compile_reference(reference)
        try:
            translation = _translate(scene, junit)
            helpers = helpers_needed(scene.pool.declared().helpers, translation.classes)
            plan = _plan(scene, junit, helpers)
            sources = [plan.write(body, translation.names) for body in translation.bodies]
            source, failed, passed = _first_that_works(scene, sources, dict(_must_pass(scene)), fix)
        except NotExportable as problem:
            raise NotExportable(f"The witness against {patch_id} cannot be made a test: {problem}.") from None
        notes = [*scene.notes, *_notes(scene, source, bool(helpers))]
    return ExportedTest(_save(root, source), int(junit), failed.message, passed, tuple(notes))


def _flavour(subject: Subject) -> JUnit:
    """That of most of the subject's tests."""
    found = (_FLAVOUR.search(subject.read(file)) for file in subject.test_files)
    if votes := Counter(_FLAVOURS[match[0]] for match in found if match):
        return votes.most_common(1)[0][0]
    names = [entry.name for entry in subject.classpath]
    if any(name.startswith("junit-jupiter-api") for name in names):
        return JUnit.FIVE
    return JUnit.THREE if any(name.startswith("junit-3") for name in names) else JUnit.FOUR


def _translate(scene: Scene, junit: JUnit) -> Translation:
    base = program = scene.place.program
    if scene.reference:
        program = replace(base, folders=(scene.reference.spec.overlay, *base.folders))
    scene.pool.declared()
    worker, witness = scene.pool.take(), scene.witness
    worker.send(Errand(Translator(program, base, scene.variant.spec, scene.case, witness.kind, witness.line, junit)))
    try:
        _, answer = scene.pool.events.get(timeout=_TRANSLATION_SECONDS)
    except queue.Empty:
        raise NotExportable(f"the harness was still running after {_TRANSLATION_SECONDS} s") from None
    if isinstance(answer, Failed):
        raise failure(answer, scene.place.build.explain_missing_classes())
    if not isinstance(answer, Translation):
        raise NotExportable(answer or f"the worker ended ({worker.last_words()})")
    return answer


def _plan(scene: Scene, junit: JUnit, helpers: Sequence[JavaHelper]) -> TestPlan:
    subject, witness = scene.place.subject, scene.witness
    changed = (file for file in scene.variant.files if file in subject.source_files)
    packages = [helper.name.rpartition(".")[0] for helper in helpers if not helper.name.startswith("poracle.")]
    packages += [package_of(syntax_of(subject.read(file))) for file in changed]
    about = [f"Poracle found this witness against {scene.variant.id} with the harness {witness.harness}."]
    about.append(f"  input     {show_inputs(witness.inputs)}")
    if witness.kind is WitnessKind.EXPECTATION:
        about.append(f"  expected  {show_outputs(witness.patched, [])}")
    else:
        about.append(f"  original  {show_outputs(witness.original, witness.patched)}")
        about.append(f"  patched   {show_outputs(witness.patched, witness.original)}")
    if scene.report.patch(scene.variant.id).verdict is Verdict.SUSPECT:
        about.append("Nobody has reviewed that harness. Keep this test only if the original is right on this input.")
    timeout = _ENDLESS_SECONDS if witness.kind is WitnessKind.ENDLESS else None
    return TestPlan(junit, next(filter(None, packages), ""), witness.harness, about, helpers, timeout)


def _must_pass(scene: Scene) -> Iterator[tuple[str, Variant | None]]:
    if scene.reference or scene.witness.kind is not WitnessKind.EXPECTATION:
        yield "the report's reference" if scene.reference else "the original", scene.reference
    if scene.witness.kind is WitnessKind.EXPECTATION:
        # They met the harness on this very input, and the original may not show that the test can pass at all.
        survivors = [patch for patch in scene.report.left if patch.verdict is Verdict.SURVIVED]
        for patch in survivors[:_SURVIVORS_TRIED]:
            yield patch.id, compile_diff(scene.place, patch.id, patch.diff or "")


def _first_that_works(
    scene: Scene, sources: Sequence[TestSource], must_pass: dict[str, Variant | None], fix: Variant | None
) -> tuple[TestSource, Failure, tuple[str, ...]]:
    problem = ""
    for source in sources:
        suite = _compile(scene, source)
        outcomes = ((name, _run(suite, source, variant)) for name, variant in must_pass.items())
        problem = next((f"it would fail on {name} ({found.message})" for name, found in outcomes if found), "")
        if not problem:
            failed = _run(suite, source, scene.variant)
            if failed and "<compiler>" not in failed.types:
                # The fix has no say in which source is chosen.
                if fix and (found := _run(suite, source, fix)):
                    raise NotExportable(f"it would fail on the reference ({found.message})")
                return source, failed, (*must_pass, *["the reference"] * bool(fix))
            problem = f"on the patch, {failed.message}" if failed else "it would pass on the patch"
    raise NotExportable(problem)


def _compile(scene: Scene, source: TestSource) -> Suite:
    """Beside the subject's own tests, which a helper may use."""
    place = scene.place
    root = place.toolchain.scratch / source.name
    write_atomically(root / source.file, source.text.encode())
    subject = replace(place.subject, test_roots=(*place.subject.test_roots, root.as_posix()))
    file = (root / source.file).as_posix()
    suite = Suite(replace(place.build, subject=subject), place.toolchain, SuiteIndex(subject), [file])
    if error := suite.compiled.skipped.get(file) or next(iter(suite.compiled.disabled.get(file, {}).values()), None):
        raise NotExportable(f"it would not compile ({error})")
    return suite


def _run(suite: Suite, source: TestSource, variant: Variant | None) -> Failure | None:
    tests = suite.run(source.name, variant, _TEST_SECONDS).tests
    if not tests:
        raise NotExportable("JUnit does not find it")
    return next(filter(None, tests.values()), None)


def _notes(scene: Scene, source: TestSource, has_helpers: bool) -> Iterator[str]:
    if NOT_FOLLOWED in source.text:
        yield "The test lets some unforeseen results pass, where the harness might not. Its comments mark the places."
    if has_helpers and (level := scene.place.subject.language_level) and level < _HELPER_LEVEL:
        yield f"It holds the harness's Java helpers, which may need a newer source level than the project's, {level}."
    if scene.witness.kind in (WitnessKind.EXIT, WitnessKind.MEMORY):
        yield "On the patch it exits the JVM or fills its memory, which may end the rest of the suite too."


def _save(root: Path, source: TestSource) -> Path:
    file, content = root / source.file, source.text.encode()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not (file.is_file() and file.read_bytes() == content):
            with file.open("xb") as out:
                out.write(content)
    except FileExistsError as error:
        raise PoracleError(
            f"{error.filename} is in the way, and is left as it is; move it, or name another folder."
        ) from None
    except OSError as error:
        raise PoracleError(f"--junit cannot write {file}: {error.strerror}.") from None
    return file
