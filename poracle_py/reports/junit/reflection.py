"""What Java source must know about classes: their names, and which overload a call means."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import jpype

from poracle_py.reports.junit.code import BOXES, Untranslatable, type_name

PUBLIC, STATIC, FINAL, ABSTRACT = 0x1, 0x8, 0x10, 0x400
CONSTRUCTOR = "<init>"
_WIDER = ("byte", "short", "int", "long", "float", "double")
_BOXING = 10


class Argument(NamedTuple):
    """All that decides which parameters an argument fits."""

    primitives: tuple[str, ...]
    """The nearest first."""
    kind: Any
    """Its class as an object, or None for null."""
    is_sequence: bool = False
    is_function: bool = False


@cache
def java_class(name: str) -> Any:
    """A primitive type, a class of the JDK, or an array of one."""
    if name.endswith("[]"):
        return array_of(java_class(name[:-2]))
    return (getattr(jpype, f"J{name.capitalize()}") if name in BOXES else jpype.JClass(name)).class_


def array_of(kind: Any) -> Any:
    return jpype.JClass("java.lang.reflect.Array").newInstance(kind, 0).getClass()


def box_of(primitive: str) -> Any:
    return java_class(f"java.lang.{BOXES[primitive]}")


def primitive_of(kind: Any) -> str | None:
    """The name of a primitive type, given itself or its box."""
    name = kind.getName()
    return next((primitive for primitive, box in BOXES.items() if name in (primitive, f"java.lang.{box}")), None)


def widenings(primitive: str) -> tuple[str, ...]:
    if primitive in _WIDER:
        return _WIDER[_WIDER.index(primitive) :]
    return (primitive, *_WIDER[2:]) if primitive == "char" else (primitive,)


@cache
def is_nameable(kind: Any) -> bool:
    if kind.isArray():
        return is_nameable(kind.getComponentType())
    if kind.getCanonicalName() is None or not kind.getModifiers() & PUBLIC:
        return False
    outer = kind.getEnclosingClass()
    return bool(kind.getModule().isExported(kind.getPackageName()) and (outer is None or is_nameable(outer)))


def nameable(kind: Any) -> Any:
    """The class, or the nearest superclass that a test can name."""
    while not is_nameable(kind):
        kind = kind.getSuperclass() or java_class("java.lang.Object")
    return kind


@cache
def name_of(kind: Any) -> str:
    if kind.isArray():
        return name_of(kind.getComponentType()) + "[]"
    if kind.isPrimitive():
        return str(kind.getName())
    package = kind.getPackageName()
    return type_name(package, kind.getCanonicalName().removeprefix(f"{package}."))


def is_jdk(kind: Any) -> bool:
    return bool(kind.getModule().isNamed())


def is_a(kind: Any, name: str) -> bool:
    return bool(java_class(name).isAssignableFrom(kind))


def superclasses(kind: Any) -> Iterator[Any]:
    while kind is not None:
        yield kind
        kind = kind.getSuperclass()


def supertypes(kind: Any) -> Iterator[Any]:
    for owner in superclasses(kind):
        yield owner
        for interface in owner.getInterfaces():
            yield from supertypes(interface)


@cache
def members_named(kind: Any, name: str, any_visibility: bool = False) -> tuple[Any, ...]:
    """Methods or constructors, without those that another overrides."""
    if name == CONSTRUCTOR:
        return tuple(kind.getDeclaredConstructors() if any_visibility else kind.getConstructors())
    methods = [method for owner in superclasses(kind) for method in owner.getDeclaredMethods() if any_visibility]
    methods += [*kind.getMethods(), *java_class("java.lang.Object").getMethods()]
    found: dict[tuple[Any, ...], Any] = {}
    for method in sorted((method for method in methods if method.getName() == name), key=lambda one: one.isBridge()):
        found.setdefault(tuple(method.getParameterTypes()), method)
    return tuple(found.values())


def abstract_methods(interface: Any) -> list[Any]:
    inherited = {method.getName() for method in java_class("java.lang.Object").getMethods()}
    return [one for one in interface.getMethods() if one.getModifiers() & ABSTRACT and one.getName() not in inherited]


@cache
def field_named(kind: Any, name: str) -> Any:
    fields = (field for owner in supertypes(kind) for field in owner.getDeclaredFields())
    return next((field for field in fields if field.getName() == name), None)


@cache
def choose(members: tuple[Any, ...], arguments: tuple[Argument, ...]) -> tuple[Any, tuple[Any, ...]]:
    """The overload that the arguments fit best, and the type that each takes in it."""
    fitting = []
    for member in members:
        declared = tuple(member.getParameterTypes())
        forms = [declared]
        if member.isVarArgs():
            forms.append((*declared[:-1], *[declared[-1].getComponentType()] * (len(arguments) - len(declared) + 1)))
        for penalty, types in enumerate(forms):
            costs = list(map(_cost, arguments, types, strict=False))
            if len(types) == len(arguments) and None not in costs:
                fitting.append(((penalty, sum(filter(None, costs))), member, types))
    if not fitting:
        raise Untranslatable(f"no overload of {members[0].getName() if members else 'a method'} fits its arguments")
    best = [(member, types) for cost, member, types in fitting if cost == min(entry[0] for entry in fitting)]
    return max(best, key=lambda one: (sum(_is_narrower(one[1], other) for _, other in best), str(one[0])))


def _is_narrower(types: Sequence[Any], others: Sequence[Any]) -> bool:
    return all(other.isAssignableFrom(own) for own, other in zip(types, others, strict=True))


def _cost(argument: Argument, parameter: Any) -> int | None:
    if argument.is_sequence or argument.is_function:
        return 0 if (parameter.isArray() if argument.is_sequence else parameter.isInterface()) else None
    if parameter.isPrimitive():
        name = parameter.getName()
        is_fitting = name in argument.primitives
        return argument.primitives.index(name) + _BOXING * (not argument.kind.isPrimitive()) if is_fitting else None
    if argument.kind is None:
        return 0
    if not argument.kind.isPrimitive():
        return 0 if parameter.isAssignableFrom(argument.kind) else None
    if parameter.isAssignableFrom(box_of(argument.kind.getName())):
        return _BOXING
    return _BOXING + 1 if primitive_of(parameter) in argument.primitives else None


@cache
def view_with(static: Any, runtime: Any, method: Any) -> tuple[Any, Any] | None:
    """The type through which to call a method, and its declaration there.

    A correct patch may return another subclass, so this is the declared type if possible, and else the most general.
    """
    for owner in (static, *reversed(list(supertypes(runtime)))):
        for found in members_named(owner, method.getName()) if is_nameable(owner) else ():
            if tuple(found.getParameterTypes()) == tuple(method.getParameterTypes()):
                return owner, found
    return None


def may_throw(member: Any, thrown: Any) -> bool:
    """javac refuses to catch a checked exception that cannot be thrown."""
    declared = (*member.getExceptionTypes(), java_class("java.lang.RuntimeException"), java_class("java.lang.Error"))
    return any(kind.isAssignableFrom(thrown) or thrown.isAssignableFrom(kind) for kind in declared)
