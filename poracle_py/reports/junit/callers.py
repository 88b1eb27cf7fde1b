"""What the harness's own stack frames say about the Java call that it is making."""

import dis
import sys
from collections.abc import Iterator
from functools import cache
from types import CodeType, FrameType
from typing import Any

_STORES = ("STORE_FAST", "STORE_DEREF")


def outermost(function: Any, *arguments: Any) -> Any:
    """Call a harness or a callback. Frames outside this one are not looked at."""
    return function(*arguments)


def attempting(function: Any, *arguments: Any) -> Any:
    """Call a function whose exceptions become its result."""
    return function(*arguments)


def may_be_caught() -> bool:
    return any(
        frame.f_code is attempting.__code__ or (frame.f_code.co_exceptiontable and not _is_ours(frame))
        for frame in _frames()
    )


def assigned_name() -> str | None:
    """The Python variable that the result goes straight into."""
    frame = next((frame for frame in _frames() if not _is_ours(frame)), None)
    following = (one for one in _instructions(frame.f_code) if one.offset > frame.f_lasti) if frame else ()
    after = next(iter(following), None)
    if after is None or not after.opname.startswith(_STORES):
        return None
    return str(after.argval[0] if isinstance(after.argval, tuple) else after.argval)


def _frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code is not outermost.__code__:
        yield frame
        frame = frame.f_back


def _is_ours(frame: FrameType) -> bool:
    return frame.f_globals.get("__package__") == __package__


@cache
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))
