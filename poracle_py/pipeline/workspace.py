"""A subject with everything that one call needs to work on it, all of which is gone when the call ends."""

import platform
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from poracle_py import __version__
from poracle_py.cache import cached_folder, digest, in_use
from poracle_py.errors import HarnessError, InvalidPatch, PoracleError
from poracle_py.fuzzing.engines import chosen_engine
from poracle_py.fuzzing.process import WorkerPool
from poracle_py.jvm import launch
from poracle_py.jvm.bridge import ProgramSpec
from poracle_py.jvm.building import Build, build_subject
from poracle_py.jvm.salvage import Compiled
from poracle_py.jvm.suite import Suite, SuiteIndex
from poracle_py.jvm.toolchain import Toolchain
from poracle_py.jvm.variants import Variant, VariantCompiler
from poracle_py.patches import Candidate, apply_candidate, read_candidates
from poracle_py.pipeline import options
from poracle_py.pipeline.catalogue import harness_for
from poracle_py.pipeline.options import PathLike
from poracle_py.subjects import Subject, canonical_bug, find_jdk, load_subject
from poracle_py.subjects.tree import scratch_folder


@dataclass
class Workspace:
    subject: Subject
    toolchain: Toolchain
    pool: WorkerPool | None
    """None if there is no harness."""
    project: Path | None
    base: str | None
    classpath: list[Path]

    @cached_property
    def build(self) -> Build:
        return build_subject(self.subject, self.toolchain)

    @cached_property
    def compiler(self) -> VariantCompiler:
        return VariantCompiler(self.build, self.toolchain)

    @cached_property
    def program(self) -> ProgramSpec:
        """The original, with the harness's Java helpers."""
        folders = [self.build.main.folder]
        if self.pool and self.pool.declared().helpers:
            tests = self._tests_for(self.pool)
            folders = [self._compile_helpers(self.pool, tests), *([tests.folder] if tests else []), *folders]
        return ProgramSpec(tuple(map(str, folders)), tuple(map(str, self.build.libraries)))

    @contextmanager
    def under(self, harness_file: Path) -> Iterator[Workspace]:
        """The same subject with another harness."""
        with WorkerPool(harness_file, self.toolchain.jdk, self.toolchain.scratch, chosen_engine()) as pool:
            other = replace(self, pool=pool)
            other.build, other.compiler = self.build, self.compiler
            yield other

    def _tests_for(self, pool: WorkerPool) -> Compiled | None:
        """The subject's test classes that the helpers use."""
        index, files = SuiteIndex(self.subject), []
        for helper in pool.declared().helpers:
            for name in helper.tests:
                if (file := index.file_of(name)) is None:
                    raise HarnessError(f"{helper.file}, line {helper.line}: the subject has no test class {name}.")
                files.append(file)
        return Suite(self.build, self.toolchain, index, files).compiled if files else None

    def _compile_helpers(self, pool: WorkerPool, tests: Compiled | None) -> Path:
        helpers = {helper.name.replace(".", "/") + ".java": helper for helper in pool.declared().helpers}
        if len(helpers) < len(pool.declared().helpers):
            raise HarnessError(f"{pool.harness_file} declares two Java helpers with the same name.")

        classpath, level = (*([tests.folder] if tests else []), *self.build.classpath), (tests or self.build.main).level

        def fill(entry: Path) -> None:
            sources = {name: helper.source for name, helper in helpers.items()}
            for error in self.toolchain.compile(sources, classpath, level, entry).errors:
                helper = helpers.get(error.file) or next(iter(helpers.values()))
                raise HarnessError(f"{helper.file}, line {helper.line}: the Java helper does not compile: {error}")

        sources = [helper.source for helper in helpers.values()]
        return cached_folder("helpers", digest(self.build.key, *sources, *([str(tests.folder)] if tests else [])), fill)

    def is_for_subject(self, bug: str) -> bool:
        """Whether a record that names this bug belongs here."""
        return self.subject.bug is None or canonical_bug(bug).lower() == self.subject.bug.lower()

    def compile_reference(self, reference: PathLike | Candidate) -> Variant:
        if not isinstance(reference, Candidate):
            candidates = read_candidates(options.paths(reference), self.is_for_subject).candidates
            if len(candidates) != 1:
                raise PoracleError(f"--reference takes one patch, and {reference} holds {len(candidates)}.")
            reference = candidates[0]
        try:
            return self.compiler.compile(apply_candidate(reference, self.subject))
        except InvalidPatch as error:
            raise PoracleError(f"The reference {reference.id} cannot be used. {error}") from None

    def environment(self) -> dict[str, str]:
        system = platform.uname()
        return {
            "poracle": __version__,
            "python": platform.python_version(),
            "platform": f"{system.system} {system.machine}",
            "java": self.toolchain.jdk.version,
            "java_home": str(self.toolchain.jdk.home),
            "engine": chosen_engine(),
            "time_zone": launch.TIME_ZONE,
            "locale": launch.LOCALE,
            "encoding": launch.ENCODING,
        }


@contextmanager
def open_workspace(
    bug: str | None,
    project: PathLike | None,
    base: str | None,
    harness: PathLike | None,
    classpath: PathLike | Iterable[PathLike],
    java_home: PathLike | None,
    catalogue: bool = True,
) -> Iterator[Workspace]:
    """The JVMs start first and warm up while the rest is read."""
    jdk, harness_file = find_jdk(options.path(java_home)), options.path(harness)
    if harness_file is not None and not harness_file.is_file():
        raise HarnessError(f"The harness {harness_file} is not a file.")
    with ExitStack() as stack:
        stack.enter_context(in_use())
        scratch = stack.enter_context(scratch_folder())
        toolchain = stack.enter_context(Toolchain(jdk, scratch))
        folder, libraries = options.path(project), options.classpath_entries(classpath)
        subject = load_subject(bug=bug, project=folder, base=base, classpath=libraries, jdk=jdk)
        harness_file = harness_file or (harness_for(subject.bug) if catalogue else None)
        pool = stack.enter_context(WorkerPool(harness_file, jdk, scratch, chosen_engine())) if harness_file else None
        yield Workspace(subject, toolchain, pool, folder, base, libraries)
