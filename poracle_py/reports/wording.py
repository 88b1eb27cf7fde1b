"""Plain values as short text."""

import json
from collections.abc import Mapping
from typing import Any

_WIDTH = 160


def count(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith(("s", "ch")) else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def show_inputs(inputs: Mapping[str, Any], width: int = _WIDTH) -> str:
    return _cut(", ".join(f"{name}={_show(value)}" for name, value in inputs.items()), width) or "no input"


def show_outputs(outputs: list[Any], other: list[Any], width: int = _WIDTH) -> str:
    """If they are too long to show whole, the part that differs from the other side's."""
    path = ""
    value: Any = outputs[0] if len(outputs) == 1 else outputs
    rival: Any = other[0] if len(other) == 1 else other
    while max(len(_show(value)), len(_show(rival))) > width:
        if isinstance(value, list) and isinstance(rival, list) and len(value) == len(rival):
            keys: Any = range(len(value))
        elif isinstance(value, dict) and isinstance(rival, dict) and value.keys() == rival.keys():
            keys = value
        else:
            break
        key = max(keys, key=lambda found: _distance(value[found], rival[found]))
        path += f"[{key}]" if isinstance(key, int) else "" if key == "fields" else f".{key}"
        value, rival = value[key], rival[key]
    return _cut(f"{path} = {_show(value)}" if path else _show(value), width)


def _distance(left: Any, right: Any) -> float:
    if isinstance(left, float) and isinstance(right, float):
        return abs(left - right) / (1 + abs(left) + abs(right))
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        return max(map(_distance, left, right, strict=False), default=0.0)
    return float(left != right)


def _show(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_show, value))}]"
    if isinstance(value, dict):
        if "exception" in value:
            return str(value["exception"]).rpartition(".")[2]
        if "object" in value and "fields" in value:
            return f"{str(value['object']).rpartition('.')[2]}({show_inputs(value['fields'], 1 << 30)})"
        return "{" + ", ".join(_show(item)[1:-1] for item in value.values()) + "}"
    if value in ("NaN", "Infinity", "-Infinity") or (isinstance(value, str) and value.startswith("(") and " " in value):
        return str(value)
    return json.dumps(value, ensure_ascii=False)


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
