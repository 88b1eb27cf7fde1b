"""A test's literals, and the inputs that take their place."""

import re
import struct
from dataclasses import dataclass

from tree_sitter import Node

from poracle_py.source.syntax import Syntax

_ESCAPE = re.compile(r"\\(u+[0-9a-fA-F]{4}|[0-3][0-7]{2}|[0-7]{1,2}|.)", re.DOTALL)
_ESCAPED = dict(zip("btnfrs", "\b\t\n\f\r ", strict=True))
_BITS = {"int": 32, "long": 64}
_LEAST_REACH = 1000
_LONGEST_TEXT = 2000
_FACTORIES = {"int": "ints", "long": "longs", "double": "doubles", "float": "floats"}


@dataclass(frozen=True)
class Literal:
    java_type: str
    value: int | float | str | bool

    @property
    def input(self) -> str:
        """The Python expression for the values near this one."""
        value = self.value
        if isinstance(value, bool):
            return "booleans()"
        if self.java_type == "char":
            return f"chars({python_text(''.join(dict.fromkeys(f'{value}aZ09 .-')))})"
        if isinstance(value, str):
            usual = all(" " <= character <= "~" or character in "\t\r\n" for character in value)
            alphabet = "" if usual else python_text("".join(dict.fromkeys(f"a0Z .-{value}"))) + ", "
            return f"strings({alphabet}near={python_text(value)})"
        reach = max(_LEAST_REACH, 10 * abs(value))
        if bits := _BITS.get(self.java_type):
            bounds = "" if reach >= 1 << (bits - 1) else f"{-reach}, {reach}, "
        else:
            round_reach = f"{float(f'{reach:.0e}'):g}".replace("e+0", "e").replace("e+", "e")
            bounds = "" if reach > 1e30 else f"-{round_reach}, {round_reach}, "
        return f"{_FACTORIES[self.java_type]}({bounds}near={value!r})"

    @property
    def python(self) -> str:
        return python_text(self.value) if isinstance(self.value, str) else repr(self.value)


def python_text(text: str) -> str:
    quoted = repr(text)
    return f'"{quoted[1:-1]}"' if '"' not in text and "'" not in text else quoted


def literal_at(syntax: Syntax, node: Node) -> Literal | None:
    """A number's minus sign is part of it. None for anything else, and for what no input can hold."""
    text, sign = syntax.text_of(node), 1
    if node.type == "unary_expression" and text.startswith("-") and (operand := node.child_by_field_name("operand")):
        node, text, sign = operand, syntax.text_of(operand), -1
    if node.type.endswith("integer_literal"):
        return _whole(text.replace("_", "").lower(), sign)
    if node.type == "decimal_floating_point_literal":
        value = sign * float(text.replace("_", "").rstrip("fFdD"))
        single = text[-1] in "fF"
        if abs(value) > (3.4e38 if single else 1.7e308) or (value == 0 and sign < 0):
            return None
        return Literal("float", struct.unpack("f", struct.pack("f", value))[0]) if single else Literal("double", value)
    if sign < 0:
        return None
    if node.type in ("true", "false"):
        return Literal("boolean", node.type == "true")
    if node.type in ("string_literal", "character_literal") and not text.startswith('"""'):
        content = _ESCAPE.sub(_unescaped, text[1:-1])
        if len(content) <= _LONGEST_TEXT and not re.search("[\ud800-\udfff]", content):
            return Literal("String" if text[0] == '"' else "char", content)
    return None


def _whole(text: str, sign: int) -> Literal:
    kind, digits = "long" if text.endswith("l") else "int", text.removesuffix("l")
    value = sign * (int(digits, 8) if re.fullmatch(r"0\d+", digits) else int(digits, 0))
    half = 1 << (_BITS[kind] - 1)
    return Literal(kind, (value + half) % (2 * half) - half)


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    if len(code) > 4:
        return chr(int(code[-4:], 16))
    return chr(int(code, 8)) if code[0] in "01234567" else _ESCAPED.get(code, code)
