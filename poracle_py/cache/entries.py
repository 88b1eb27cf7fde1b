"""Reading and making entries. One that is damaged counts as missing."""

import errno
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from poracle_py.cache.files import cache_dir, digest, draft_beside, kind_folder, write_atomically
from poracle_py.cache.leases import lease, mark_used
from poracle_py.cache.seals import matches_seal, seal
from poracle_py.cache.upkeep import note_growth, remove
from poracle_py.errors import PoracleError

_REFUSALS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


def cached_folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The entry `kind/key`. If it is missing, `fill` writes it into an empty folder that is then moved into place.

    The key is a `digest`. Nothing may write in the folder afterwards.
    """
    entry = cache_dir() / kind / key
    if is_intact(entry):
        return entry
    from filelock import FileLock  # It imports asyncio, which a cache hit should not pay for.

    lock, draft, filling = entry.with_name(f"{key}.lock"), draft_beside(entry), False
    try:
        with lease():
            mark_used(lock)
            with FileLock(kind_folder(kind) / lock.name):
                if not is_intact(entry):
                    draft.mkdir()
                    filling = True
                    fill(draft)
                    _put_in_place(draft, entry)
    except OSError as error:
        if filling and error.errno not in _REFUSALS:
            raise
        raise PoracleError(
            f"The cache {cache_dir()} cannot be written ({error.strerror}): make room with `poracle cache clear`,"
            " or set PORACLE_CACHE_DIR to another folder."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return entry


def _put_in_place(draft: Path, entry: Path) -> None:
    seal(entry, draft)
    damaged = draft_beside(entry)
    with suppress(FileNotFoundError):
        entry.rename(damaged)
    draft.rename(entry)
    remove(damaged)
    note_growth()


def is_intact(path: Path) -> bool:
    """Whether this is an entry, or lies in one, that is as it was made. The entry counts as used."""
    entry = cache_dir().joinpath(*path.relative_to(cache_dir()).parts[:2])
    mark_used(entry)
    return matches_seal(entry)


def read_entry(kind: str, key: str) -> bytes | None:
    """What `write_entry` was last given, if that is still there."""
    entry = cache_dir() / kind / key
    mark_used(entry)
    try:
        checksum, _, data = entry.read_bytes().partition(b"\n")
    except OSError:
        return None
    return data if checksum == digest(data).encode() else None


def write_entry(kind: str, key: str, data: bytes) -> None:
    """Keep something small that can be found out again, if the cache takes it. The key is a `digest`."""
    with suppress(OSError), lease():
        write_atomically(kind_folder(kind) / key, digest(data).encode() + b"\n" + data)
