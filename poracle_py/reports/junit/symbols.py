"""Values that know the Java expression for themselves, and Python's operators on them."""

import math
import operator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import jpype

from poracle_py.reports.junit.code import BOXES, Binding, Code, Untranslatable, call, literal, string
from poracle_py.reports.junit.exploring import Path
from poracle_py.reports.junit.reflection import box_of, java_class, name_of, primitive_of
from poracle_py.reports.junit.tree import NO, YES, Question, Result

ALWAYS, NEVER = math.inf, -1
STRING, OBJECT = "java.lang.String", "java.lang.Object"
WHOLE, FRACTIONAL = ("byte", "short", "int", "long"), ("float", "double")
_OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!="}


@dataclass(frozen=True, eq=False)
class Symbol:
    raw: Any
    """What the harness would have got."""
    code: Code
    kind: Any
    """The expression's declared class."""
    runtime: Any
    """The value's class, which is primitive only if the declared one is."""
    steady_until: float = NEVER
    """Up to this many exposures (see `Calls`), no patch can have changed the value."""
    is_imagined: bool = False
    """Whether it stands for a result that Java did not give. `raw` is then a dummy."""
    question: Question | None = None

    @property
    def primitive(self) -> str | None:
        return None if self.runtime is None else primitive_of(self.runtime)

    @property
    def is_number(self) -> bool:
        return self.primitive in WHOLE + FRACTIONAL

    @property
    def is_text(self) -> bool:
        return self.primitive == "char" or self.runtime == java_class(STRING)

    @property
    def is_constant(self) -> bool:
        return self.steady_until == ALWAYS

    def seen_as(self, kind: Any) -> Code:
        if kind.isAssignableFrom(self.kind):
            return self.code
        return self.related_to(kind).cast(name_of(kind))

    def related_to(self, kind: Any) -> Code:
        """javac refuses a cast or an `instanceof` that it knows to fail."""
        related = self.kind.isAssignableFrom(kind) or kind.isAssignableFrom(self.kind)
        return self.code if related else self.code.cast("Object")


def derived(raw: Any, code: Code, kind: str, *sources: Symbol, question: Question | None = None) -> Symbol:
    steady = ALWAYS if all(source.is_constant for source in sources) else NEVER
    imagined = any(source.is_imagined for source in sources)
    return Symbol(raw, code, java_class(kind), java_class(kind), steady, imagined, question)


def constant(value: Any) -> Symbol:
    """For a Python number, text or None."""
    if value is None:
        return Symbol(None, Code("null"), java_class(OBJECT), None, ALWAYS)
    for kind in BOXES:
        if type(value) is getattr(jpype, f"J{kind.capitalize()}"):
            return derived(value, literal(value, kind), kind)
    if isinstance(value, str):
        return derived(value, string(value), STRING)
    if not isinstance(value, int | float | Fraction) or isinstance(value, jpype.JObject):
        raise Untranslatable(f"a {type(value).__name__} that did not come through `java` is handed to Java")
    if isinstance(value, int) and -(2**63) <= value < 2**63:
        kind = "boolean" if isinstance(value, bool) else "int" if -(2**31) <= value < 2**31 else "long"
    else:
        kind = "double"
    return derived(value, literal(value, kind), kind)


def unboxed(symbol: Symbol) -> Symbol:
    if symbol.kind.isPrimitive():
        return symbol
    kind = str(symbol.primitive)
    if symbol.is_number and symbol.kind != symbol.runtime:
        # Numbers compare by value, whatever their class.
        kind, owner = "long" if kind in WHOLE else "double", java_class("java.lang.Number")
    else:
        owner = box_of(kind)
    return derived(symbol.raw, symbol.seen_as(owner).dot(f"{kind}Value()"), kind, symbol)


def as_text(symbol: Symbol) -> Symbol:
    if symbol.kind == java_class(STRING):
        return symbol
    code = symbol.code.cast("Object") if symbol.kind.isArray() else symbol.code
    return derived("" if symbol.is_imagined else str(symbol.raw), call("String.valueOf", code), STRING, symbol)


def arithmetic(sign: str, left: Symbol, right: Symbol) -> Symbol | None:
    """None if Java's numbers cannot hold the result. Python's neither overflow nor round to `float`."""
    left, right = unboxed(left), unboxed(right)
    dividing_by_dummy = sign == "/" and right.is_imagined
    raw = 0.0 if dividing_by_dummy else _OPERATIONS[sign](_python(left), _python(right))
    kind = "double" if isinstance(raw, float) else "long"
    if kind == "long" and not -(2**63) <= raw < 2**63:
        return None
    if sign in "+*" and left.code.text == ("0" if sign == "+" else "1"):
        return replace(right, raw=raw)
    wide = kind in (left.primitive, right.primitive)
    return derived(raw, (left.code if wide else left.code.cast(kind)).join(sign, right.code), kind, left, right)


def _python(number: Symbol) -> Any:
    return float(number.raw) if number.primitive in FRACTIONAL else int(number.raw)


