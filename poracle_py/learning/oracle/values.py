"""What can be told about a value from the text alone."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any

Constant = bool | int | float | str


class Sort(IntEnum):
    UNKNOWN = 0
    TRUE = auto()
    FALSE = auto()
    ONE = auto()
    SMALL = auto()
    FRACTION = auto()
    CHARACTER = auto()
    OBJECT = auto()
    """Some call returned it."""
    STATIC = auto()
    CLASS = auto()
    BUILT = auto()
    """A constructor made it from arguments."""
    USED = auto()
    """The test has called one of its methods."""
    FILLED_ARRAY = auto()
    WORD = auto()
    DIGITS = auto()
    TEXT = auto()
    BLANK = auto()
    """A constructor made it from nothing."""
    MOCK = auto()
    ZERO = auto()
    MEDIUM = auto()
    LARGE = auto()
    ARRAY = auto()
    GIBBERISH = auto()
    EMPTY_TEXT = auto()
    EMPTY_ARRAY = auto()
    HUGE = auto()
    MINUS_ONE = auto()
    NEGATIVE = auto()
    HOLDS_NULL = auto()
    ARRAY_OF_NULLS = auto()
    NULL = auto()
    """The later a sort stands, the likelier it is to make a call throw."""


@dataclass(frozen=True)
class Value:
    sort: Sort = Sort.UNKNOWN
    constant: Constant | None = None
    length: int | None = None
    stored: int = 0
    """How many elements of an array the test has set."""


UNKNOWN = Value()
NULL = Value(Sort.NULL)

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b) if isinstance(a, int) and isinstance(b, int) else a / b,
    "%": lambda a, b: type(a + b)(math.fmod(a, b)),
    "&": operator.and_,
    "|": operator.or_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_LIMITS = {
    "Integer.MAX_VALUE": 2**31 - 1,
    "Integer.MIN_VALUE": -(2**31),
    "Long.MAX_VALUE": 2**63 - 1,
    "Long.MIN_VALUE": -(2**63),
    "Double.NaN": math.nan,
    "Double.POSITIVE_INFINITY": math.inf,
    "Double.NEGATIVE_INFINITY": -math.inf,
}
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|.)")


def known(constant: Constant) -> Value:
    if isinstance(constant, bool):
        return Value(Sort.TRUE if constant else Sort.FALSE, constant)
    if isinstance(constant, str):
        return Value(_text_sort(constant), constant, len(constant))
    # Past a long, Java would have overflowed.
    return Value(_number_sort(constant), constant if abs(constant) <= 2**63 else None)


def literal(node_type: str, text: str) -> Value:
    if node_type in ("string_literal", "character_literal"):
        content = _ESCAPE.sub("\0", text[1:-1])
        if node_type == "string_literal":
            return known(content)
        return Value(Sort.CHARACTER, ord(content) if len(content) == 1 and content != "\0" else None)
    if node_type in ("true", "false", "null_literal"):
        return NULL if node_type == "null_literal" else known(text == "true")
    digits = text.replace("_", "")
    try:
        if "floating" in node_type:
            return known(float(digits.rstrip("fFdD")))
        return known(int(digits.rstrip("lL"), 8 if node_type.startswith("octal") else 0))
    except ValueError:
        return UNKNOWN


def limit(name: str) -> Value | None:
    return known(_LIMITS[name]) if name in _LIMITS else None


def combined(symbol: str, left: Value, right: Value) -> Value:
    if symbol in ("&&", "||"):
        decisive = symbol == "||"
        if left.constant is decisive or right.constant is decisive:
            return known(decisive)
        return left if left == right else UNKNOWN
    if symbol in ("==", "!=") and Sort.NULL in (left.sort, right.sort):
        return known((left.sort is right.sort) == (symbol == "==")) if left.sort and right.sort else UNKNOWN
    if symbol in _OPERATORS and isinstance(left.constant, int | float) and isinstance(right.constant, int | float):
        try:
            return known(_OPERATORS[symbol](left.constant, right.constant))
        except ArithmeticError, TypeError, ValueError:
            pass
    return UNKNOWN


def returned(name: str, receiver: Value, arguments: list[Value]) -> Value:
    """What a few methods of the JDK return, and guards often ask."""
    if receiver.length is not None and name in ("length", "size", "isEmpty"):
        return known(receiver.length == 0 if name == "isEmpty" else receiver.length)
    first = arguments[0] if arguments else UNKNOWN
    if name in ("isEmpty", "isBlank") and (first.sort is Sort.NULL or first.length is not None):
        return known(not first.length)
    if name == "trim" and isinstance(receiver.constant, str):
        return known(receiver.constant.strip())
    if isinstance(receiver.constant, str) and isinstance(first.constant, str):
        tests = {"equals": operator.eq, "contains": operator.contains, "startsWith": str.startswith}
        if name in tests:
            return known(bool(tests[name](receiver.constant, first.constant)))  # type: ignore[operator]
    if isinstance(first.constant, int | float) and name in ("abs", "isNaN", "isFinite", "isInfinite"):
        return known(abs(first.constant) if name == "abs" else name == "isFinite")
    return first if name == "requireNonNull" else UNKNOWN


def after_storing(array: Value) -> Value:
    stored = array.stored + 1
    if array.sort is Sort.ARRAY or stored == array.length:
        return replace(array, sort=Sort.FILLED_ARRAY)
    return replace(array, sort=Sort.HOLDS_NULL, stored=stored) if array.sort >= Sort.HOLDS_NULL else array


def is_outside(index: Value, container: Value) -> bool:
    at = index.constant
    return isinstance(at, int) and (at < 0 or (container.length is not None and at >= container.length))


def _number_sort(number: float) -> Sort:
    if number < 0:
        return Sort.MINUS_ONE if number == -1 else Sort.NEGATIVE
    if number <= 1:
        return Sort.ZERO if number == 0 else Sort.ONE if number == 1 else Sort.FRACTION
    return Sort.SMALL if number < 13 else Sort.MEDIUM if number < 256 else Sort.LARGE if number < 10**6 else Sort.HUGE


def _text_sort(text: str) -> Sort:
    if not text:
        return Sort.EMPTY_TEXT
    if re.fullmatch(r"[-+]?[0-9.]+", text):
        return Sort.DIGITS
    if re.fullmatch(r"[A-Z]?[a-z]+|[A-Z_]+", text):
        return Sort.WORD
    return Sort.TEXT if re.fullmatch(r"[A-Za-z .:,_$'-]+", text) else Sort.GIBBERISH
