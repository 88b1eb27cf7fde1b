"""Draws strings from a regular expression."""

import re
from importlib import import_module
from typing import Any

from poracle_py.errors import HarnessError
from poracle_py.harness.inputs.base import Dice

PRINTABLE = "".join(map(chr, range(32, 127)))
_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "SPACE": r"\s", "NOT_SPACE": r"\S", "WORD": r"\w", "NOT_WORD": r"\W"}
_OPEN_REPEATS = 8
_WIDEST_RANGE = 512


class Pattern:
    def __init__(self, regex: str) -> None:
        try:
            self.matches = re.compile(regex).fullmatch
        except re.error as error:
            raise HarnessError(f"regex={regex!r} is not a regular expression: {error}") from None
        self._characters: dict[str, None] = {}
        # The standard library's parser has no public name.
        self._steps = self._translate(import_module("re._parser").parse(regex))
        self.alphabet = "".join(self._characters)

    def draw(self, dice: Dice) -> str:
        """A string of the pattern's shape. Anchors and look-arounds are left to `matches`."""
        return self._draw(self._steps, dice)

    def _draw(self, steps: list[Any], dice: Dice) -> str:
        parts = []
        for step in steps:
            if isinstance(step, str):
                parts.append(dice.pick(step))
            elif isinstance(step, list):
                parts.append(self._draw(dice.pick(step), dice))
            else:
                low, high, body = step
                parts += [self._draw(body, dice) for _ in range(dice.size(low, high))]
        return "".join(parts)

    def _translate(self, nodes: Any) -> list[Any]:
        """Each step is a string to pick a character from, a list of alternatives, or (least, most, steps)."""
        steps: list[Any] = []
        for code, argument in nodes:
            name = str(code)
            if name == "BRANCH":
                steps.append([self._translate(branch) for branch in argument[1]])
            elif name == "SUBPATTERN":
                steps += self._translate(argument[3])
            elif name.endswith("_REPEAT"):
                low, high, body = argument
                steps.append((low, low + _OPEN_REPEATS if str(high) == "MAXREPEAT" else high, self._translate(body)))
            elif name not in ("AT", "ASSERT", "ASSERT_NOT"):
                steps.append(_choices(name, argument))
                self._characters.update(dict.fromkeys(steps[-1]))
                if not steps[-1]:
                    raise HarnessError("a character class in the regex leaves no printable ASCII character")
        return steps


def _choices(name: str, argument: Any) -> str:
    if name == "LITERAL":
        return chr(argument)
    if name in ("NOT_LITERAL", "ANY"):
        return "".join(c for c in PRINTABLE if ord(c) != argument)
    if name == "RANGE":
        low, high = argument
        codes = range(low, high + 1, 1 + (high - low) // _WIDEST_RANGE)
        return "".join(chr(code) for code in codes if not 0xD800 <= code <= 0xDFFF)
    if name == "CATEGORY":
        return "".join(re.findall(_CATEGORIES[str(argument).removeprefix("CATEGORY_")], PRINTABLE + "\t\n"))
    if name == "IN":
        listed = "".join(_choices(str(code), item) for code, item in argument if str(code) != "NEGATE")
        return "".join(c for c in PRINTABLE if c not in listed) if str(argument[0][0]) == "NEGATE" else listed
    raise HarnessError(f"strings(regex=...) cannot draw from a pattern that uses {name.lower()}")