def function(name: str, raw: Any, *numbers: Symbol) -> Symbol:
    """One of Java's static functions, on `long` or `double`."""
    kind = "boolean" if isinstance(raw, bool) else "double" if isinstance(raw, float) else "long"
    codes = [one.code.cast("long") if kind == "long" != one.primitive else one.code for one in map(unboxed, numbers)]
    return derived(raw, call(name, *codes), kind, *numbers)


def truth(raw: Any, yes: Code, *sources: Symbol, no: Code | None = None, equality: tuple[str, ...] = ()) -> Symbol:
    return derived(bool(raw), yes, "boolean", *sources, question=Question(yes, no or yes.prefixed("!"), equality))


def comparison(sign: str, left: Symbol, right: Symbol) -> Symbol:
    left, right = unboxed(left), unboxed(right)
    is_exact = left.primitive not in FRACTIONAL and right.primitive not in FRACTIONAL
    # Only a comparison without NaN has an opposite.
    no = left.code.join(_OPPOSITES[sign], right.code) if is_exact or sign == "==" else None
    pair = (left.code.text, right.code.text) if left.is_constant else (right.code.text, left.code.text)
    is_assertable = sign == "==" and (is_exact or left.is_constant or right.is_constant)
    equality = (*pair, *["0.0"] * (not is_exact)) if is_assertable else ()
    raw = _OPERATIONS[sign](_python(left), _python(right))
    return truth(raw, left.code.join(sign, right.code), left, right, no=no, equality=equality)


def same_text(left: Symbol, right: Symbol) -> Symbol:
    expected, actual = map(as_text, (left, right) if left.is_constant else (right, left))
    code = call(expected.code.dot("equals").text, actual.code)
    return truth(expected.raw == actual.raw, code, left, right, equality=(expected.code.text, actual.code.text))


def is_close(expected: float, actual: Symbol, rel_tol: float, abs_tol: float) -> Symbol:
    """As `math.isclose`, but NaN equals NaN, and the tolerance is rounded up to three digits."""
    actual = unboxed(actual)
    if math.isnan(expected):
        return function("Double.isNaN", math.isnan(actual.raw), actual)
    if math.isinf(expected):
        return comparison("==", actual, constant(float(expected)))
    exact = max(abs_tol, abs(expected) * rel_tol / (1 - rel_tol) if rel_tol < 1 else math.inf)
    tolerance = float(f"{exact:.3g}")
    if tolerance < exact * (1 - 1e-6):
        tolerance = float(f"{exact * 1.01:.3g}")
    codes = literal(expected, "double"), actual.code, literal(tolerance, "double")
    code = call("Math.abs", codes[1].join("-", codes[0])).join("<=", codes[2])
    return truth(abs(actual.raw - expected) <= tolerance, code, actual, equality=tuple(one.text for one in codes))


def is_null(symbol: Symbol) -> Symbol:
    null = Code("null")
    raw = symbol.raw is None and not symbol.is_imagined
    return truth(raw, symbol.code.join("==", null), symbol, no=symbol.code.join("!=", null))


def is_instance(symbol: Symbol, kind: Any) -> Symbol:
    code = Code(f"{symbol.related_to(kind).within(Binding.UNARY)} instanceof {name_of(kind)}", Binding.COMPARISON)
    return truth(symbol.runtime is not None and kind.isAssignableFrom(symbol.runtime), code, symbol)


class Answers:
    """Where Python needs a real value, the test must ask for the same."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._given: dict[Question, bool] = {}

    def holds(self, condition: Symbol, reversible: bool = True) -> bool:
        if condition.is_constant or self._path.is_paused:
            return bool(condition.raw)
        code = unboxed(condition).code
        question = condition.question or Question(code, code.prefixed("!"))
        if question not in self._given:
            answer = self._path.visit(question, YES if condition.raw else NO, (YES, NO) if reversible else ())
            self._given[question] = answer == YES
        return self._given[question]

    def value_of(self, symbol: Symbol) -> Any:
        """The test goes on from here only with a value that some run has had."""
        if symbol.is_constant or self._path.is_paused:
            return symbol.raw
        if symbol.primitive == "boolean":
            return self.holds(symbol)
        seen = self._path.lessons.values.setdefault(symbol.code.text, [])
        if not symbol.is_imagined and not any(self._equals(symbol, value).raw for value in seen):
            seen.append(str(symbol.raw) if symbol.is_text else _python(symbol))
        for value in seen:
            question = self._equals(symbol, value)
            if self.holds(replace(question, raw=True) if symbol.is_imagined else question, reversible=False):
                return value
        self._path.end(Result.UNKNOWN)

    @staticmethod
    def _equals(symbol: Symbol, value: Any) -> Symbol:
        if symbol.is_text or isinstance(value, str):
            return same_text(constant(str(value)), symbol)
        return is_close(value, symbol, 0, 0) if value != value else comparison("==", symbol, constant(value))
