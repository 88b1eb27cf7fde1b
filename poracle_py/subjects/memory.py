"""Remembering how a subject was described, so that the next run starts no tool and parses no build file."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from poracle_py.cache import cache_dir, digest, is_intact, read_entry, write_entry
from poracle_py.subjects.subject import Generator, Subject, SubjectKind
from poracle_py.subjects.tree import content_key, project_files, relative_to

_FORMAT = "1"
_RETRY_SECONDS = 600


@dataclass(frozen=True)
class Description:
    subject: Subject
    inputs: tuple[str, ...] = ()
    """Files below the root from which something in the cache was derived."""
    input_suffixes: tuple[str, ...] = ()
    """Every file with one of these endings is an input too, even if it is added later."""
    complete: bool = True
    """False after a failure that may pass, such as a download."""


def remembered(key: str, root: Path | None, describe: Callable[[], Description]) -> Subject:
    """The subject described under `key`, moved to `root` if one is given. `describe` runs if it is out of date."""
    entry = digest(_FORMAT, str(cache_dir()), key)
    if subject := _recall(read_entry("subjects", entry), root):
        return subject
    description = describe()
    subject = description.subject
    roots = subject.source_roots + subject.resource_roots + subject.test_roots + subject.test_resource_roots
    needed = [*(subject.root / name for name in roots), *subject.classpath]
    record = {
        "subject": asdict(subject) | {"classpath": [_portable(subject, path) for path in subject.classpath]},
        "needed": [_portable(subject, path) for path in needed if path.exists()],
        "inputs": description.inputs,
        "input_suffixes": description.input_suffixes,
        "inputs_key": _inputs_key(subject.root, description.inputs, description.input_suffixes),
        "expires": None if description.complete else time.time() + _RETRY_SECONDS,
    }
    write_entry("subjects", entry, json.dumps(record, default=str).encode())
    return subject


def _inputs_key(root: Path, names: Sequence[str], suffixes: tuple[str, ...]) -> str:
    matching = [name for name in project_files(root) if name.endswith(suffixes)] if suffixes else []
    return content_key(root, dict.fromkeys([*names, *matching]))


def _portable(subject: Subject, path: Path) -> str:
    return relative_to(subject.root, path) or str(path)


def _recall(stored: bytes | None, root: Path | None) -> Subject | None:
    if stored is None:
        return None
    try:
        record = json.loads(stored)
        subject = _subject(record["subject"], root)
        needed = [subject.root / name for name in record["needed"]]
        # A root that was given has been checked already.
        derived = [path for path in needed if not path.is_relative_to(subject.root)] + ([] if root else [subject.root])
        current = (
            (record["expires"] is None or time.time() < record["expires"])
            and all(is_intact(path) for path in derived if path.is_relative_to(cache_dir()))
            and all(map(Path.exists, needed))
            and _inputs_key(subject.root, record["inputs"], tuple(record["input_suffixes"])) == record["inputs_key"]
        )
    except OSError, ValueError, KeyError, TypeError:
        return None
    return subject if current else None


def _subject(stored: dict[str, Any], root: Path | None) -> Subject:
    fields = {name: _frozen(value) for name, value in stored.items()}
    fields["kind"] = SubjectKind(fields["kind"])
    fields["root"] = root or Path(fields["root"])
    fields["classpath"] = tuple(fields["root"] / name for name in fields["classpath"])
    fields["generators"] = tuple(
        Generator(**{name: _frozen(value) for name, value in generator.items()}) for generator in fields["generators"]
    )
    return Subject(**fields)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
