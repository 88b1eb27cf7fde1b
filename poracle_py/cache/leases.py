"""Keeps entries from being removed under a run.

A run holds a lease, which is a locked file, and stamps each entry that it uses with the time. Only entries whose stamp
is older than every lease may go. The system unlocks the lease of a run that is killed.

The locks are not filelock's: they have to be shared, and importing that takes longer than a cache hit.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from poracle_py.cache.files import cache_dir

_FOLDER = ".poracle-runs"
_GATE = "gate"


@contextmanager
def _locked(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    if sys.platform == "win32":
        raise OSError("Windows has no shared file locks")
    import fcntl

    file = cache_dir() / _FOLDER / name
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a+b", buffering=0) as opened:
        fcntl.flock(opened, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
        yield


@contextmanager
def lease() -> Iterator[None]:
    name = f"{os.urandom(16).hex()}.lease"
    with ExitStack() as stack:
        # A cache that cannot be written still serves what it has.
        with suppress(OSError), _locked(_GATE, shared=True):
            stack.enter_context(_locked(name))
            stack.callback(_release, cache_dir() / _FOLDER / name)
        yield


def _release(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def mark_used(entry: Path) -> None:
    """Call this before looking whether the entry is there."""
    with suppress(OSError), _locked(_GATE, shared=True):
        os.utime(entry)


@contextmanager
def holding_runs_back() -> Iterator[float]:
    """Meanwhile no run starts and no entry comes into use. Gives the time, in ns, at which the oldest run began."""
    with _locked(_GATE):
        oldest = math.inf
        for file in (cache_dir() / _FOLDER).glob("*.lease"):
            try:
                with _locked(file.name, wait=False):
                    _release(file)
            except OSError:
                with suppress(FileNotFoundError):
                    oldest = min(oldest, file.stat().st_mtime_ns)
        yield oldest
