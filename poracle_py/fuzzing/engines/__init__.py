"""An engine keeps the corpus and picks what to mutate. The mutator and the coverage are the same under each."""

import os
from collections.abc import Callable
from enum import StrEnum
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NoReturn, Protocol

from poracle_py.errors import PoracleError


class Target(Protocol):
    features: Any
    """A writable buffer of counters, which `execute` fills and the engine clears."""

    def propose(self, picked: bytes) -> bytes:
        """The next input, given one from the corpus. Anything shorter than two bytes stands for none."""

    def execute(self, data: bytes) -> None:
        """Run an input. When the search is over, this ends the process."""


type Drive = Callable[[Target, int], NoReturn]
"""Drives a target from a seed."""


class Engine(StrEnum):
    ATHERIS = "atheris"
    PORTABLE = "portable"

    def load(self) -> Drive:
        module = import_module(f"{__name__}.{'libfuzzer' if self is Engine.ATHERIS else 'portable'}")
        drive: Drive = module.drive
        return drive


def chosen_engine() -> Engine:
    """The one that PORACLE_ENGINE names, else atheris where it is installed."""
    installed = [Engine.ATHERIS, Engine.PORTABLE] if find_spec("atheris") else [Engine.PORTABLE]
    name = os.environ.get("PORACLE_ENGINE", "").lower() or installed[0]
    if name not in installed:
        raise PoracleError(f"PORACLE_ENGINE must be {' or '.join(installed)} here, not {name!r}.")
    return Engine(name)
