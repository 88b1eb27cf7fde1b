"""Keeps a process and all that it starts away from files, through Linux's Landlock. It needs no privileges."""

import ctypes
import os
import struct
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

# From linux/landlock.h and linux/prctl.h. These system calls have the same numbers on x86 and ARM.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_WRITE_FILE, _READ_FILE = 1 << 1, 1 << 2
_MAKE_OR_REMOVE = 0b111111111 << 4
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_SCOPE_SIGNALS = 1 << 1
_SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 36, 38


def _call(function: str, *arguments: int | bytes | None) -> int:
    widened = (ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock_version() -> int:
    """0 where there is none."""
    with suppress(OSError):
        if sys.platform == "linux":
            return _call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    return 0


def adopt_orphans() -> None:
    """Become the parent of every descendant whose own parent ends, so that none gets out of sight."""
    if sys.platform == "linux":
        _call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def confine(hidden: Collection[Path], writable: Path) -> None:
    """From now on, read no file below `hidden`, write only below `writable`, and signal no process outside."""
    if not (version := landlock_version()):
        return
    rights = _READ_FILE | _WRITE_FILE | _MAKE_OR_REMOVE | _REFER * (version >= 2) | _TRUNCATE * (version >= 3)
    attributes = struct.pack("=QQQ", rights, 0, _SCOPE_SIGNALS * (version >= 6))
    ruleset = _call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)

    def allow(path: Path, allowed: int) -> None:
        handle = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        try:
            _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", allowed, handle), 0)
        finally:
            os.close(handle)

    for path in _all_but({path.resolve() for path in hidden}, Path("/")):
        # It may have gone since it was listed, or be of a kind that takes no rule.
        with suppress(OSError):
            allow(path, _READ_FILE)
    allow(writable.resolve(), rights)
    allow(Path(os.devnull), _READ_FILE | _WRITE_FILE)
    _call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _all_but(hidden: set[Path], top: Path) -> Iterator[Path]:
    """Landlock can only allow, so hiding a folder means allowing everything beside the way to it."""
    above = {parent for path in hidden for parent in path.parents}
    pending = [top]
    while pending:
        if (path := pending.pop()) in hidden:
            continue
        if path in above:
            with suppress(OSError):
                pending += path.iterdir()
        else:
            yield path
