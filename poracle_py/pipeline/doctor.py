"""`doctor`: whether this machine has what Poracle needs."""

import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from poracle_py.cache import cache_dir, in_use
from poracle_py.errors import PoracleError
from poracle_py.fuzzing.engines import Engine, chosen_engine
from poracle_py.jvm.toolchain import Toolchain
from poracle_py.pipeline import options
from poracle_py.subjects import find_defects4j, find_gradle, find_jdk, find_maven
from poracle_py.subjects.tree import scratch_folder

# What each is for, and the modules that it adds.
_EXTRAS = {
    "cluster": ("batch --scheduler", ("distributed",)),
    "neural": ("Running the neural models", ("onnxruntime", "tokenizers")),
    "train": ("Training the ranker", ("lightgbm", "sklearn")),
    "train-neural": ("Training the neural models and the vectors", ("onnx", "torch")),
}


@dataclass(frozen=True)
class Diagnosis:
    name: str
    ok: bool
    required: bool
    detail: str
    """What was found, or how to mend it."""


def diagnose(java_home: Path | None = None) -> list[Diagnosis]:
    optional = {
        "Maven": (find_maven, "Install Maven and put mvn on PATH; stand-in releases and Maven projects need it."),
        "Gradle": (find_gradle, "Put gradle on PATH if a Gradle project has no wrapper."),
        "Defects4J": (
            find_defects4j,
            "Set D4J_HOME to check out any of its bugs; checkouts and stand-ins work without.",
        ),
    }
    found = [_jdk(java_home), _imports("jpype", "JPype", "jpype1"), _engine(), _cache()]
    for name, (find, remedy) in optional.items():
        try:
            program = find()
            found.append(Diagnosis(name, program is not None, False, str(program or remedy)))
        except PoracleError as error:
            found.append(Diagnosis(name, False, False, str(error)))
    return found + [_extra(name, *about) for name, about in _EXTRAS.items()]


def _extra(name: str, purpose: str, modules: tuple[str, ...]) -> Diagnosis:
    there = all(map(find_spec, modules))
    detail = ", ".join(modules) if there else f'{purpose} needs it: run `pip install ".[{name}]"` in a clone.'
    return Diagnosis(f"Extra {name}", there, False, detail)


def _jdk(java_home: Path | None) -> Diagnosis:
    try:
        jdk = find_jdk(java_home)
        with in_use(), scratch_folder() as scratch, Toolchain(jdk, scratch) as toolchain:
            errors = toolchain.compile({"A.java": "class A {}"}, (), jdk.feature, scratch).errors
    except (PoracleError, OSError) as error:
        return Diagnosis("JDK", False, True, str(error))
    return Diagnosis("JDK", not errors, True, str(errors[0]) if errors else f"{jdk.version} at {jdk.home}")


def _imports(module: str, name: str, distribution: str) -> Diagnosis:
    """In a process of its own, as a worker would."""
    program = f"import {module}, importlib.metadata as m; print(m.version({distribution!r}))"
    done = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True, check=False)
    problem = (
        f"{done.stderr.strip().rpartition(chr(10))[2]}. Mend it with: pip install --force-reinstall {distribution}"
    )
    return Diagnosis(name, done.returncode == 0, True, problem if done.returncode else done.stdout.strip())


def _engine() -> Diagnosis:
    if chosen_engine() is Engine.ATHERIS:
        return _imports("atheris", "atheris", "atheris")
    return Diagnosis("atheris", False, False, "The portable engine is used. On Linux x86-64: pip install atheris")


def _cache() -> Diagnosis:
    try:
        options.output_file("The cache", cache_dir() / "entry")
    except PoracleError:
        return Diagnosis(
            "Cache", False, True, f"{cache_dir()} cannot be written; set PORACLE_CACHE_DIR to another folder."
        )
    return Diagnosis("Cache", True, True, str(cache_dir()))
