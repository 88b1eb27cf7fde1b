"""What a traced harness holds in place of Java's values, classes and exceptions."""

import keyword
import operator
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import jpype

from poracle_py.reports.junit import reflection as r
from poracle_py.reports.junit import symbols as s
from poracle_py.reports.junit.calls import THROWABLE, class_code
from poracle_py.reports.junit.code import Code
from poracle_py.reports.junit.symbols import Symbol

if TYPE_CHECKING:
    from poracle_py.reports.junit.tracing import Tracer

_COLLECTION, _MAP = "java.util.Collection", "java.util.Map"


def _arithmetic(sign: str, python: Callable[[Any, Any], Any], reflected: bool = False) -> Any:
    def method(self: Value, other: Any) -> Any:
        operands = (other, self) if reflected else (self, other)
        if sign and all(map(is_number, operands)):
            found = s.arithmetic(sign, *map(self._tracer.argument, operands))
            if found:
                return self._tracer.wrap(found)
        if sign == "+" and self._symbol.is_text:
            return "".join(map(format, operands))
        return python(*map(concrete, operands))

    return method


def _ordering(sign: str, python: Callable[[Any, Any], Any]) -> Any:
    def method(self: Value, other: Any) -> Any:
        if is_number(self) and is_number(other):
            return self._tracer.wrap(s.comparison(sign, self._symbol, self._tracer.argument(other)))
        if self._symbol.primitive or self._symbol.is_text:
            return python(concrete(self), concrete(other))
        return python(self.compareTo(other), 0)

    return method


def _exact(python: Callable[..., Any]) -> Any:
    return lambda self, *arguments: python(concrete(self), *map(concrete, arguments))


