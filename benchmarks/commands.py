"""What the two commands share: their common options, a cache of their own, and the record of results."""

import json
import os
import platform
import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from poracle_py import __version__
from poracle_py.cache import write_atomically
from poracle_py.errors import PoracleError
from poracle_py.pipeline.options import cores
from poracle_py.subjects import find_jdk


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def common_parser(name: str, description: str | None) -> ArgumentParser:
    parser = ArgumentParser(prog=f"python -m benchmarks.{name}", description=description)
    parser.add_argument("--projects", type=existing, help="a folder with a checkout for each bug, such as Math95")
    parser.add_argument("--floods", type=existing, help="a folder with a file such as Math80.jsonl.gz for each flood")
    parser.add_argument("--flood-size", type=positive, help="use only this many patches of a flood")
    parser.add_argument("--cache", type=Path, help="keep the compiled originals here between runs")
    parser.add_argument("--json", type=Path, help="write every measurement to this file")
    return parser


def require(parser: ArgumentParser, arguments: Namespace, *names: str) -> None:
    if missing := [f"--{name}" for name in names if getattr(arguments, name) is None]:
        parser.error(f"this measure needs {' and '.join(missing)}")


class Record:
    """Saved after each addition, so that an interrupted run keeps what it measured."""

    def __init__(self, arguments: Namespace) -> None:
        self._file: Path | None = arguments.json
        self._machine = {
            "poracle": __version__,
            "python": platform.python_version(),
            "java": find_jdk().version,
            "cores": cores(),
            "load": round(os.getloadavg()[0], 2),
        }
        self._settings = {name: value for name, value in vars(arguments).items() if not isinstance(value, Path | None)}
        self._results: dict[str, list[Any]] = {}
        print(", ".join(f"{name} {value}" for name, value in self._machine.items()), end="\n\n")

    def add(self, measure: str, result: Any) -> None:
        self._results.setdefault(measure, []).append(result)
        print(f"{measure}: {len(self._results[measure])} done", file=sys.stderr)
        if self._file:
            content = {"machine": self._machine, "settings": self._settings, **self._results}
            write_atomically(self._file.absolute(), json.dumps(content, default=asdict, indent=2).encode())


@contextmanager
def measuring(arguments: Namespace) -> Iterator[tuple[Record, Path]]:
    """The record and a scratch folder. The user's own cache, with its witnesses, is neither read nor written."""
    with tempfile.TemporaryDirectory(prefix="poracle-benchmark-") as scratch:
        os.environ["PORACLE_CACHE_DIR"] = str((arguments.cache or Path(scratch) / "cache").absolute())
        try:
            yield Record(arguments), Path(scratch)
        except PoracleError as error:
            sys.exit(f"error: {error}")
