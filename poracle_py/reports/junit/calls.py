"""Makes a harness's Java calls, and notes each as a step."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import jpype

from poracle_py.harness.conditions import is_evidence
from poracle_py.harness.java import declared_helpers
from poracle_py.reports.junit import reflection as r
from poracle_py.reports.junit.callers import assigned_name, may_be_caught
from poracle_py.reports.junit.code import Binding, Code, Untranslatable, call, literal, string
from poracle_py.reports.junit.exploring import Path
from poracle_py.reports.junit.formulas import formulas_in
from poracle_py.reports.junit.reflection import java_class, name_of, nameable
from poracle_py.reports.junit.symbols import ALWAYS, NEVER, OBJECT, STRING, Answers, Symbol, derived, is_null, unboxed
from poracle_py.reports.junit.tree import NEXT, Effect, Result, Step

THROWABLE = "java.lang.Throwable"
_GETTER = re.compile(r"(?:get|is)([A-Z]\w*)|size|toString|hashCode")
_REFLECTIVE = ("java.lang.Class", "java.lang.reflect.")
_LOOSE = {int: ("int", "long", "float", "double", "short", "byte", "char"), float: ("double", "float")}


class Throws(BaseException):
    """The step's way out, until a stand-in for the exception is raised."""

    def __init__(self, symbol: Symbol) -> None:
        self.symbol = symbol


