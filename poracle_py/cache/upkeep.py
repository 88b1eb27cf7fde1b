"""What the cache holds, and keeping it within its bound."""

import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from poracle_py.cache.files import DRAFT, MARKER, cache_dir, draft_beside, write_atomically
from poracle_py.cache.leases import holding_runs_back, lease
from poracle_py.cache.seals import size_of
from poracle_py.errors import PoracleError

DEFAULT_LIMIT = 5 * 10**9
_LIMIT_FILE = ".poracle-limit"
# A digest, or a name and a short one. The suffixes are those of an entry, its seal, its lock and drafts.
_OWN_NAME = re.compile(r"(\.?[0-9a-f]{32}|\w+-[0-9a-f]{12})(?:\.(?:json|jsa|png|seal|lock|part))?")
_grown = threading.Event()


@dataclass(frozen=True)
class Entry:
    kind: str
    paths: tuple[Path, ...]
    size: int

    def last_used(self) -> int:
        times = [0]
        for path in self.paths:
            with suppress(FileNotFoundError):
                times.append(path.lstat().st_mtime_ns)
        return max(times)


@dataclass(frozen=True)
class Removal:
    removed: tuple[Entry, ...]
    in_use: tuple[Entry, ...]
    """Those that would have gone too, but for a run that may need them."""


def entries() -> list[Entry]:
    found = []
    for marker in sorted(cache_dir().glob(f"*/{MARKER}")):
        groups: dict[str, list[Path]] = {}
        for path in sorted(marker.parent.iterdir()):
            if name := _OWN_NAME.fullmatch(path.name):
                groups.setdefault(name[1], []).append(path)
        for paths in groups.values():
            with suppress(FileNotFoundError):
                found.append(Entry(marker.parent.name, tuple(paths), sum(map(size_of, paths))))
    return found


def limit() -> int:
    """The bound on the cache's size, in bytes."""
    try:
        return int((cache_dir() / _LIMIT_FILE).read_bytes())
    except OSError, ValueError:
        return DEFAULT_LIMIT


def set_limit(size: int | str) -> Removal:
    """Bound the cache, in bytes or as `500MB`, for every run that uses it from now on."""
    # pydantic's ByteSize would take "1,5GB" for one byte.
    match = re.fullmatch(r"\s*(\d{1,18}(?:\.\d+)?)\s*(?:([kmgt])(i)?)?b?\s*", str(size).lower())
    if match is None:
        raise PoracleError(f"The bound must be a size such as 500MB or 2GiB, not {size!r}.")
    bound = int(float(match[1]) * (1024 if match[3] else 1000) ** " kmgt".index(match[2] or " "))
    write_atomically(cache_dir() / _LIMIT_FILE, f"{bound}\n".encode())
    return _shrink(bound)


def clear() -> Removal:
    return _shrink(-1)


def _shrink(size: int) -> Removal:
    """Remove abandoned drafts, and then the entries that were used longest ago, until this many bytes are left."""
    found = sorted(entries(), key=lambda entry: (not _is_draft(entry), entry.last_used()))
    excess = sum(entry.size for entry in found) - size
    removed, in_use, discarded = [], [], []
    with holding_runs_back() as oldest_run:
        for entry in found:
            if excess <= 0 and not _is_draft(entry):
                break
            if entry.last_used() >= oldest_run:
                in_use.append(entry)
                continue
            # Renaming is quick, and a deletion that is cut short then leaves a draft and not half an entry.
            for path in entry.paths:
                with suppress(FileNotFoundError):
                    discarded.append(path.rename(draft_beside(path)))
            removed.append(entry)
            excess -= entry.size
    for path in discarded:
        remove(path)
    return Removal(tuple(removed), tuple(in_use))


def _is_draft(entry: Entry) -> bool:
    return entry.paths[0].suffix == DRAFT


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def note_growth() -> None:
    _grown.set()


@contextmanager
def in_use() -> Iterator[None]:
    """No entry that is used meanwhile is removed. If the cache has grown by the end, it is brought within its bound."""
    with lease():
        yield
    if _grown.is_set():
        _grown.clear()
        with suppress(OSError):
            _shrink(limit())
