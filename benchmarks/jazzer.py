"""The Java driver's three set-ups: Jazzer as a user runs it (A), Jazzer at its best (B), and a plain loop."""

import os
import random
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.processes import measure
from benchmarks.trials import Effort, Outcome, Task, Trial
from poracle_py.errors import PoracleError
from poracle_py.jvm.launch import jvm_environment
from poracle_py.patches import Patch
from poracle_py.reports.model import Verdict
from poracle_py.subjects import find_jdk
from poracle_py.subjects.artifacts import fetch_files
from poracle_py.subjects.pom import Artifact

VERSION = "0.30.0"
_SOURCES = Path(__file__).parent / "driver"
_LAST_WITH_THREAD_STOP = 19
_INPUT_BYTES = 128
"""Enough for the largest input of any harness."""
_ENDLESS = 10**15
_CORPUS = "corpus"
# What Jazzer's own launcher passes to the JVM.
_LAUNCHER = ("-XX:+UseParallelGC", "-XX:-OmitStackTraceInFastThrow", "-Djdk.attach.allowAttachSelf=true")
_LEAN = (
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-Xms256m",
    "-Xmn128m",
    "-Djdk.attach.allowAttachSelf=true",
)


@dataclass(frozen=True)
class Tuning:
    instrument_patches: bool
    """The original is always instrumented."""
    quick_compiler: bool
    """Whether the JIT stops at C1, which starts sooner and ends slower."""
    feedback: str
    """Jazzer's option. Tracing comparisons means loading hundreds of hooks at the start."""

    @property
    def jvm_options(self) -> tuple[str, ...]:
        return (*_LEAN, *(["-XX:TieredStopAtLevel=1"] if self.quick_compiler else []))


TUNINGS = {
    "light": Tuning(instrument_patches=False, quick_compiler=True, feedback="--trace=cov"),
    "edges": Tuning(instrument_patches=True, quick_compiler=True, feedback="--trace=cov"),
    "guided": Tuning(instrument_patches=True, quick_compiler=True, feedback="-use_value_profile=1"),
    "hot": Tuning(instrument_patches=False, quick_compiler=False, feedback="--trace=cov"),
}


