"""Turns outputs into plain values, and compares those.

A plain value is None, a boolean, a number, a string, a list, or one of the dictionaries `{"exception": class}`,
`{"set": items}`, `{"map": pairs}` and `{"object": class, "fields": values}`.
"""

import json
import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from poracle_py.errors import HarnessError

type Plain = Any

REL_TOL = 1e-9
SINGLE_REL_TOL = 1e-5
ABS_TOL = 1e-12
MOST_ITEMS = 10_000_000
_IDENTITY_HASH = re.compile(r"(?<=[\w;$])@[0-9a-f]{5,8}\b|\$\$Lambda[$/][\w/$]+")


class Single(float):
    """A Java `float`, whose rounding noise is far above a `double`'s."""


class Gap(NamedTuple):
    """One place where two outputs differ."""

    position: tuple[int | str, ...]
    original: Plain
    patched: Plain

    @property
    def size(self) -> float | None:
        """The distance, if both sides are finite numbers."""
        both = (self.original, self.patched)
        if all(isinstance(side, int | float) and not isinstance(side, bool) and abs(side) < 1e308 for side in both):
            return float(abs(self.original - self.patched))
        return None

    @property
    def is_rounding_prone(self) -> bool:
        return self.size is not None and (isinstance(self.original, float) or isinstance(self.patched, float))


def plain(value: Any) -> Plain:
    kind: type = type(value)
    return _converter(kind)(value)


@cache
def _converter(kind: type) -> Callable[[Any], Plain]:
    jpype = import_module("jpype")
    if kind is type(None):
        return lambda _: None
    if issubclass(kind, bool | jpype.JBoolean | jpype.JClass("java.lang.Boolean")):
        return bool
    if issubclass(kind, jpype.JFloat | jpype.JClass("java.lang.Float")):
        return Single
    if issubclass(kind, float | Fraction):
        return float
    if issubclass(kind, int):
        return int
    if issubclass(kind, str):
        return lambda text: str(_bounded(text))
    if issubclass(kind, list | tuple):
        return lambda items: [plain(item) for item in _bounded(items)]
    if issubclass(kind, set | frozenset):
        return lambda items: {"set": sorted(map(plain, items), key=repr)}
    if issubclass(kind, dict):
        return lambda pairs: {"map": sorted(map(plain, pairs.items()), key=repr)}
    if kind is jpype.JDouble[:]:
        return lambda array: memoryview(_bounded(array)).tolist()
    if kind in (jpype.JInt[:], jpype.JLong[:]):
        return lambda array: list(map(int, _bounded(array)))
    if isinstance(kind, jpype.JClass) or kind is type(jpype.JObject):
        snapshot = jpype.JClass("poracle.values.Snapshot").of
        decode = json.JSONDecoder(object_hook=_revive).decode
        return lambda value: decode(snapshot(value))
    raise HarnessError(f"a Python {kind.__name__} cannot be an output; pass numbers, strings, lists or Java values")


def _bounded(items: Any) -> Any:
    if len(items) > MOST_ITEMS:
        raise HarnessError(f"An output has more than {MOST_ITEMS:,} characters or items; pass the parts that matter.")
    return items


def _revive(fields: dict[str, Any]) -> Plain:
    return Single(fields["float"]) if len(fields) == 1 and "float" in fields else fields


def gaps(
    original: Plain, patched: Plain, rel_tol: float | None, abs_tol: float, position: tuple[int | str, ...] = ()
) -> Iterator[Gap]:
    if original == patched:
        return
    if isinstance(original, list) and isinstance(patched, list) and len(original) == len(patched):
        for index, (left, right) in enumerate(zip(original, patched, strict=True)):
            yield from gaps(left, right, rel_tol, abs_tol, (*position, index))
    elif isinstance(original, dict) and isinstance(patched, dict) and _same_kind(original, patched, position):
        for key in original:
            if key in patched:
                yield from gaps(original[key], patched[key], rel_tol, abs_tol, (*position, key))
    elif not _alike(original, patched, rel_tol, abs_tol):
        yield Gap(position, original, patched)


def _same_kind(original: dict[str, Any], patched: dict[str, Any], position: tuple[int | str, ...]) -> bool:
    # A patch may add or remove fields, and those that only one side has say nothing.
    return original.keys() == patched.keys() or position[-1:] == ("fields",)


def _alike(original: Plain, patched: Plain, rel_tol: float | None, abs_tol: float) -> bool:
    if isinstance(original, str) and isinstance(patched, str):
        return _IDENTITY_HASH.sub("", original) == _IDENTITY_HASH.sub("", patched)
    if original != original and patched != patched:
        return True
    if not Gap((), original, patched).is_rounding_prone:
        return False
    if rel_tol is None:
        rel_tol = SINGLE_REL_TOL if Single in (type(original), type(patched)) else REL_TOL
    return math.isclose(original, patched, rel_tol=rel_tol, abs_tol=abs_tol)


def portable(value: Any) -> Plain:
    """A value that strict JSON can hold: NaN and the infinities become their Java names."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else json.dumps(float(value))
    if isinstance(value, str):
        return value.encode("utf-8", "backslashreplace").decode()
    if isinstance(value, list | tuple):
        return [portable(item) for item in value]
    if isinstance(value, dict):
        return {str(key): portable(item) for key, item in value.items()}
    return value if value is None or isinstance(value, int) else repr(value)