class Calls:
    """An argument is a symbol, a list of arguments, or a Python function.

    An object that only the JDK has touched is the same on every version, so nothing need be asked about it. That ends
    with the next exposure, which is when any such object is handed to the subject.
    """

    def __init__(self, path: Path, answers: Answers, implement: Callable[[Any, Any], Symbol]) -> None:
        self._path, self._answers, self._implement = path, answers, implement
        self._exposures = 0
        self._built_from_constants: set[Code] = set()

    def invoke(
        self, target: Symbol | None, owner: Any, name: str, arguments: Sequence[Any], native: Callable[..., Any]
    ) -> Symbol | None:
        """Call a public method or constructor. None stands for no result, and for null."""
        members = r.members_named(owner, name)
        member, types = r.choose(members, tuple(map(_shape, arguments)))
        view = (owner, member) if r.is_nameable(owner) else None
        if target:
            view = r.view_with(target.kind, owner, member)
        if view is None or not all(map(r.is_nameable, types)):
            return self.invoke_hidden(target, owner, name, arguments, native)
        arguments, member = self._with_functions(arguments, types), view[1]
        is_overloaded = sum(other.getParameterCount() == len(types) for other in members) > 1
        codes = [self.code_for(*pair, is_overloaded) for pair in zip(arguments, types, strict=True)]
        if name == r.CONSTRUCTOR:
            code, kind = call(f"new {name_of(owner)}", *codes), owner
        else:
            receiver = target.seen_as(view[0]) if target else Code(name_of(owner))
            code, kind = call(receiver.dot(name).text, *codes), member.getReturnType()
        effect, hint = _nature(name, owner, member, arguments)
        # A static method without arguments, such as `Locale.getDefault`, reads what the subject may have set.
        is_jdk = r.is_jdk(owner) and bool(target or arguments or name == r.CONSTRUCTOR)
        operands, are_constant = [target, *arguments], all(one.is_constant for one in _symbols(arguments))
        if name in _formulas(owner) and (target is None or target.code in self._built_from_constants):
            if are_constant and kind.isPrimitive():
                operands, effect, is_jdk = [], Effect.READS, True
            elif not may_be_caught():
                effect = Effect.READS
        made = self._step(code, kind, effect, hint, operands, _applied(native, arguments), member, is_jdk)
        if made and name == r.CONSTRUCTOR and are_constant:
            self._built_from_constants.add(made.code)
        return made

    def invoke_hidden(
        self, target: Symbol | None, owner: Any, name: str, arguments: Sequence[Any], native: Callable[..., Any]
    ) -> Symbol | None:
        """Call a method or constructor of any visibility."""
        member, types = r.choose(r.members_named(owner, name, True), tuple(map(_shape, arguments)))
        arguments = self._with_functions(arguments, types)
        boxed = (self._boxed(*pair) for pair in zip(arguments, types, strict=True))
        lists = _array("Class", *map(class_code, types)), _array("Object", *boxed)
        declaring = class_code(member.getDeclaringClass())
        if name == r.CONSTRUCTOR:
            code, kind = call("constructHidden", declaring, *lists), owner
        else:
            code = call("invokeHidden", declaring, target.code if target else Code("null"), string(name), *lists)
            kind = member.getReturnType()
        hint = _nature(name, owner, member, arguments)[1]
        return self._step(_as(code, kind), kind, Effect.ANY, hint, [target, *arguments], _applied(native, arguments))

    def read(self, target: Symbol | None, field: Any, native: Callable[[], Any]) -> Symbol | None:
        kind, is_final = field.getType(), field.getModifiers() & r.FINAL
        if (code := self._public(target, field)) is None:
            code = _as(call(self._hidden(field).dot("get").text, target.code if target else Code("null")), kind)
        elif is_final and not target and (raw := native()) is not None:
            return _symbol(raw, code, kind, ALWAYS if r.is_jdk(field.getDeclaringClass()) else NEVER)
        return self._step(code, kind, Effect.READS, field.getName(), [target], native, is_jdk=target is not None)

    def write(self, target: Symbol | None, field: Any, value: Any, native: Callable[[Any], Any]) -> None:
        if target:
            self._built_from_constants.discard(target.code)
        place = None if field.getModifiers() & r.FINAL else self._public(target, field)
        if place:
            code = Code(f"{place.text} = {self.code_for(value, field.getType()).text}")
        else:
            holder = target.code if target else Code("null")
            code = call(self._hidden(field).dot("set").text, holder, self._boxed(value, field.getType()))
        self._step(code, None, Effect.ANY, "", [target, value], _applied(native, [value]))

    def length(self, array: Symbol) -> Symbol:
        code = array.seen_as(_array_type(array)).dot("length")
        found = derived(0 if array.is_imagined else len(array.raw), code, "int", array)
        return replace(found, steady_until=NEVER if array.steady_until == NEVER else ALWAYS)

    def element(self, array: Symbol, index: int) -> Symbol | None:
        code, kind = _place(array, index)
        return self._step(code, kind, Effect.READS, "item", [array], lambda: array.raw[index], is_jdk=True)

    def store(self, array: Symbol, index: int, value: Any) -> None:
        place, kind = _place(array, index)
        code = Code(f"{place.text} = {self.code_for(value, kind).text}")
        self._step(code, None, Effect.ANY, "", [array, value], lambda: array.raw.__setitem__(index, _raw(value)))

    def new_array(self, kind: Any, items: Any, name: str = "") -> Symbol:
        """From a list of items, or from a length."""
        if isinstance(items, Symbol):
            code = Code("new " + name_of(kind).replace("[]", f"[{self.code_for(items, java_class('int')).text}]", 1))
        else:
            code = self.code_for(items, kind)
        native = _applied(jpype.JClass(kind), [items])
        made = self._step(
            code, kind, Effect.CREATES, name or "array", [items], native, is_jdk=True, is_named=bool(name)
        )
        assert made is not None
        return made

    def expose(self) -> None:
        self._exposures += 1

    def code_for(self, argument: Any, parameter: Any, is_overloaded: bool = False) -> Code:
        """The argument, written so that javac picks the overload with this parameter."""
        if isinstance(argument, list):
            element = parameter.getComponentType()
            return _array(name_of(nameable(element)), *(self.code_for(item, element) for item in argument))
        symbol: Symbol = argument
        if parameter.isPrimitive():
            if symbol.is_constant:
                is_written = symbol.kind == parameter and not symbol.code.text[0].isdigit()
                return symbol.code if is_written else literal(symbol.raw, parameter.getName())
            code = symbol.code.dot("charAt(0)") if symbol.kind == java_class(STRING) else unboxed(symbol).code
            return code if symbol.kind == parameter else code.cast(name_of(parameter))
        if symbol.kind.isPrimitive():
            own = "long" if type(symbol.raw) is int else str(symbol.primitive)
            primitive = r.primitive_of(parameter) or own
            return call(f"{name_of(r.box_of(primitive))}.valueOf", self.code_for(symbol, java_class(primitive)))
        if symbol.runtime is None:
            return symbol.code.cast(name_of(parameter)) if is_overloaded else symbol.code
        return symbol.seen_as(nameable(parameter))

    def _boxed(self, argument: Any, parameter: Any) -> Code:
        return self.code_for(argument, r.box_of(parameter.getName()) if parameter.isPrimitive() else parameter)

    def _with_functions(self, arguments: Sequence[Any], types: Sequence[Any]) -> list[Any]:
        return [
            self._implement(kind, one) if callable(one) else one for one, kind in zip(arguments, types, strict=True)
        ]

    def _public(self, target: Symbol | None, field: Any) -> Code | None:
        owner = field.getDeclaringClass()
        if not (field.getModifiers() & r.PUBLIC and r.is_nameable(owner)):
            return None
        return (target.seen_as(owner) if target else Code(name_of(owner))).dot(field.getName())

    def _hidden(self, field: Any) -> Code:
        return call("hiddenField", class_code(field.getDeclaringClass()), string(field.getName()))

    def _step(
        self,
        code: Code,
        kind: Any,
        effect: Effect,
        hint: str,
        operands: list[Any],
        native: Callable[[], Any],
        member: Any = None,
        is_jdk: bool = False,
        is_named: bool = False,
    ) -> Symbol | None:
        path, symbols = self._path, list(_symbols(operands))
        kind = None if kind is None or kind.getName() == "void" else nameable(kind)
        is_steady = is_jdk and all(symbol.steady_until >= self._exposures for symbol in symbols)
        if not is_steady and effect is not Effect.READS:
            self._exposures += any(self._exposures <= symbol.steady_until < ALWAYS for symbol in symbols)
        raw, thrown, is_imagined = self._run(native, any(symbol.is_imagined for symbol in symbols))
        if path.is_paused:
            if thrown is not None:
                raise thrown
            return None if kind is None or raw is None else _symbol(raw, Code("null"), kind, NEVER)
        is_call = effect is not Effect.READS and (member is not None or "Hidden(" in code.text)
        name = path.variable(code.text, hint if is_named else assigned_name() or hint)
        if thrown is not None and path.is_real:
            path.lessons.throwing.add(name)
            path.lessons.catchable.setdefault(name_of(own := nameable(thrown.getClass())), own)
        is_caught = is_call and (thrown is not None or not is_steady) and may_be_caught()
        catches = self._catches(member) if is_caught else {}
        step = Step(
            code.text,
            name,
            name_of(kind) if kind else "",
            Effect.ANY if effect is Effect.GETS and name in path.lessons.throwing else effect,
            tuple((label, _label(caught.getSuperclass(), catches)) for label, caught in catches.items()),
            path.variable(f"catch {name}", "thrown") if catches else "",
        )
        truth = NEXT if thrown is None else _label(thrown.getClass(), catches) or NEXT
        label = path.visit(step, truth, (NEXT, *catches))
        if label != NEXT:
            raw, is_imagined = (thrown, False) if label == truth else (None, True)
            raise Throws(Symbol(raw, Code(step.thrown), java_class(THROWABLE), catches[label], NEVER, is_imagined))
        if thrown is not None and path.is_real:
            path.abandon(Result.FAILS)
        if kind is None:
            return None
        if is_imagined or thrown is not None:
            return self._unless_null(imagined(Code(name), kind))
        immutable = kind.isPrimitive() or isinstance(raw, str | int | float)
        steady_until = NEVER if not is_steady else ALWAYS if immutable else self._exposures
        return self._unless_null(_symbol(raw, Code(name), kind, steady_until))

    def _run(self, native: Callable[[], Any], is_imagined: bool) -> tuple[Any, Any, bool]:
        """The result, what was thrown, and whether there is neither. After a reversed answer anything may go wrong."""
        is_real = self._path.is_real or self._path.is_paused
        try:
            with self._path.paused():
                return None if is_imagined else native(), None, is_imagined
        except jpype.JException as thrown:
            if is_evidence(thrown):
                return None, thrown, False
            if is_real:
                raise Untranslatable(f"a call ends with {thrown.getClass().getName()}") from None
        except IndexError, OverflowError:
            if is_real:
                raise
        return None, None, True

    def _catches(self, member: Any) -> dict[str, Any]:
        known = [java_class(THROWABLE), *self._path.lessons.catchable.values()]
        possible = (kind for kind in known if member is None or r.may_throw(member, kind))
        return {name_of(kind): kind for kind in sorted(possible, key=lambda kind: -len([*r.superclasses(kind)]))}

    def _unless_null(self, symbol: Symbol) -> Symbol | None:
        """`is None` cannot be traced, so the question is asked at once wherever a run has had null."""
        nullable, is_missing = self._path.lessons.nullable, symbol.raw is None and not symbol.is_imagined
        if is_missing and self._path.is_real:
            nullable.add(symbol.code.text)
        if symbol.code.text in nullable and self._answers.holds(is_null(symbol)):
            return None
        return imagined(symbol.code, symbol.kind) if is_missing else symbol


