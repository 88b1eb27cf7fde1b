"""The calls with which a harness says what must hold."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

from poracle_py.errors import HarnessError
from poracle_py.harness.outputs import ABS_TOL, Plain, plain

type Visit = tuple[int, int, int]
"""A call site (its code object and offset) and how often the run had passed it before."""


class Obligation(NamedTuple):
    outputs: list[Plain]
    rel_tol: float | None
    abs_tol: float
    line: int


class EndOfRun(BaseException):
    """Not an `Exception`, so that a harness's own handlers let it through."""


class Recording:
    """What one run of a harness said. Flags are set before anything is raised, which Java code might swallow."""

    __slots__ = ("checks", "discarded", "error", "gave_up", "outputs", "owed", "unmet", "visits")

    def __init__(self, owed: dict[Visit, Obligation] | None) -> None:
        self.owed = owed
        """The original's obligations when this is a patch's run, else None."""
        self.outputs: dict[Visit, Obligation] = {}
        self.visits: dict[tuple[int, int], int] = {}
        self.checks = 0
        self.unmet: tuple[str, int] | None = None
        """The message and line of the first `expect` that failed."""
        self.gave_up = False
        self.discarded = False
        self.error: BaseException | None = None


_recording: Recording | None = None


def record_into(recording: Recording | None) -> None:
    global _recording
    _recording = recording


def current() -> Recording:
    if _recording is None:
        raise HarnessError("this call works only inside a harness that Poracle is running")
    return _recording


def preserve_if(condition: object, *outputs: Any, rel_tol: float | None = None, abs_tol: float = ABS_TOL) -> None:
    """If the condition holds on the original, every patch must give the same outputs here.

    An output may be a function without arguments, which is called only when its result is needed. With no outputs,
    a patch must still get this far.
    """
    recording = current()
    caller = sys._getframe(1)
    site = (id(caller.f_code), caller.f_lasti)
    count = recording.visits[site] = recording.visits.get(site, 0) + 1
    visit = (*site, count)
    if recording.owed is not None:
        if visit not in recording.owed:
            return
    elif callable(condition):
        raise HarnessError("the condition of preserve_if must be a value; only outputs may be functions")
    elif not condition:
        return
    elif not (abs_tol >= 0 and (rel_tol is None or rel_tol >= 0)):
        raise HarnessError("rel_tol and abs_tol must not be negative or NaN")
    values = [plain(output() if callable(output) and not isinstance(output, type) else output) for output in outputs]
    recording.outputs[visit] = Obligation(values, rel_tol, abs_tol, caller.f_lineno)


def fail_to_preserve() -> NoReturn:
    """End the run. On the original the input then carries no obligation; on a patch, an unmet one is a witness."""
    current().gave_up = True
    raise EndOfRun


def expect(ok: object, message: str | Callable[[], str] = "the expectation does not hold") -> None:
    """Every patch must make `ok` true, whatever the original does. `message` may be a function that returns it."""
    recording = current()
    recording.checks += 1
    if callable(ok):
        raise HarnessError("the first argument of expect must be a value, not a function")
    if not ok and recording.unmet is None:
        recording.unmet = (str(message() if callable(message) else message), sys._getframe(1).f_lineno)


def assume(ok: object) -> None:
    """Discard the input unless `ok` is true."""
    if not ok:
        current().discarded = True
        raise EndOfRun


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result, or the Java exception that it threw. Either can be an output."""
    try:
        return function(*arguments)
    except import_module("jpype").JException as thrown:
        if is_evidence(thrown):
            return thrown
        raise


def threw(result: object, *classes: Any) -> bool:
    """Whether a result of `attempt` is an exception, and of one of these classes if any are given."""
    return isinstance(result, classes or BaseException)


def is_evidence(thrown: Any) -> bool:
    """Whether a Java exception says something about the subject, and not about the harness or the JVM."""
    return not any(base.__name__ in _NOT_EVIDENCE for base in type(thrown).__mro__)


_NOT_EVIDENCE = frozenset(
    {"java.lang.LinkageError", "java.lang.OutOfMemoryError", "poracle.values.Misuse", "poracle.runtime.Fuel.Stop"}
)
