"""Java expressions as text.

Variables and types are placeholders between control codes, which no literal contains, until the file is put together.
"""

import math
import re
import struct
from enum import IntEnum
from typing import Any, NamedTuple

VARIABLE = re.compile("\x01(\\d+)\x02")
TYPE = re.compile("\x03([^/]*)/([^\x04]*)\x04")
BOXES = {
    "boolean": "Boolean",
    "char": "Character",
    "byte": "Byte",
    "short": "Short",
    "int": "Integer",
    "long": "Long",
    "float": "Float",
    "double": "Double",
}
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\"}
_EXTREMES = {"int": 2**31, "long": 2**63}


class Untranslatable(BaseException):
    """The harness does something that cannot be written as Java. Not an `Exception`, which a harness may catch."""


class Binding(IntEnum):
    OR = 1
    AND = 2
    EQUALITY = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    UNARY = 7
    PRIMARY = 8


_OPERATORS = {"||": 1, "&&": 2, "==": 3, "!=": 3, "+": 5, "-": 5, "*": 6, "/": 6}


class Code(NamedTuple):
    text: str
    binding: Binding = Binding.PRIMARY

    def within(self, least: int) -> str:
        return self.text if self.binding >= least else f"({self.text})"

    def dot(self, member: str) -> Code:
        return Code(f"{self.within(Binding.PRIMARY)}.{member}")

    def cast(self, kind: str) -> Code:
        return Code(f"({kind}) {self.within(Binding.UNARY)}", Binding.UNARY)

    def prefixed(self, operator: str) -> Code:
        return Code(operator + self.within(Binding.PRIMARY), Binding.UNARY)

    def join(self, operator: str, other: Code) -> Code:
        binding = Binding(_OPERATORS.get(operator, Binding.COMPARISON))
        return Code(f"{self.within(binding)} {operator} {other.within(binding + 1)}", binding)


def variable(number: int) -> str:
    return f"\x01{number}\x02"


def type_name(package: str, name: str) -> str:
    return f"\x03{package}/{name}\x04"


def call(function: str, *arguments: Code) -> Code:
    return Code(f"{function}({', '.join(argument.text for argument in arguments)})")


def string(text: str, quote: str = '"') -> Code:
    """Line ends are never written as Unicode escapes, which javac reads before it looks for the closing quote."""
    return Code(quote + in_ascii("".join("\\" + c if c == quote else _ESCAPES.get(c, c) for c in text)) + quote)


def in_ascii(source: str) -> str:
    """Source that means the same in any encoding."""

    def escaped(found: re.Match[str]) -> str:
        units = struct.iter_unpack(">H", found[0].encode("utf-16-be", "surrogatepass"))
        return "".join(f"\\u{unit:04x}" for (unit,) in units)

    return re.sub("[^ -~\n\r\t]+", escaped, source)


def comment(text: str) -> str:
    """A line comment that the text cannot end. javac reads Unicode escapes in comments too."""
    harmless = re.sub(r"\\+(?=u)", lambda found: found[0] * 2, text.replace("\n", "\\n").replace("\r", "\\r"))
    return "// " + in_ascii(re.sub(r"\\(?=[^ -~])", r"\\ ", harmless))


def literal(value: Any, kind: str) -> Code:
    """Exactly this value, as the primitive type with this name."""
    if kind == "boolean":
        return Code("true" if value else "false")
    if kind == "char":
        return string(str(value) if isinstance(value, str) else chr(value), "'")
    if kind in ("float", "double"):
        number = float(value)
        if not math.isfinite(number):
            name = "NaN" if math.isnan(number) else "POSITIVE_INFINITY" if number > 0 else "NEGATIVE_INFINITY"
            return Code(f"{BOXES[kind]}.{name}")
        text = repr(number) + "f" * (kind == "float")
    elif kind not in _EXTREMES:
        return Code(str(int(value))).cast(kind)
    elif int(value) in (-_EXTREMES[kind], _EXTREMES[kind] - 1):
        return Code(f"{BOXES[kind]}.{'MIN' if value < 0 else 'MAX'}_VALUE")
    else:
        text = str(int(value)) + "L" * (kind == "long")
    return Code(text, Binding.UNARY if text.startswith("-") else Binding.PRIMARY)