def imagined(code: Code, kind: Any) -> Symbol:
    primitive = r.primitive_of(kind)
    dummies = {"boolean": False, "char": " ", "float": 0.0, "double": 0.0, None: "" if r.is_a(kind, STRING) else None}
    return Symbol(dummies.get(primitive, 0), code, kind, kind, NEVER, True)


def class_code(kind: Any) -> Code:
    return Code(f"{name_of(kind)}.class") if r.is_nameable(kind) else call("Class.forName", string(kind.getName()))


def _symbol(raw: Any, code: Code, kind: Any, steady_until: float) -> Symbol:
    if kind.isPrimitive() or raw is None:
        runtime = kind
    else:
        runtime = java_class(STRING) if type(raw) is str else jpype.JObject(raw, jpype.JObject).getClass()
    return Symbol(raw, code, nameable(kind), runtime, steady_until)


def _shape(argument: Any) -> r.Argument:
    if not isinstance(argument, Symbol):
        return r.Argument((), None, isinstance(argument, list), callable(argument))
    raw, primitive = argument.raw, argument.primitive
    if primitive is None:
        return r.Argument(("char",) * (type(raw) is str and len(raw) == 1), argument.runtime)
    if type(raw) in _LOOSE and argument.kind.isPrimitive():
        fits_int = type(raw) is not int or -(2**31) <= raw < 2**31
        return r.Argument(_LOOSE[type(raw)] if fits_int else r.widenings("long"), argument.runtime)
    return r.Argument(r.widenings(primitive), argument.runtime)


