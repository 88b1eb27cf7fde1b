"""Character and string inputs."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from poracle_py.errors import HarnessError
from poracle_py.harness.inputs.base import Dice, Input, Raw, Scalar, require, require_sizes, shortened
from poracle_py.harness.inputs.patterns import PRINTABLE, Pattern

_DEFAULT_ALPHABET = "a0" + PRINTABLE + "\t\n\r\u00e9\u4e2d"
_DEFAULT_MAX_SIZE = 24
_PATTERN_MAX_SIZE = 256
_DRAWS = 500


def _checked(alphabet: str) -> str:
    require(isinstance(alphabet, str) and alphabet != "", "the alphabet must be a string of at least one character")
    require(not any(0xD800 <= ord(c) <= 0xDFFF for c in alphabet), "the alphabet must not hold lone surrogates")
    return alphabet


class Character(Scalar):
    java_type = "char"

    def __init__(self, alphabet: str) -> None:
        self._alphabet = _checked(alphabet)
        require(max(alphabet) <= "\uffff", f"{max(alphabet)!r} does not fit a Java char")

    def generate(self, dice: Dice) -> Raw:
        return dice.pick(self._alphabet)

    def mutate(self, raw: Raw, dice: Dice) -> Raw:
        return self.generate(dice)

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        return iter(self._alphabet[: min(2, self._alphabet.index(raw))])

    def holds(self, raw: Raw) -> bool:
        return type(raw) is str and len(raw) == 1 and raw in self._alphabet

    def fit(self, value: int | float | str) -> Raw | None:
        if isinstance(value, int) and 0 <= value <= 0xFFFF:
            value = chr(value)
        return value if self.holds(value) else None

    def converter(self) -> Callable[[Raw], Any]:
        convert: Callable[[Raw], Any] = import_module("jpype").JChar
        return convert


class Text(Scalar):
    java_type = "java.lang.String"

    def __init__(self, alphabet: str | None, regex: str | None, low: int, high: int, near: str | None) -> None:
        require(alphabet is None or regex is None, "give strings() an alphabet or a regex, not both")
        require_sizes(low, high)
        self._pattern = None if regex is None else Pattern(regex)
        if self._pattern:
            alphabet = self._pattern.alphabet or "a"
        self._alphabet = _checked(_DEFAULT_ALPHABET if alphabet is None else alphabet)
        self._allowed = frozenset(self._alphabet)
        self._low, self._high, self._near = low, high, near
        require(near is None or self.holds(near), f"near={near!r} is not one of these strings")
        self._fallback = near if near is not None else self._first_match()

    def _first_match(self) -> str:
        if self._pattern is None:
            return self._alphabet[0] * self._low
        dice = Dice(0)
        for _ in range(_DRAWS):
            if self.holds(text := self._pattern.draw(dice)):
                return text
        raise HarnessError(f"none of {_DRAWS} strings drawn from the regex matched it and the sizes")

    def holds(self, raw: Raw) -> bool:
        if type(raw) is not str or not self._low <= len(raw) <= self._high:
            return False
        return self._pattern.matches(raw) is not None if self._pattern else self._allowed.issuperset(raw)

    def fit(self, value: int | float | str) -> Raw | None:
        return str(value) if self.holds(str(value)) else None

    def converter(self) -> Callable[[Raw], Any]:
        return str

    def generate(self, dice: Dice) -> Raw:
        if self._near is not None and dice.random() * dice.spread < 8:
            text = self._near
            for _ in range(1 + dice.below(min(4, int(dice.spread)))):
                text = self._edit_within(text, dice) or text
            return text
        for _ in range(8):
            if self.holds(text := self._draw(dice)):
                return text
        return self._fallback

    def mutate(self, raw: Raw, dice: Dice) -> Raw:
        edited = self._edit_within(raw, dice) if dice.random() < 0.9 else None
        return self.generate(dice) if edited is None else edited

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        yield from filter(self.holds, shortened(raw, self._low))
        for index in range(len(raw)):
            candidate = raw[:index] + self._alphabet[0] + raw[index + 1 :]
            if candidate != raw and self.holds(candidate):
                yield candidate

    def _draw(self, dice: Dice) -> str:
        if self._pattern:
            return self._pattern.draw(dice)
        if dice.texts and dice.random() < 0.1:
            return str(dice.pick(dice.texts))
        return "".join(dice.choices(self._alphabet, k=dice.size(self._low, self._high)))

    def _edit_within(self, text: str, dice: Dice) -> str | None:
        for _ in range(6):
            start = dice.below(len(text) + 1)
            end = min(len(text), start + dice.pick((0, 0, 1, 1, 1, 2, len(text))))
            edited = text[:start] + self._piece(text, dice) + text[end:]
            if edited != text and self.holds(edited):
                return edited
        return None

    def _piece(self, text: str, dice: Dice) -> str:
        roll = dice.random()
        if roll < 0.2:
            return ""
        if roll < 0.3 and dice.texts:
            return str(dice.pick(dice.texts))
        if roll < 0.4 and dice.numbers:
            number = dice.pick(dice.numbers)
            return chr(number) if isinstance(number, int) and 0 <= number < 128 and roll < 0.37 else str(number)
        if roll < 0.6:
            donor = text if roll < 0.48 else self._draw(dice)
            return donor[dice.below(len(donor) + 1) :][: dice.size(1, len(donor) + 1)]
        return str(dice.pick(self._alphabet))


def chars(alphabet: str = _DEFAULT_ALPHABET) -> Input:
    """Java `char`s from the alphabet."""
    return Character(alphabet)


def strings(
    alphabet: str | None = None,
    *,
    regex: str | None = None,
    min_size: int = 0,
    max_size: int | None = None,
    near: str | None = None,
) -> Input:
    """Strings over an alphabet, or those that match a regular expression as a whole."""
    if max_size is None:
        max_size = max(_DEFAULT_MAX_SIZE if regex is None else _PATTERN_MAX_SIZE, 2 * min_size, 2 * len(near or ""))
    return Text(alphabet, regex, min_size, max_size, near)