class Driver:
    """Builds the driver in `folder`. Only the commands that a set-up runs for its patches are timed."""

    def __init__(self, folder: Path) -> None:
        self._jdk, self._folder = find_jdk(), folder
        if self._jdk.feature > _LAST_WITH_THREAD_STOP:
            raise PoracleError(f"The driver needs Thread.stop: point JAVA_HOME at JDK 11 to {_LAST_WITH_THREAD_STOP}.")
        jars = fetch_files(
            [Artifact("com.code-intelligence", name, VERSION) for name in ("jazzer", "jazzer-api")], self._jdk
        )
        self._sanitizers = _sanitizers(jars[0])
        self._compile_own(sorted(_SOURCES.glob("*.java")), jars, folder / "driver")
        # A class archive takes classes only from jars.
        self._classpath = [Path(shutil.make_archive(str(folder / "driver"), "zip", folder / "driver")), *jars]
        self._archive = folder / "classes.jsa"

    def prepare(self, task: Task) -> None:
        """Compile the harness and, once, archive javac's classes as Poracle does."""
        classpath = [*self._classpath, *task.original.classpath]
        self._compile_own([task.harness.with_suffix(".java")], classpath, self._folder / task.harness.name)
        if not self._archive.exists():
            java = [*_LEAN, f"-XX:ArchiveClassesAtExit={self._archive}", "driver.Loop"]
            self._in_one_process(replace(task, patches=task.patches[:1]), Effort(1, 0, runs=1), java, False)

    def alone(self, task: Task, effort: Effort) -> Trial:
        """Set-up A for one patch: javac, and then Jazzer with its default hooks."""
        with _sources(task.patches) as folders:
            (folder,) = folders
            sources = sorted(folder.rglob("*.java"))
            javac = measure([*self._javac(task.original.classpath, folder), *self._language(task), *sources])
            java = [*_LAUNCHER, "driver.Fuzzer", *self._jazzer_options(task, effort)]
            trial = self._run(task, effort, folders, java, compiled=True, instrument_patches=True)
        outcomes = {name: replace(end, seconds=javac.seconds + end.seconds) for name, end in trial.outcomes.items()}
        return Trial(trial.usage, outcomes)

    def together(self, tuning: Tuning, task: Task, effort: Effort) -> Trial:
        """Set-up B. The sanitizers look for other faults than ours, and are slow to install."""
        options = [f"--disabled_hooks={self._sanitizers}", tuning.feedback]
        java = [*self._tuned(tuning), "driver.Fuzzer", *self._jazzer_options(task, effort), *options]
        return self._in_one_process(task, effort, java, tuning.instrument_patches)

    def loop(self, task: Task, effort: Effort) -> Trial:
        java = [*self._tuned(TUNINGS["light"]), "driver.Loop"]
        return self._in_one_process(task, effort, java, False)

    def _tuned(self, tuning: Tuning) -> list[str]:
        return [*tuning.jvm_options, f"-XX:SharedArchiveFile={self._archive}"]

    def _jazzer_options(self, task: Task, effort: Effort) -> list[str]:
        packages = {name.rpartition("/")[0] for name in task.original.main.origins}
        top = os.path.commonpath(packages).replace("/", ".")
        included = f"{top}.**:harnesses.**"
        return [
            "--target_class=driver.Fuzzer",
            f"--instrumentation_includes={included}",
            f"--custom_hook_includes={included}",
            f"-seed={effort.seed}",
            f"-max_len={_INPUT_BYTES}",
            "-rss_limit_mb=0",
            _CORPUS,
        ]

    def _in_one_process(self, task: Task, effort: Effort, java: Sequence[str], instrument_patches: bool) -> Trial:
        with _sources(task.patches) as folders:
            return self._run(task, effort, folders, java, compiled=False, instrument_patches=instrument_patches)

    def _run(
        self,
        task: Task,
        effort: Effort,
        folders: Sequence[Path],
        java: Sequence[str],
        *,
        compiled: bool,
        instrument_patches: bool,
    ) -> Trial:
        scratch = folders[0].parent
        (scratch / "patches").write_text("".join(f"{folder}\n" for folder in folders))
        # From an empty corpus Jazzer stays for long with a few bytes, which leave most values at their minimum.
        (scratch / _CORPUS).mkdir()
        (scratch / _CORPUS / "random").write_bytes(random.Random(effort.seed).randbytes(_INPUT_BYTES))
        settings = {
            "harness": f"harnesses.{task.harness.name}",
            "classpath": _joined([self._folder / task.harness.name, *task.original.classpath]),
            "javac": " ".join(self._language(task)),
            "patches": scratch / "patches",
            "compiled": compiled,
            "instrumentPatches": instrument_patches,
            "budget": 10**6 if effort.runs else effort.budget,
            "runs": effort.runs or _ENDLESS,
            "seed": effort.seed,
            "results": scratch / "results",
        }
        properties = [f"-Ddriver.{name}={value}" for name, value in settings.items()]
        usage = measure(
            [
                self._jdk.java,
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-Djava.awt.headless=true",
                # Jazzer unpacks its libraries there, and a halted JVM does not remove them.
                f"-Djava.io.tmpdir={scratch}",
                *("-cp", _joined(self._classpath), *properties, *java),
            ],
            folder=scratch,
            # Each instrumented variant has counters of its own, and a flood needs more than the default.
            environment=jvm_environment() | {"JAZZER_MAX_NUM_COUNTERS": str(max(2**20, len(folders) * 2**12))},
            sampled=effort.sampled,
            # libFuzzer reports the driver's own exit as a crash, so the status says nothing.
            product=scratch / "results",
        )
        rows = (row.split("\t") for row in (scratch / "results").read_text().splitlines())
        outcomes = {
            patch.id: Outcome(Verdict(verdict), int(millis) / 1000 - usage.started, int(inputs))
            for patch, (verdict, inputs, millis) in zip(task.patches, rows, strict=True)
        }
        return Trial(usage, outcomes)

    def _language(self, task: Task) -> list[str]:
        level = task.original.main.level
        return ["-proc:none", "-nowarn", "-g:none", *(("--release", str(level)) if level < self._jdk.feature else ())]

    def _javac(self, classpath: Iterable[Path], out: Path) -> list[str | Path]:
        return [self._jdk.home / "bin/javac", "-encoding", "UTF-8", "-cp", _joined(classpath), "-d", out]

    def _compile_own(self, sources: Sequence[Path], classpath: Iterable[Path], out: Path) -> None:
        # String concatenation through invokedynamic is slow to link, and each version would link its own.
        measure([*self._javac(classpath, out), "-J-XX:TieredStopAtLevel=1", "-XDstringConcat=inline", *sources])


def _joined(classpath: Iterable[Path]) -> str:
    return os.pathsep.join(map(str, classpath))


def _sanitizers(jar: Path) -> str:
    with zipfile.ZipFile(jar) as archive:
        constants = archive.read("com/code_intelligence/jazzer/sanitizers/Constants.class")
    return b":".join(re.findall(rb"com\.code_intelligence\.jazzer\.sanitizers\.\w+", constants)).decode()


@contextmanager
def _sources(patches: Sequence[Patch]) -> Iterator[list[Path]]:
    """A folder of changed files for each patch. Only Poracle applies its diffs on the clock."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch) / str(number) for number in range(len(patches))]
        for folder, patch in zip(folders, patches, strict=True):
            for change in patch.changes:
                (folder / change.path).parent.mkdir(parents=True, exist_ok=True)
                (folder / change.path).write_text(change.after or "", "utf-8", "replace")
        yield folders
