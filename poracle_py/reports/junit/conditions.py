"""The harness API's conditions, for a traced run that checks what one witness broke."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NoReturn

from poracle_py.harness import conditions as real
from poracle_py.harness.conditions import Obligation, Visit
from poracle_py.harness.java import Java
from poracle_py.reports.junit.matching import Matcher, Position, Unmet
from poracle_py.reports.junit.substitutes import BUILTINS, MATH, MATH_MODULE
from poracle_py.reports.junit.tracing import MARK, Tracer
from poracle_py.reports.junit.tree import Result

_PACKAGE = "poracle_py"
_REPLACED = ("preserve_if", "expect", "assume", "fail_to_preserve", "attempt")


@dataclass
class Aim:
    """What the test checks: one obligation, or else every expectation up to the one that was not met."""

    owed: Mapping[Visit, Obligation]
    visit: Visit | None
    differing: Sequence[Position] = ()
    expectations: int = 0
    assumptions: int = 0
    """How many a whole run makes. One that comes after the check can still discard the input."""


class Conditions:
    """Its public methods take the place of the functions with the same names."""

    def __init__(self, aim: Aim) -> None:
        self._aim = aim

    def begin(self, tracer: Tracer) -> None:
        self._tracer, self._visits = tracer, Counter[Any]()
        self._expectations = self._assumptions = 0
        self._failure: str | None = None

    def preserve_if(self, condition: object, *outputs: Any, **tolerances: Any) -> None:
        caller = sys._getframe(1)
        site = (id(caller.f_code), caller.f_lasti)
        self._visits[site] += 1
        visit = (*site, self._visits[site])
        if visit in self._aim.owed:
            outputs = tuple(one() if callable(one) and not isinstance(one, type) else one for one in outputs)
        self._explain(outputs)
        if visit == self._aim.visit:
            owed = self._aim.owed[visit]
            self._check(lambda: Matcher(self._tracer, owed, self._aim.differing).match(owed.outputs, outputs))
            if self._failure is None:
                self._tracer.path.end(Result.PASSES)

    def expect(self, ok: object, message: Any = "the expectation does not hold") -> None:
        self._explain(message)
        self._expectations += 1
        if self._expectations <= self._aim.expectations and self._failure is None:

            def check() -> None:
                if not ok:
                    raise Unmet(format(message() if callable(message) else message))

            self._check(check)
            if self._failure is None and self._expectations == self._aim.expectations:
                self._tracer.path.end(Result.PASSES)

    def assume(self, ok: object) -> None:
        self._assumptions += 1
        if not ok:
            self._tracer.path.end(Result.PASSES)
        if self._failure is not None and self._assumptions >= self._aim.assumptions:
            self.finish()

    def fail_to_preserve(self) -> NoReturn:
        self.finish()

    def attempt(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._tracer.attempt(function, *arguments)

    def finish(self, thrown: bool = False) -> NoReturn:
        tracer = self._tracer
        if self._failure is None:
            tracer.settle()
            if self._aim.visit is None and not thrown:
                tracer.path.end(Result.PASSES)
        tracer.resolve("".join(sorted(tracer.unexplained)))
        tracer.path.end(Result.FAILS, self._failure or "The original gets further than this")

    def _check(self, check: Callable[[], None]) -> None:
        self._tracer.settle()
        try:
            check()
        except Unmet as failure:
            self._explain(failure.args[0])
            self._failure = MARK.sub("...", failure.args[0])
            if self._assumptions >= self._aim.assumptions:
                self.finish()

    def _explain(self, value: Any) -> None:
        if type(value) is str:
            self._tracer.unexplained.difference_update(MARK.findall(value))
        for item in value if type(value) in (list, tuple) else ():
            self._explain(item)


def install(conditions: Conditions) -> None:
    """Make every harness module call these, and the substitutes. There is no way back in this process."""
    swaps = {id(getattr(real, name)): getattr(conditions, name) for name in _REPLACED} | {id(math): MATH_MODULE}
    swaps |= {id(getattr(math, name)): substitute for name, substitute in MATH.items()}
    for module in [module for module in list(sys.modules.values()) if _is_harness(module)]:
        own = vars(module)
        own.update(BUILTINS | {name: swaps.get(id(value), value) for name, value in own.items()})
    vars(sys.modules[_PACKAGE]).update({name: getattr(conditions, name) for name in _REPLACED})


def _is_harness(module: ModuleType) -> bool:
    name = getattr(module, "__name__", "")
    if name.partition(".")[0] == _PACKAGE:
        return name == "poracle_py.harness.generalised"
    api = (Java, sys.modules[_PACKAGE], *(getattr(real, one) for one in _REPLACED))
    return name == "__harness__" or any(
        value is one for value in getattr(module, "__dict__", {}).values() for one in api
    )
