"""A harness's view of one version of the subject."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from poracle_py.errors import HarnessError
from poracle_py.harness.conditions import EndOfRun, current

_PRIMITIVES = frozenset({"boolean", "byte", "char", "short", "int", "long", "float", "double"})


@dataclass(frozen=True, eq=False)
class JavaHelper:
    name: str
    source: str
    file: str
    line: int
    tests: tuple[str, ...] = ()


declared_helpers: list[JavaHelper] = []
"""Those of the harness files imported so far."""


def java_helper(source: str, *, tests: Iterable[str] = ()) -> JavaHelper:
    """Declare a public Java class at the top level of a harness file. `java[helper]` is then that version's copy.

    `tests` names classes among the subject's tests. The helper can use them, and the test classes that they use.
    """
    # Every command imports this module, and few need the parser.
    from poracle_py.source.declarations import public_type
    from poracle_py.source.syntax import Syntax

    syntax = Syntax(source)
    if (name := public_type(syntax)) is None:
        error = syntax.first_error()
        cause = f", and this has a syntax error from its line {error.start_point[0] + 1} on" if error else ""
        raise HarnessError(f"java_helper needs the source of a public class{cause}")
    caller = sys._getframe(1)
    declared_helpers.append(
        JavaHelper(
            name,
            source,
            caller.f_code.co_filename,
            caller.f_lineno,
            (tests,) if isinstance(tests, str) else tuple(tests),
        )
    )
    return declared_helpers[-1]


class Java:
    """The classes of the version that is running: the original, or one patch."""

    def __init__(self, loader: Any) -> None:
        self.loader = loader
        self._jpype = import_module("jpype")
        self._members = self._jpype.JClass("poracle.values.Members")
        self._arrays: dict[Any, Any] = {}
        self._classes: dict[str | JavaHelper, Any] = {}

    def __getitem__(self, name: str | JavaHelper) -> Any:
        """The class with this qualified name, such as `java.util.Map.Entry`."""
        try:
            return self._classes[name]
        except KeyError:
            found = self._classes[name] = self._find(name if isinstance(name, str) else name.name)
            return found

    def _find(self, name: str) -> Any:
        if name in _PRIMITIVES:
            return getattr(self._jpype, f"J{name.capitalize()}")
        if name.endswith("[]"):
            return self._array_of(self[name[:-2]])
        binary_name = name
        while True:
            try:
                return self._jpype.JClass(self.loader.loadClass(binary_name))
            except self._jpype.JClass("java.lang.ClassNotFoundException"):
                if "." not in binary_name:
                    raise HarnessError(f"there is no class {name} in the subject or on its classpath") from None
                binary_name = "$".join(binary_name.rsplit(".", 1))

    def cast(self, kind: Any, value: Any) -> Any:
        """The value as this type (a class or its name, or `"long"` and the like), to choose an overload."""
        if kind in _PRIMITIVES:
            return self[kind](value)
        return self._jpype.JObject(value, self._class(kind))

    def array(self, element: Any, items: Iterable[Any]) -> Any:
        """A Java array of this element type. Lists of lists make an array of arrays."""
        items = list(items)
        kind = self._class(element)
        sample: Any = items
        while sample and isinstance(sample[0], list | tuple):
            kind, sample = self._array_of(kind), sample[0]
        return self._array_of(kind)(items)

    def _array_of(self, kind: Any) -> Any:
        if kind not in self._arrays:
            # JPype's own `kind[:]` looks the class up by name, in the wrong loader.
            self._arrays[kind] = type(self["java.lang.reflect.Array"].newInstance(kind, 0))
        return self._arrays[kind]

    def list(self, items: Iterable[Any]) -> Any:
        """A `java.util.ArrayList` of the items."""
        result = self["java.util.ArrayList"]()
        for item in items:
            result.add(item)
        return result

    def implement(self, interface: Any, function: Callable[..., Any] | None = None, **methods: Any) -> Any:
        """An object of a Java interface, from one function for all its abstract methods or from one for each."""
        kind = self._class(interface)
        if function is not None:
            modifier = self["java.lang.reflect.Modifier"]
            abstract = (method for method in kind.class_.getMethods() if modifier.isAbstract(method.getModifiers()))
            methods = {method.getName(): function for method in abstract if method.getName() != "equals"} | methods
        return self._jpype.JProxy(kind, dict={name: self._guarded(body) for name, body in methods.items()})

    def _guarded(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            try:
                return function(*arguments)
            except self._jpype.JException, EndOfRun:
                raise
            except Exception as error:
                # Java sees a RuntimeException, which the subject may catch.
                current().error = error
                raise

        return call

    def get(self, target: Any, field: str) -> Any:
        """A field of any visibility. The target is an object, or a class for a static field."""
        return self._members.get(target, field)

    def set(self, target: Any, field: str, value: Any) -> None:
        """Assign a field of any visibility."""
        self._members.set(target, field, value)

    def call(self, target: Any, method: str, *arguments: Any) -> Any:
        """Call a method of any visibility."""
        return self._members.call(target, method, self._jpype.JObject[:](arguments))

    def new(self, kind: Any, *arguments: Any) -> Any:
        """Call a constructor of any visibility."""
        return self._members.construct(self._class(kind), self._jpype.JObject[:](arguments))

    def _class(self, kind: Any) -> Any:
        if isinstance(kind, str | JavaHelper):
            return self[kind]
        return kind if isinstance(kind, type) else self._jpype.JClass(kind)
