"""The `java` that a traced harness gets."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import Any

import jpype

from poracle_py.harness.java import Java, JavaHelper
from poracle_py.reports.junit import reflection as r
from poracle_py.reports.junit.callers import assigned_name, attempting, outermost
from poracle_py.reports.junit.calls import THROWABLE, Calls, Throws, imagined
from poracle_py.reports.junit.code import BOXES, Code
from poracle_py.reports.junit.exploring import Path
from poracle_py.reports.junit.standins import JavaClass, Thrown, Value, class_symbol, concrete, retyped
from poracle_py.reports.junit.symbols import NEVER, Answers, Symbol, as_text, constant
from poracle_py.reports.junit.tree import NEXT, Effect, Result, Step

MARK = re.compile("[\U00100000-\U0010fffd]")
_FIRST_MARK = 0x100000


class Detail(IntEnum):
    """What is traced. The rest is handed to the harness as it is, for code that takes only a real `str` or `float`."""

    ALL = 2
    NUMBERS = 1
    OBJECTS = 0


class Tracer:
    """One run of a harness."""

    def __init__(self, java: Java, path: Path, detail: Detail) -> None:
        self.java, self.path, self._detail = java, path, detail
        self.answers = Answers(path)
        self.calls = Calls(path, self.answers, lambda kind, function: self.implement(kind, function, {}))
        self.traced = TracedJava(self)
        self.counters: list[Symbol] = []
        """Of the calls of each callback that may keep something in Python."""
        self._classes: dict[Any, JavaClass] = {}
        self._marks: dict[str, tuple[Symbol, str]] = {}
        self.unexplained: set[str] = set()
        """The marks that have not turned up in a message or an output, so that Python may have compared them."""

    def adopt(self, name: str, value: Any) -> Any:
        """An input, with a variable for each Java array in it."""
        if isinstance(value, jpype.JArray):
            return self.wrap(self.calls.new_array(value.getClass(), self.argument(_items(value)), name))
        return type(value)(self.adopt(name, item) for item in value) if type(value) in (list, tuple) else value

    def attempt(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return attempting(function, *arguments)
        except Thrown as thrown:
            return thrown

    def settle(self) -> None:
        """What a callback keeps in Python is not traced, so the test goes on only if it was called as often."""
        while self.counters:
            concrete(self.wrap(self.calls.element(self.counters.pop(), 0)))

    def wrap(self, symbol: Symbol | None) -> Any:
        if symbol is None:
            return None
        is_simple = symbol.primitive is not None or symbol.is_text
        needed = Detail.ALL if symbol.is_text else Detail.NUMBERS
        if is_simple and (symbol.kind.isPrimitive() or symbol.is_text):
            if symbol.is_constant or self.path.is_paused:
                return symbol.raw
            if self._detail < needed:
                value = self.answers.value_of(symbol)
                return symbol.raw if value == symbol.raw else value
        return Value(self, symbol)

    def argument(self, value: Any) -> Any:
        """What the harness passes, as `Calls` takes it."""
        value = value.stand_in if isinstance(value, Thrown) else value
        if type(value) is Value:
            return value._symbol
        if isinstance(value, JavaClass):
            return class_symbol(value._kind)
        if isinstance(value, list | tuple):
            return list(map(self.argument, value))
        if self.path.is_paused and isinstance(value, jpype.JObject | jpype.JArray):
            return Symbol(value, Code("null"), value.getClass(), value.getClass())
        return value if callable(value) else constant(self.resolve(value) if type(value) is str else value)

    def invoke(
        self, how: Any, target: Symbol | None, owner: Any, name: str, arguments: Sequence[Any], native: Any
    ) -> Any:
        try:
            made = how(target, owner, name, self.argument(arguments), native)
        except Throws as throws:
            raise self._exception(throws.symbol) from None
        return self._exception(made) if name == r.CONSTRUCTOR and r.is_a(owner, THROWABLE) else self.wrap(made)

    def _exception(self, symbol: Symbol) -> Thrown:
        kind: Any = self.java_class(symbol.runtime)
        thrown: Thrown = kind.__new__(kind)
        thrown.stand_in = Value(self, symbol)
        return thrown

    def java_class(self, kind: Any) -> JavaClass:
        if kind not in self._classes:
            bases: tuple[type, ...] = ()
            if r.is_a(kind, THROWABLE):
                bases = (Thrown if kind.getName() == THROWABLE else self.java_class(kind.getSuperclass()),)
            self._classes[kind] = JavaClass(kind.getName(), bases, {"_tracer": self, "_kind": kind})
        return self._classes[kind]

    def mark(self, symbol: Symbol, spec: str) -> str:
        """A character that stands for the value's text, which is mostly wanted only for a message."""
        if symbol.is_constant or self.path.is_paused:
            return format(symbol.raw if spec else str(symbol.raw), spec)
        mark = chr(_FIRST_MARK + len(self._marks))
        self._marks[mark] = (symbol if symbol.primitive else as_text(symbol), spec)
        self.unexplained.add(mark)
        return mark

    def resolve(self, text: str) -> str:
        """The text with the real values in place of its marks."""

        def real(found: re.Match[str]) -> str:
            symbol, spec = self._marks.get(found[0], (None, ""))
            return found[0] if symbol is None else format(self.answers.value_of(symbol), spec)

        return MARK.sub(real, text)

    def implement(self, kind: Any, function: Any, named: dict[str, Any]) -> Symbol:
        """Each method's body is a branch, on which the function runs with imagined arguments."""
        path, abstract = self.path, r.abstract_methods(kind)
        bodies = {method: named.get(method.getName(), function) for method in kind.getMethods()}
        bodies = {one: body for one, body in bodies.items() if body and (one in abstract or one.getName() in named)}
        counter = None
        if any(map(_keeps_state, bodies.values())):
            self.counters.append(counter := self.calls.new_array(r.java_class("int[]"), [constant(0)], "calls"))
            self.calls.expose()
        name = path.variable(f"new {r.name_of(kind)}", assigned_name() or kind.getSimpleName())
        heads = dict(self._head(name, method) for method in sorted({*abstract, *bodies}, key=str))
        step = Step(r.name_of(kind), name, r.name_of(kind), Effect.CREATES, methods=tuple(heads))
        if (label := path.visit(step, NEXT, (NEXT, *heads))) != NEXT:
            method, parameters = heads[label]
            path.is_in_callback = True
            count = f"{counter.code.text}[0]++;\n" if counter else ""
            path.end(Result.LEAVES_CALLBACK, count + self._leaving(method, bodies.get(method), parameters))
        real = {method.getName(): self._callback(body, counter) for method, body in bodies.items()}
        return Symbol(self.java.implement(jpype.JClass(kind), **real), Code(name), kind, kind, NEVER)

    def _head(self, owner: str, method: Any) -> tuple[str, tuple[Any, list[Symbol]]]:
        kinds = method.getParameterTypes()
        parameters = [imagined(Code(self.path.variable(f"parameter of {owner}", "argument")), kind) for kind in kinds]
        listed = ", ".join(f"{r.name_of(one.kind)} {one.code.text}" for one in parameters)
        thrown = ", ".join(map(r.name_of, method.getExceptionTypes()))
        head = f"public {r.name_of(method.getReturnType())} {method.getName()}({listed})"
        return head + f" throws {thrown}" * bool(thrown), (method, parameters)

    def _leaving(self, method: Any, body: Any, parameters: list[Symbol]) -> str:
        if body is None:
            return "throw new UnsupportedOperationException();"
        try:
            result = outermost(body, *map(self.wrap, parameters))
        except Thrown as thrown:
            return f"throw {thrown.stand_in._symbol.code.text};"
        kind = method.getReturnType()
        return (
            "return;"
            if kind.getName() == "void"
            else f"return {self.calls.code_for(self.argument(result), kind).text};"
        )

    def _callback(self, body: Any, counter: Symbol | None) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            if counter:
                counter.raw[0] += 1
            try:
                result = body(*arguments)
            except Thrown as thrown:
                raise thrown.stand_in._symbol.raw from None
            return result._symbol.raw if type(result) is Value else result

        return call


