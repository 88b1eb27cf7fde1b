"""Asks whether a traced output is what the original gave, as `gaps` would."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from poracle_py.harness.conditions import Obligation
from poracle_py.harness.outputs import REL_TOL, SINGLE_REL_TOL, Plain, Single, gaps, plain
from poracle_py.reports.junit import reflection as r
from poracle_py.reports.junit import symbols as s
from poracle_py.reports.junit.calls import imagined
from poracle_py.reports.junit.standins import JavaClass, Thrown, Value, size
from poracle_py.reports.junit.tracing import MARK, Tracer
from poracle_py.reports.junit.tree import Result
from poracle_py.reports.wording import show_outputs

Position = tuple[int | str, ...]

_OTHER_VALUES = 12
_IDENTITY = re.compile(r"@[0-9a-f]{5,8}\b|\$\$Lambda")
_MESSAGE_WIDTH = 70


class Unmet(BaseException):
    """With the test's message."""


class Matcher:
    """Any part of an obligation is one too. So of a large output it asks for what differed, and a little more."""

    def __init__(self, tracer: Tracer, owed: Obligation, differing: Sequence[Position]) -> None:
        self._tracer, self._java, self._owed = tracer, tracer.traced, owed
        self._wanted = {position[:length] for position in differing for length in range(len(position) + 1)}
        self._room = _OTHER_VALUES

    def match(self, expected: Plain, actual: Any, position: Position = ()) -> None:
        """Raises `Unmet` unless they agree."""
        if isinstance(actual, JavaClass):
            actual = actual._kind.getName()
        if isinstance(actual, Thrown):
            self._exception(expected, actual.stand_in._symbol.runtime)
        elif type(actual) is Value:
            self._traced(expected, actual, position)
        elif isinstance(actual, list | tuple):
            self._require(isinstance(expected, list) and len(expected) == len(actual), expected)
            for index in self._worthwhile(range(len(actual)), position):
                self.match(expected[index], actual[index], (*position, index))
        elif isinstance(actual, dict | set | frozenset):
            self._settled(expected, _concrete(actual, self._tracer))
        else:
            self._settled(expected, actual)

    def _worthwhile(self, keys: Any, position: Position) -> Iterator[Any]:
        return (key for key in keys if (*position, key) in self._wanted or self._room > 0)

    def _require(self, condition: Any, expected: Plain, actual: str = "") -> None:
        if not (self._tracer.answers.holds(condition) if isinstance(condition, s.Symbol) else condition):
            shown = show_outputs([expected], [expected], _MESSAGE_WIDTH)
            if isinstance(condition, s.Symbol) and condition.question and condition.question.equality:
                raise Unmet("As in the original:")  # JUnit adds both values.
            raise Unmet(f"The original gives {shown}" + f", not {actual}" * bool(actual))

    def _settled(self, expected: Plain, actual: Any) -> None:
        if isinstance(actual, str) and MARK.search(actual):
            pattern = ".*".join(map(re.escape, MARK.split(actual)))
            could_match = isinstance(expected, str) and re.fullmatch(pattern, expected, re.DOTALL)
            self._require(could_match, expected, show_outputs([MARK.sub("...", actual)], [""]))
            actual = self._tracer.resolve(actual)
        found = plain(actual)
        is_alike = not any(gaps(expected, found, self._owed.rel_tol, self._owed.abs_tol))
        self._require(is_alike, expected, show_outputs([found], [expected], _MESSAGE_WIDTH))

    def _exception(self, expected: Plain, kind: Any) -> None:
        wanted = self._class(expected["exception"]) if isinstance(expected, dict) and "exception" in expected else None
        self._require(wanted == kind, expected, "another exception" if wanted else "an exception")

    def _class(self, name: str) -> Any:
        return r.nameable(self._java[name]._kind)

    def _of_class(self, actual: Value, names: Sequence[str], expected: Plain) -> Any:
        """The first of these classes that the value has."""
        symbol = actual._symbol
        kinds = [self._class(name) for name in names]
        kind = next((one for one in kinds if one.isAssignableFrom(symbol.runtime)), None)
        # Unless it is declared so, the class of this run's value says nothing about other patches' values.
        is_certain = symbol.kind.isPrimitive() or (kind is not None and kind.isAssignableFrom(symbol.kind))
        if kind is None or not is_certain:
            for kind in kinds if not symbol.kind.isPrimitive() else ():
                if self._tracer.answers.holds(s.is_instance(symbol, kind), reversible=len(kinds) == 1):
                    return self._narrowed(actual, kind)
            self._require(False, expected)
        return actual

    def _narrowed(self, actual: Value, kind: Any) -> Value:
        symbol = actual._symbol
        if kind.isAssignableFrom(symbol.runtime):
            return actual
        return Value(self._tracer, imagined(symbol.seen_as(kind), kind))

    def _traced(self, expected: Plain, actual: Value, position: Position) -> None:
        symbol = actual._symbol
        self._room -= not isinstance(expected, list | dict)
        if expected is None:
            self._require(not symbol.kind.isPrimitive() and s.is_null(symbol), expected)
        elif isinstance(expected, str):
            if not _IDENTITY.search(expected):
                self._require(s.same_text(s.constant(expected), self._text(actual)), expected)
        elif isinstance(expected, int | float):
            self._number(expected, actual)
        elif isinstance(expected, list):
            self._sequence(expected, actual, position)
        elif "exception" in expected:
            self._of_class(actual, [expected["exception"]], expected)
        elif "object" in expected:
            self._object(expected, actual, position)
        else:
            self._unordered(expected, actual)

    def _text(self, actual: Any) -> s.Symbol:
        runtime = actual._symbol.runtime
        if r.is_a(runtime, "java.lang.Class") or r.is_a(runtime, "java.lang.Enum"):
            actual = actual.getName() if r.is_a(runtime, "java.lang.Class") else actual.name()
        return s.as_text(self._tracer.argument(actual))

    def _number(self, expected: float, actual: Value) -> None:
        is_boolean = isinstance(expected, bool)
        if not actual._symbol.kind.isPrimitive():
            actual = self._of_class(actual, ["java.lang.Boolean" if is_boolean else "java.lang.Number"], expected)
        symbol = actual._symbol
        if symbol.primitive is None and symbol.is_imagined:
            is_whole = isinstance(expected, int) and s.constant(expected).primitive in s.WHOLE
            symbol = replace(symbol, raw=0 if is_whole else 0.0, runtime=r.box_of("long" if is_whole else "double"))
        if symbol.primitive is None:
            self._require(s.same_text(s.constant(str(expected)), symbol), expected)
        elif is_boolean != (symbol.primitive == "boolean") or symbol.is_text:
            self._require(False, expected)
        elif is_boolean:
            self._require(self._tracer.answers.holds(s.unboxed(symbol)) == expected, expected)
        elif isinstance(expected, int) and symbol.primitive in s.WHOLE:
            self._require(s.comparison("==", symbol, s.constant(expected)), expected)
        else:
            default = SINGLE_REL_TOL if type(expected) is Single or symbol.primitive == "float" else REL_TOL
            rel_tol = default if self._owed.rel_tol is None else self._owed.rel_tol
            self._require(s.is_close(expected, symbol, rel_tol, self._owed.abs_tol), expected)

    def _sequence(self, expected: list[Plain], actual: Any, position: Position) -> None:
        runtime = actual._symbol.runtime
        if r.is_a(runtime, "java.util.Map$Entry"):
            self.match(expected, [actual.getKey(), actual.getValue()], position)
            return
        if not runtime.isArray():
            actual = self._of_class(actual, ["java.util.Collection"], expected).toArray()
        self._require(size(actual) == len(expected), expected)
        for index in self._worthwhile(range(len(expected)), position):
            self.match(expected[index], actual[index], (*position, index))

    def _unordered(self, expected: dict[str, Any], actual: Any) -> None:
        """Only items and keys that can be written as literals are looked up."""
        ((form, items),) = expected.items()
        actual = self._of_class(actual, ["java.util.Map" if form == "map" else "java.util.Collection"], expected)
        self._require(size(actual) == len(items), expected)
        symbol = actual._symbol
        sample: Any = None if symbol.is_imagined else next(iter(symbol.raw), None)
        has_literals = isinstance(sample, str | int)
        for index in self._worthwhile(range(len(items)), (form,)) if has_literals else ():
            key = items[index][0] if form == "map" else items[index]
            if not isinstance(key, str if isinstance(sample, str) else int):
                continue
            if type(sample) is not str:
                key = self._java[sample.getClass().getName()].valueOf(
                    self._java.cast(r.primitive_of(sample.getClass()), key)
                )
            self._require(key in actual, expected)
            if form == "map":
                self.match(items[index][1], actual.get(key), (form, index, 1))

    def _object(self, expected: dict[str, Any], actual: Any, position: Position) -> None:
        actual = self._of_class(actual, [expected["object"]], expected)
        if position in self._wanted and (*position, "object") in self._wanted:
            self.match(expected["object"], actual.getClass().getName())
        position += ("fields",)
        for name in self._worthwhile(expected["fields"], position):
            if (read := self._reader(actual, name)) is not None:
                self.match(expected["fields"][name], self._tracer.attempt(read), (*position, name))

    def _reader(self, actual: Any, name: str) -> Any:
        """How `Snapshot` gets a field: by its getter, and only without one directly."""
        runtime = actual._symbol.runtime
        if name == "toString()":
            return actual.toString
        if r.is_a(runtime, "java.util.Calendar") and r.is_jdk(runtime):
            return actual.getTimeInMillis if name == "time" else lambda: actual.getTimeZone().getID()
        if r.is_a(runtime, "java.util.Optional"):
            return lambda: actual.orElse(None)
        field = r.field_named(runtime, name)
        if field is not None and field.getModifiers() & r.PUBLIC and r.is_jdk(runtime):
            return lambda: self._java.get(actual, name)
        for method in runtime.getMethods():
            own = method.getName()
            is_named = own == name or own.lower() in (f"get{name.lower()}", f"is{name.lower()}")
            if is_named and not method.getParameterCount() and method.getReturnType().getName() != "void":
                return getattr(actual, own)
        return None if field is None else lambda: self._java.get(actual, name)


def _concrete(value: Any, tracer: Tracer) -> Any:
    if type(value) is Value:
        symbol = value._symbol
        if symbol.primitive is None and not symbol.is_text:
            tracer.path.end(Result.UNKNOWN)
        return tracer.answers.value_of(symbol)
    if isinstance(value, dict):
        return dict(_concrete([*value.items()], tracer))
    if isinstance(value, list | tuple | set | frozenset):
        return type(value)(_concrete(item, tracer) for item in value)
    return tracer.resolve(value) if type(value) is str else value