def _nature(name: str, owner: Any, member: Any, arguments: Sequence[Any]) -> tuple[Effect, str]:
    """A call's effect, and a name for its result."""
    if name == r.CONSTRUCTOR:
        return Effect.CREATES, owner.getSimpleName()
    getter = _GETTER.fullmatch(name)
    hint = (getter and getter[1]) or "result"
    if not getter or arguments:
        return Effect.ANY, hint
    is_reflective = name == "getClass" or member.getDeclaringClass().getName().startswith(_REFLECTIVE)
    return Effect.READS if is_reflective else Effect.GETS, hint


def _formulas(owner: Any) -> frozenset[str]:
    helper = next((one for one in declared_helpers if one.name == owner.getName()), None)
    return formulas_in(helper.source, owner.getSimpleName()) if helper else frozenset()


def _label(kind: Any, catches: dict[str, Any]) -> str:
    return next((label for owner in r.superclasses(kind) for label, one in catches.items() if one == owner), "")


def _array_type(array: Symbol) -> Any:
    """A correct patch may return an array of another class of objects."""
    if array.kind.isArray():
        return array.kind
    return array.runtime if array.runtime.getComponentType().isPrimitive() else java_class(f"{OBJECT}[]")


def _place(array: Symbol, index: int) -> tuple[Code, Any]:
    kind = _array_type(array)
    return Code(f"{array.seen_as(kind).within(Binding.PRIMARY)}[{index}]"), kind.getComponentType()


def _as(result: Code, kind: Any) -> Code:
    """What reflection returns, as its declared type."""
    if kind.getName() == "void" or nameable(kind) == java_class(OBJECT):
        return result
    if kind.isPrimitive():
        return result.cast(name_of(r.box_of(kind.getName()))).dot(f"{kind.getName()}Value()")
    return Code(f"({result.cast(name_of(nameable(kind))).text})")


def _array(element: str, *items: Code) -> Code:
    return Code(f"new {element}[] {{{', '.join(item.text for item in items)}}}")


def _raw(argument: Any) -> Any:
    return list(map(_raw, argument)) if isinstance(argument, list) else argument.raw


def _applied(native: Callable[..., Any], arguments: Sequence[Any]) -> Callable[[], Any]:
    return lambda: native(*map(_raw, arguments))


def _symbols(operands: Sequence[Any]) -> list[Symbol]:
    return [
        symbol
        for operand in filter(None, operands)
        for symbol in (_symbols(operand) if isinstance(operand, list) else [operand])
    ]