class Value:
    """It is no `float` or `str`, so nothing can read it unnoticed. Its own names cannot be those of Java members."""

    _tracer: Tracer
    _symbol: Symbol

    def __init__(self, tracer: Tracer, symbol: Symbol) -> None:
        vars(self).update(_tracer=tracer, _symbol=symbol)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        symbol = self._symbol
        return type(symbol.raw) if symbol.primitive or symbol.is_text else Value

    def __getattr__(self, name: str) -> Any:
        symbol = self._symbol
        if symbol.kind.isPrimitive() or symbol.is_text or name.startswith("__"):
            getattr(symbol.raw, name)
            return getattr(concrete(self), name)
        if name == "length" and symbol.runtime.isArray():
            return self._tracer.wrap(self._tracer.calls.length(symbol))
        return member(self._tracer, symbol, symbol.runtime, symbol.raw, name)

    def __setattr__(self, name: str, value: Any) -> None:
        assign(self._tracer, self._symbol, self._symbol.runtime, self._symbol.raw, name, value)

    def __bool__(self) -> bool:
        symbol = self._symbol
        if symbol.primitive == "boolean":
            return self._tracer.answers.holds(symbol)
        if symbol.is_number or symbol.is_text:
            return not self == ("" if symbol.is_text else 0)  # noqa: SIM201
        return not _is_container(symbol) or bool(size(self) > 0)

    def __eq__(self, other: object) -> Any:
        tracer, symbol = self._tracer, self._symbol
        if not isinstance(other, Value | JavaClass | int | float | str | Fraction):
            return False
        theirs = tracer.argument(other)
        if symbol.is_text or theirs.is_text:
            return symbol.is_text and theirs.is_text and tracer.wrap(s.same_text(symbol, theirs))
        if not (symbol.primitive and theirs.primitive):
            return not (symbol.primitive or theirs.primitive) and self.equals(other)
        if not symbol.is_number:
            return concrete(self) == concrete(other)
        if not theirs.is_number:
            return self == int(concrete(other))
        return tracer.wrap(s.comparison("==", symbol, theirs))

    def __ne__(self, other: object) -> Any:
        return not self == other

    def __hash__(self) -> int:
        is_simple = self._symbol.primitive or self._symbol.is_text
        return hash(concrete(self if is_simple else self.hashCode()))

    def __neg__(self) -> Any:
        return -1 * self if self._symbol.primitive in s.WHOLE else self._unary(operator.neg, "-")

    def __abs__(self) -> Any:
        return self._tracer.wrap(s.function("Math.abs", abs(self._symbol.raw + 0), self._symbol))

    def _unary(self, python: Callable[[Any], Any], sign: str) -> Any:
        number = s.unboxed(self._symbol)
        return self._tracer.wrap(replace(number, raw=python(number.raw), code=number.code.prefixed(sign)))

    def __pow__(self, other: Any) -> Any:
        symbol = self._symbol
        if symbol.primitive in s.FRACTIONAL and type(other) is int and other > 0:
            return self._tracer.wrap(s.function("Math.pow", float(symbol.raw) ** other, symbol, s.constant(other)))
        return concrete(self) ** concrete(other)

    def __len__(self) -> int:
        return int(concrete(size(self)))

    def __iter__(self) -> Iterator[Any]:
        symbol = self._symbol
        if symbol.is_text:
            return iter(str(concrete(self)))
        if symbol.runtime.isArray():
            return (self[index] for index in range(len(self)))
        if _is_container(symbol):
            items: Value = self.keySet() if r.is_a(symbol.runtime, _MAP) else self.toArray()
            return iter(items)
        return _drain(self if r.is_a(symbol.runtime, "java.util.Iterator") else self.iterator())

    def __getitem__(self, key: Any) -> Any:
        tracer, symbol = self._tracer, self._symbol
        if symbol.is_text:
            return concrete(self)[key]
        if r.is_a(symbol.runtime, _MAP):
            return self.get(key)
        if isinstance(key, slice):
            return [self[index] for index in range(len(self))[key]]
        index = operator.index(key) + (len(self) if operator.index(key) < 0 else 0)
        return tracer.wrap(tracer.calls.element(symbol, index)) if symbol.runtime.isArray() else self.get(index)

    def __setitem__(self, key: Any, value: Any) -> None:
        tracer, symbol = self._tracer, self._symbol
        if symbol.runtime.isArray():
            tracer.calls.store(symbol, operator.index(key), tracer.argument(value))
        else:
            (self.put if r.is_a(symbol.runtime, _MAP) else self.set)(key, value)

    def __contains__(self, item: Any) -> bool:
        if self._symbol.is_text:
            return concrete(item) in concrete(self)
        if self._symbol.runtime.isArray():
            return any(own == item for own in self)
        return bool((self.containsKey if r.is_a(self._symbol.runtime, _MAP) else self.contains)(item))

    def __format__(self, spec: str) -> str:
        return self._tracer.mark(self._symbol, spec)

    def __str__(self) -> str:
        return format(self)

    def __repr__(self) -> str:
        return f"'{self}'" if self._symbol.is_text else format(self)

    __add__, __radd__ = _arithmetic("+", operator.add), _arithmetic("+", operator.add, True)
    __sub__, __rsub__ = _arithmetic("-", operator.sub), _arithmetic("-", operator.sub, True)
    __mul__, __rmul__ = _arithmetic("*", operator.mul), _arithmetic("*", operator.mul, True)
    __truediv__, __rtruediv__ = _arithmetic("/", operator.truediv), _arithmetic("/", operator.truediv, True)
    __floordiv__, __rfloordiv__ = _arithmetic("", operator.floordiv), _arithmetic("", operator.floordiv, True)
    __mod__, __rmod__ = _arithmetic("", operator.mod), _arithmetic("", operator.mod, True)
    __lt__, __le__ = _ordering("<", operator.lt), _ordering("<=", operator.le)
    __gt__, __ge__ = _ordering(">", operator.gt), _ordering(">=", operator.ge)
    __and__ = __rand__ = _exact(operator.and_)
    __or__ = __ror__ = _exact(operator.or_)
    __xor__ = __rxor__ = _exact(operator.xor)
    __float__, __int__, __index__, __round__ = _exact(float), _exact(int), _exact(operator.index), _exact(round)


