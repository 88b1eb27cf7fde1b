"""Keeps witnesses and corpora between runs."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from poracle_py.cache import cache_dir, digest, kind_folder, mark_used, write_atomically
from poracle_py.fuzzing.messages import Case
from poracle_py.harness.inputs.base import Raw

_KIND = "inputs"
_VERSION = 1
_MOST_WITNESSES = 500
_MOST_INPUTS = 500


def encode_input(raw: Raw) -> str:
    """Exact text for a raw input. Not strict JSON: it may hold NaN."""
    return json.dumps(raw)


def decode_input(text: str) -> Raw:
    return _frozen(json.loads(text))


def _frozen(value: Any) -> Raw:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class Store:
    """The inputs of one bug and harness file. They are only ever tried again, never believed."""

    def __init__(self, bug: str, harness_file: Path) -> None:
        self._file = cache_dir() / _KIND / f"{digest(bug, harness_file.name)}.json"
        self._remembered: set[tuple[str, str]] = set()

    def load(self) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
        """The witnesses, newest first, and the corpus. A file that is damaged, or of another version, has none."""
        mark_used(self._file)
        try:
            stored = json.loads(self._file.read_bytes())
            if stored["version"] != _VERSION:
                return (), ()
            witnesses, corpus = (
                tuple((str(name), decode_input(text)) for name, text in stored[part])
                for part in ("witnesses", "corpus")
            )
        except OSError, ValueError, KeyError, TypeError, RecursionError:
            return (), ()
        return witnesses, corpus

    def remember(self, witness: Case) -> None:
        """Store a witness as soon as it is found, in case the run is killed. One that rejects many is written once."""
        if (row := (witness[0], encode_input(witness[1]))) not in self._remembered:
            self._remembered.add(row)
            self.add([witness], ())

    def add(self, witnesses: Iterable[Case], corpus: Iterable[Case]) -> None:
        """A cache that is full or read-only costs the next run its head start, and this one nothing."""

        def rows(new: Iterable[Case], old: Iterable[Case], most: int) -> list[tuple[str, str]]:
            return list(dict.fromkeys((name, encode_input(raw)) for name, raw in (*new, *old)))[:most]

        old_witnesses, old_corpus = self.load()
        stored = {
            "version": _VERSION,
            "witnesses": rows(witnesses, old_witnesses, _MOST_WITNESSES),
            "corpus": rows(corpus, old_corpus, _MOST_INPUTS),
        }
        with suppress(OSError):
            write_atomically(kind_folder(_KIND) / self._file.name, json.dumps(stored).encode())
