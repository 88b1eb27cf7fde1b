"""Keeps witnesses and corpora between runs."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from poracle_py.cache import cache_dir, digest, write_atomically
from poracle_py.fuzzing.messages import Case
from poracle_py.harness.inputs.base import Raw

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
        self._file = cache_dir() / "inputs" / f"{digest(bug, harness_file.name)}.json"

    def load(self) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
        """The witnesses, newest first, and the corpus."""
        try:
            stored = json.loads(self._file.read_bytes())
            witnesses, corpus = (
                tuple((str(name), decode_input(text)) for name, text in stored[part])
                for part in ("witnesses", "corpus")
            )
        except (OSError, ValueError, KeyError, TypeError):
            return (), ()
        return witnesses, corpus

    def add(self, witnesses: Iterable[Case], corpus: Iterable[Case]) -> None:
        def rows(new: Iterable[Case], old: Iterable[Case], most: int) -> list[tuple[str, str]]:
            return list(dict.fromkeys((name, encode_input(raw)) for name, raw in (*new, *old)))[:most]

        old_witnesses, old_corpus = self.load()
        stored = {
            "version": _VERSION,
            "witnesses": rows(witnesses, old_witnesses, _MOST_WITNESSES),
            "corpus": rows(corpus, old_corpus, _MOST_INPUTS),
        }
        write_atomically(self._file, json.dumps(stored).encode())