class JavaClass(type):
    """A Python class for each Java class, so that `except` and `isinstance` work."""

    _tracer: Tracer
    _kind: Any

    def __call__(cls, *arguments: Any) -> Any:
        tracer, kind = cls._tracer, cls._kind
        if kind.isPrimitive():
            return tracer.traced.cast(kind.getName(), *arguments)
        if kind.isArray():
            (items,) = arguments
            return tracer.wrap(tracer.calls.new_array(kind, tracer.argument(items if is_number(items) else [*items])))
        return tracer.invoke(tracer.calls.invoke, None, kind, r.CONSTRUCTOR, arguments, jpype.JClass(kind))

    def __getattr__(cls, name: str) -> Any:
        if name == "class_":
            return cls._tracer.wrap(class_symbol(cls._kind))
        return member(cls._tracer, None, cls._kind, jpype.JClass(cls._kind), name)

    def __setattr__(cls, name: str, value: Any) -> None:
        assign(cls._tracer, None, cls._kind, jpype.JClass(cls._kind), name, value)

    def __instancecheck__(cls, value: Any) -> bool:
        if isinstance(value, Thrown) or r.is_a(cls._kind, THROWABLE):
            return isinstance(value, Thrown) and bool(cls._kind.isAssignableFrom(value.stand_in._symbol.runtime))
        if type(value) is not Value or value._symbol.kind.isPrimitive():
            return False
        return cls._tracer.answers.holds(s.is_instance(value._symbol, r.nameable(cls._kind)))


class Thrown(Exception):
    """The base of the classes that stand for Java's exceptions."""

    stand_in: Value

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stand_in, name)

    def __format__(self, spec: str) -> str:
        return format(self.stand_in, spec)

    def __str__(self) -> str:
        return format(self)


def class_symbol(kind: Any) -> Symbol:
    own = r.java_class("java.lang.Class")
    return Symbol(kind, class_code(kind), own, own, s.ALWAYS)


def is_number(value: Any) -> bool:
    if type(value) is Value:
        return value._symbol.is_number
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool)


def concrete(value: Any) -> Any:
    """A number, boolean or text as Python's own."""
    if type(value) is not Value:
        return value
    symbol = value._symbol
    return value._tracer.answers.value_of(symbol if symbol.primitive else s.as_text(symbol))


def size(value: Value) -> Any:
    tracer, symbol = value._tracer, value._symbol
    if symbol.is_text:
        code = s.as_text(symbol).code.dot("length()")
        is_plain = str(symbol.raw).isascii()
        return tracer.wrap(s.derived(len(symbol.raw), code, "int", symbol)) if is_plain else len(concrete(value))
    if not _is_container(symbol):
        raise TypeError(f"{symbol.runtime.getName()} has no len()")
    return tracer.wrap(tracer.calls.length(symbol)) if symbol.runtime.isArray() else value.size()


def member(tracer: Tracer, target: Symbol | None, owner: Any, raw: Any, name: str) -> Any:
    """A field's value, or a function that calls the method."""
    java_name = name[:-1] if name.endswith("_") and (keyword.iskeyword(name[:-1]) or name == "print_") else name
    if r.members_named(owner, java_name):

        def native(*arguments: Any) -> Any:
            return getattr(raw, name)(*arguments)

        return lambda *arguments: tracer.invoke(tracer.calls.invoke, target, owner, java_name, arguments, native)
    field = r.field_named(owner, java_name)
    if field is None or not field.getModifiers() & r.PUBLIC:
        nested = next((kind for kind in owner.getClasses() if kind.getSimpleName() == name), None)
        if nested is None:
            raise AttributeError(f"{owner.getName()} has no member {name}")
        return tracer.java_class(nested)
    holder = None if field.getModifiers() & r.STATIC else target
    return tracer.wrap(tracer.calls.read(holder, field, lambda: getattr(raw, name)))


def assign(tracer: Tracer, target: Symbol | None, owner: Any, raw: Any, name: str, value: Any) -> None:
    tracer.calls.write(target, r.field_named(owner, name), tracer.argument(value), lambda one: setattr(raw, name, one))


def _is_container(symbol: Symbol) -> bool:
    return bool(symbol.runtime.isArray() or r.is_a(symbol.runtime, _COLLECTION) or r.is_a(symbol.runtime, _MAP))


def _drain(iterator: Value) -> Iterator[Any]:
    tracer = iterator._tracer
    # With its answers reversed the loop would have no end.
    while tracer.answers.holds(tracer.argument(iterator.hasNext()), reversible=False):
        yield iterator.next()


def retyped(symbol: Symbol, raw: Any, kind: Any, code: Code) -> Symbol:
    return replace(symbol, raw=raw, code=code, kind=kind, runtime=kind, question=None)
