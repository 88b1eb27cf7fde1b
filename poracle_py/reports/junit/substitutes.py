"""Python's own functions, in versions that keep a traced value traced. The real ones would need its exact value."""

import builtins
import math
from collections.abc import Callable
from functools import reduce
from types import SimpleNamespace
from typing import Any

from poracle_py.reports.junit import symbols as s
from poracle_py.reports.junit.code import Untranslatable
from poracle_py.reports.junit.standins import Thrown, Value, concrete, is_number, size

_SAME_IN_JAVA = ("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "expm1", "log10", "log1p", "sqrt", "pow")


def _traced(arguments: tuple[Any, ...]) -> Value | None:
    """One of the arguments that is traced, if all are numbers."""
    return next((one for one in arguments if type(one) is Value), None) if all(map(is_number, arguments)) else None


def _numeric(python: Callable[..., Any], java: str, counts: tuple[int, ...] = (1, 2)) -> Callable[..., Any]:
    def function(*arguments: Any, **options: Any) -> Any:
        value = _traced(arguments)
        if value is None or options or len(arguments) not in counts:
            return python(*arguments, **options)
        symbols = value._tracer.argument(arguments)
        raws = [symbol.raw + 0 for symbol in symbols]
        is_fractional = any(isinstance(raw, float) for raw in raws)
        raw = python(*(float(raw) if is_fractional else raw for raw in raws))
        return value._tracer.wrap(s.function(java, raw, *symbols))

    return function


def _extreme(python: Callable[..., Any]) -> Callable[..., Any]:
    pairwise = _numeric(python, f"Math.{python.__name__}", (2,))

    def function(*arguments: Any, **options: Any) -> Any:
        items = tuple(arguments[0]) if len(arguments) == 1 else arguments
        return reduce(pairwise, items) if _traced(items) is not None and not options else python(items, **options)

    return function


def _isfinite(number: Any) -> Any:
    return abs(number) < math.inf if type(number) is Value else math.isfinite(number)


def _isclose(one: Any, other: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0.0) -> Any:
    value = _traced((one, other, rel_tol, abs_tol))
    if value is None:
        return math.isclose(one, other, rel_tol=rel_tol, abs_tol=abs_tol)
    known = [number for number in (one, other, rel_tol, abs_tol) if type(number) is not Value]
    if len(known) == 3 and (value is one or value is other) and not math.isnan(known[0]):
        return value._tracer.wrap(s.is_close(known[0], value._symbol, rel_tol, abs_tol))
    largest = BUILTINS["max"]
    return abs(one - other) <= largest(rel_tol * largest(abs(one), abs(other)), abs_tol) or one == other


def _type_of(value: Value) -> Any:
    symbol = value._symbol
    if symbol.kind.isPrimitive() or symbol.is_text:
        return type(symbol.raw)
    if symbol.steady_until == s.NEVER:
        raise Untranslatable("the harness calls type() on a result; getClass() can be written as Java")
    return value._tracer.java_class(symbol.runtime)


class _Conversion(type):
    """Calling it converts a traced value. In all else it is the built-in class."""

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, cls.__mro__[1])

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        python = cls.__mro__[1]
        value = arguments[0] if len(arguments) == 1 and not options else None
        value = value.stand_in if isinstance(value, Thrown) else value
        if type(value) is not Value:
            return python(*map(concrete, arguments), **options)
        tracer, symbol = value._tracer, value._symbol
        if python is type:
            return _type_of(value)
        if python is str:
            # Python and Java print fractions and booleans differently.
            is_alike = symbol.primitive not in (*s.FRACTIONAL, "boolean")
            return tracer.wrap(s.as_text(symbol)) if is_alike else format(value)
        if not symbol.is_number or (python is int and symbol.primitive in s.FRACTIONAL):
            return python(concrete(value))
        number = s.unboxed(symbol)
        if python is float and number.primitive != "double":
            return tracer.wrap(s.derived(float(number.raw), number.code.cast("double"), "double", number))
        return tracer.wrap(s.derived(python(number.raw), number.code, str(number.primitive), number))


MATH = {name: _numeric(getattr(math, name), f"Math.{name}") for name in _SAME_IN_JAVA} | {
    "log": _numeric(math.log, "Math.log", (1,)),
    "hypot": _numeric(math.hypot, "Math.hypot", (2,)),
    "fabs": _numeric(math.fabs, "Math.abs"),
    "isnan": _numeric(math.isnan, "Double.isNaN"),
    "isinf": _numeric(math.isinf, "Double.isInfinite"),
    "isfinite": _isfinite,
    "isclose": _isclose,
}
MATH_MODULE = SimpleNamespace(**vars(math) | MATH)
BUILTINS: dict[str, Any] = {
    "len": lambda value: size(value) if type(value) is Value else len(value),
    "max": _extreme(max),
    "min": _extreme(min),
    **{name: _Conversion(name, (getattr(builtins, name),), {}) for name in ("float", "int", "str", "type")},
}
