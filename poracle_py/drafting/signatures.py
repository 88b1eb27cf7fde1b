"""Harnesses for methods whose parameters are all numbers, text or arrays of these."""

import re
from dataclasses import dataclass

from poracle_py.source.declarations import METHODS, methods_of, modifiers_of
from poracle_py.source.routines import parts
from poracle_py.source.syntax import Syntax, descendants

_DESCRIPTOR = re.compile(r"\[*(?:L[^;]+;|.)")
_KINDS: dict[str, tuple[str, str, object]] = {
    "I": ("int", "ints()", 1),
    "J": ("long", "longs()", 1),
    "D": ("double", "doubles()", 1.0),
    "F": ("float", "floats()", 1.0),
    "Z": ("boolean", "booleans()", True),
    "C": ("char", "chars()", "a"),
    "Ljava/lang/String;": ("String", "strings()", "1"),
}


@dataclass(frozen=True)
class Callable:
    owner: str
    name: str
    is_static: bool
    is_public: bool
    inputs: dict[str, tuple[str, object]]
    """Each parameter's input as Python text, and a value for it."""


def callable_of(method: str, source: str) -> Callable | None:
    """`method` is `package/Class.name(descriptor)`. A private one is left out: nothing says what it may be given."""
    owner, _, member = method.partition(".")
    name, _, descriptor = member.partition("(")
    codes = _DESCRIPTOR.findall(descriptor.partition(")")[0])
    if not codes or any(code.lstrip("[") not in _KINDS for code in codes):
        return None
    types = tuple(_KINDS[code.lstrip("[")][0] + "[]" * code.count("[") for code in codes)
    simple = owner.rpartition("/")[2].replace("$", ".")
    wanted = (simple, simple.rpartition(".")[2] if name == "<init>" else name, types)
    syntax = Syntax(source)
    declared = (
        one for one in methods_of(syntax) if (one.owner, one.signature.name, one.signature.parameters) == wanted
    )
    if (found := next(declared, None)) is None:
        return None
    node = next(one for one in descendants(syntax.root) if one.type in METHODS and syntax.span(one)[1] == found.end)
    if "private" in (modifiers := modifiers_of(node)):
        return None
    names = [
        [syntax.text_of(word) for word in descendants(parameter) if word.type == "identifier"][-1]
        for parameter in parts(node.child_by_field_name("parameters"))
    ]
    inputs = {}
    for number, code in enumerate(codes, 1):
        _, text, value = _KINDS[code.lstrip("[")]
        for _ in range(code.count("[")):
            text, value = f"arrays({text})", [value] * 3
        inputs[f"{names[number - 1] if len(names) == len(codes) else 'value'}_{number}"] = (text, value)
    return Callable(owner.replace("/", "."), name, "static" in modifiers, "public" in modifiers, inputs)