class TracedJava:
    """As `Java`."""

    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self._java, self._calls = tracer, tracer.java, tracer.calls

    def __getitem__(self, name: str | JavaHelper) -> Any:
        if name in BOXES:
            return self._tracer.java_class(r.java_class(name))
        kind, lessons = self._java[name].class_, self._tracer.path.lessons
        lessons.classes.add(kind.getName())
        if r.is_a(kind, THROWABLE) and r.is_nameable(kind):
            lessons.catchable.setdefault(r.name_of(kind), kind)
        return self._tracer.java_class(kind)

    def cast(self, kind: Any, value: Any) -> Any:
        if kind in BOXES and type(value) is not Value:
            return self._java.cast(kind, value)
        symbol, wanted = self._tracer.argument(value), self._class(kind)
        if isinstance(symbol, list):
            return self._tracer.wrap(self._calls.new_array(wanted, symbol))
        code = self._calls.code_for(symbol, wanted)
        raw = symbol.raw if symbol.is_imagined else self._java.cast(kind if kind in BOXES else wanted, symbol.raw)
        return Value(
            self._tracer, retyped(symbol, raw, wanted, code if kind in BOXES else code.cast(r.name_of(wanted)))
        )

    def array(self, element: Any, items: Iterable[Any]) -> Any:
        arguments, kind = self._tracer.argument([*items]), self._class(element)
        sample = [arguments]
        while sample and isinstance(sample[0], list):
            kind, sample = r.array_of(kind), sample[0]
        return self._tracer.wrap(self._calls.new_array(kind, arguments))

    def list(self, items: Iterable[Any]) -> Any:
        result = self["java.util.ArrayList"]()
        for item in items:
            result.add(item)
        return result

    def implement(self, interface: Any, function: Callable[..., Any] | None = None, **methods: Any) -> Any:
        return self._tracer.wrap(self._tracer.implement(self._class(interface), function, methods))

    def get(self, target: Any, field: str) -> Any:
        holder, owner, raw = self._target(target)
        found = self._calls.read(holder, r.field_named(owner, field), lambda: self._java.get(raw, field))
        return self._tracer.wrap(found)

    def set(self, target: Any, field: str, value: Any) -> None:
        holder, owner, raw = self._target(target)
        argument = self._tracer.argument(value)
        self._calls.write(holder, r.field_named(owner, field), argument, lambda one: self._java.set(raw, field, one))

    def call(self, target: Any, method: str, *arguments: Any) -> Any:
        holder, owner, raw = self._target(target)
        native = lambda *raws: self._java.call(raw, method, *raws)  # noqa: E731
        return self._tracer.invoke(self._calls.invoke_hidden, holder, owner, method, arguments, native)

    def new(self, kind: Any, *arguments: Any) -> Any:
        owner = self._class(kind)
        native = lambda *raws: self._java.new(owner, *raws)  # noqa: E731
        return self._tracer.invoke(self._calls.invoke_hidden, None, owner, r.CONSTRUCTOR, arguments, native)

    def _target(self, target: Any) -> tuple[Symbol | None, Any, Any]:
        symbol = self._tracer.argument(target)
        is_class = symbol.runtime == r.java_class("java.lang.Class")
        return (None, symbol.raw, symbol.raw) if is_class else (symbol, symbol.runtime, symbol.raw)

    def _class(self, kind: Any) -> Any:
        if isinstance(kind, str | JavaHelper):
            name = kind if isinstance(kind, JavaHelper) else concrete(kind)
            return r.java_class(name) if name in BOXES else self[name]._kind
        return self._tracer.argument(kind).raw


def _items(array: Any) -> list[Any]:
    element = array.getClass().getComponentType()
    if element.isArray():
        return list(map(_items, array))
    return [
        getattr(jpype, f"J{element.getName().capitalize()}")(one) if element.isPrimitive() else one for one in array
    ]


def _keeps_state(function: Any) -> bool:
    held = [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]
    return any(type(one) in (list, dict, set) for one in (getattr(function, "__self__", None), *held))
