"""Whole and floating-point inputs."""

import math
import struct
import sys
from abc import abstractmethod
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from poracle_py.harness.inputs.base import Dice, Input, Raw, Scalar, require

_FLOAT_MAX = 3.4028234663852886e38
# After `near=` has widened this much, half of the draws come from the whole range.
_WIDE = 64.0


class Number(Scalar):
    java_type: str

    def __init__(self, java_type: str, low: Any, high: Any, near: Any) -> None:
        require(low <= high, f"the lower bound {low!r} is above the upper bound {high!r}")
        self.java_type, self.low, self.high, self.near = java_type, low, high, near
        require(near is None or low <= near <= high, f"near={near!r} is outside the bounds {low!r} and {high!r}")

    def converter(self) -> Callable[[Raw], Any]:
        convert: Callable[[Raw], Any] = getattr(import_module("jpype"), f"J{self.java_type.capitalize()}")
        return convert

    def generate(self, dice: Dice) -> Raw:
        for _ in range(4):
            stays_near = self.near is not None and (dice.spread < _WIDE or dice.random() < 0.5)
            value = self.fit(self._around(dice) if stays_near else self._anywhere(dice))
            if value is not None:
                return value
        return self.clamp(self._uniform(dice) if self.near is None else self.near)

    def mutate(self, raw: Raw, dice: Dice) -> Raw:
        if dice.random() < 0.3 or not math.isfinite(raw):
            return self.generate(dice)
        return self.clamp(self._step(raw, dice))

    def clamp(self, value: Any) -> Raw:
        return self.fit(min(max(value, self.low), self.high))

    def _anywhere(self, dice: Dice) -> Any:
        roll = dice.random()
        if roll < 0.3:
            return self._uniform(dice)
        if roll < 0.45:
            return self.clamp(0) + round(dice.gauss(0, 6))
        if roll < 0.55:
            return dice.pick((self.low, self.high, self.low + 1, self.high - 1, 0, 0, 1, -1))
        if roll < 0.63 and dice.numbers:
            return dice.pick(dice.numbers) + dice.pick((0, 0, 0, 1, -1))
        return self._any_magnitude(dice)

    @abstractmethod
    def _around(self, dice: Dice) -> Any: ...

    @abstractmethod
    def _uniform(self, dice: Dice) -> Any: ...

    @abstractmethod
    def _any_magnitude(self, dice: Dice) -> Any: ...

    @abstractmethod
    def _step(self, raw: Raw, dice: Dice) -> Any: ...


class Whole(Number):
    def __init__(self, java_type: str, bits: int, low: int | None, high: int | None, near: int | None) -> None:
        limit = 1 << (bits - 1)
        for bound in (low, high, near):
            ok = bound is None or (isinstance(bound, int) and -limit <= bound < limit)
            require(ok, f"{bound!r} is not a Java {java_type}")
        super().__init__(java_type, -limit if low is None else low, limit - 1 if high is None else high, near)
        self._bits = max(abs(self.low), abs(self.high)).bit_length()

    def holds(self, raw: Raw) -> bool:
        return type(raw) is int and self.low <= raw <= self.high

    def fit(self, value: int | float | str) -> Raw | None:
        if isinstance(value, str) or not self.low <= value <= self.high:
            return None
        return round(value)

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        distance = abs(raw - self.clamp(0))
        towards = -1 if raw > self.clamp(0) else 1
        for remaining in (0, 1, 2):
            if remaining < distance:
                yield raw + towards * (distance - remaining)
        if raw < 0 and -raw <= self.high:
            yield -raw
        step = distance // 2
        while step:
            yield raw + towards * step
            step //= 2

    def _around(self, dice: Dice) -> int:
        radius = 8 * dice.spread if dice.spread < _WIDE else 8 * dice.spread ** dice.random()
        return int(self.near) + round(dice.uniform(-radius, radius))

    def _uniform(self, dice: Dice) -> int:
        return dice.randint(self.low, self.high)

    def _any_magnitude(self, dice: Dice) -> int:
        bits = dice.below(self._bits + 1)
        magnitude = (1 << bits) + dice.pick((-1, 0, 0, 1)) if dice.random() < 0.25 else dice.getrandbits(bits)
        return -magnitude if self.low < 0 and dice.random() < 0.5 else magnitude

    def _step(self, raw: Raw, dice: Dice) -> Any:
        roll = dice.random()
        if roll < 0.4:
            return raw + dice.pick((-1, 1, -1, 1, -2, 2))
        if roll < 0.55:
            return dice.pick((-raw, raw * 2, raw // 2, raw * 10, raw // 10))
        reach = self._bits if self.near is None else min(self._bits, int(8 * dice.spread).bit_length())
        return raw + dice.pick((-1, 1)) * dice.getrandbits(1 + dice.below(reach + 1))


class Real(Number):
    def __init__(
        self, java_type: str, low: float | None, high: float | None, near: float | None, nan: bool, infinity: bool
    ) -> None:
        self._single = java_type == "float"
        limit = _FLOAT_MAX if self._single else sys.float_info.max
        for bound in (low, high, near):
            ok = bound is None or (isinstance(bound, int | float) and abs(bound) <= limit)
            require(ok, f"{bound!r} is not a finite Java {java_type}; ask for nan=True or infinity=True instead")
        super().__init__(java_type, -limit if low is None else float(low), limit if high is None else float(high), near)
        if self._single:
            self.low, self.high = _single_inside(self.low, 1), _single_inside(self.high, -1)
            require(self.low <= self.high, f"no Java float lies between {low!r} and {high!r}")
        self._specials = [math.nan] * nan + [math.inf] * (infinity and high is None)
        self._specials += [-math.inf] * (infinity and low is None)
        require(not infinity or low is None or high is None, "infinity=True needs a side without a bound")
        self._largest = max(abs(self.low), abs(self.high)) or 1.0
        # Subnormal numbers lose precision in ways that no method's contract is about.
        self._tiny = min(1.2e-38 if self._single else 2.3e-308, self._largest)

    def holds(self, raw: Raw) -> bool:
        if type(raw) is not float:
            return False
        if not math.isfinite(raw):
            return repr(raw) in map(repr, self._specials)
        return bool(self.low <= raw <= self.high)

    def encode(self, value: Any) -> Raw:
        if not isinstance(value, int | float):
            return value
        return _to_single(value) if self._single and abs(value) <= _FLOAT_MAX else float(value)

    def fit(self, value: int | float | str) -> Raw | None:
        if isinstance(value, str) or not self.low <= value <= self.high:
            return None
        if abs(value) < self._tiny and self.low <= 0 <= self.high:
            return 0.0
        return _to_single(value) if self._single else float(value)

    def generate(self, dice: Dice) -> Raw:
        return dice.pick(self._specials) if self._specials and dice.random() < 0.12 else super().generate(dice)

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        candidates = [0.0, 1.0, self.low, self.high]
        if math.isfinite(raw):
            candidates += [abs(raw), float(round(raw))]
            candidates += [float(f"{raw * factor:.0e}") for factor in (1e-16, 1e-4, 0.1, 0.5)]
            candidates += [float(f"{raw:.{digits}e}") for digits in (0, 1, 2, 3, 5, 8)]
        fitted = dict.fromkeys(map(self.fit, candidates))
        return (value for value in fitted if value is not None and self._complexity(value) < self._complexity(raw))

    def _complexity(self, value: float) -> tuple[int, float, bool]:
        if not math.isfinite(value):
            return 99, 0.0, False
        digits = f"{abs(value):.{6 if self._single else 15}e}".split("e")[0].replace(".", "").rstrip("0")
        return len(digits), abs(math.log(abs(value))) if value else 0.0, value < 0

    def _around(self, dice: Dice) -> float:
        radius = (abs(self.near) or 1.0) * (dice.spread if dice.spread < _WIDE else dice.spread ** dice.random())
        return float(self.near) + radius * dice.uniform(-0.5, 0.5)

    def _uniform(self, dice: Dice) -> float:
        if self._largest >= _FLOAT_MAX:
            return float(self.clamp(0)) + dice.uniform(-100, 100)
        return dice.uniform(self.low, self.high)

    def _any_magnitude(self, dice: Dice) -> float:
        top = math.log10(self._largest)
        if top > 30 and dice.random() < 0.8:
            top = 8
        bottom = min(top, 0) - (3 if dice.random() < 0.7 else 12 if dice.random() < 0.85 else 300)
        if self.low > 0 or self.high < 0:
            bottom = math.log10(min(abs(self.low), abs(self.high)))
        magnitude: float = 10 ** min(dice.uniform(bottom, top), 308)
        if dice.random() < 0.3:
            magnitude = float(f"{magnitude:.{dice.below(3)}e}")
        return -magnitude if self.high <= 0 or (self.low < 0 and dice.random() < 0.5) else magnitude

    def _step(self, raw: Raw, dice: Dice) -> Any:
        roll = dice.random()
        if roll < 0.25:
            return dice.pick((-raw, raw * 2, raw / 2, raw + 1, raw - 1, float(round(raw)), round(raw, 1)))
        scale = abs(raw) if roll < 0.75 and raw else min(self.high - self.low, 100.0)
        return raw + scale * (dice.gauss(0, 1) * 10 ** -(dice.random() ** 3 * 12))


def _to_single(value: float) -> float:
    rounded: float = struct.unpack("f", struct.pack("f", value))[0]
    return rounded


def _single_inside(bound: float, inwards: int) -> float:
    """The Java float nearest to a bound that is not beyond it."""
    rounded = _to_single(bound)
    if (rounded - bound) * inwards >= 0:
        return rounded
    return _to_single(rounded + inwards * max(abs(rounded) * 2**-23, 2**-149))


def ints(min_value: int | None = None, max_value: int | None = None, *, near: int | None = None) -> Input:
    """Java `int`s between the bounds, both included."""
    return Whole("int", 32, min_value, max_value, near)


def longs(min_value: int | None = None, max_value: int | None = None, *, near: int | None = None) -> Input:
    """Java `long`s between the bounds, both included."""
    return Whole("long", 64, min_value, max_value, near)


def doubles(
    min_value: float | None = None,
    max_value: float | None = None,
    *,
    near: float | None = None,
    nan: bool = False,
    infinity: bool = False,
) -> Input:
    """Java `double`s between the bounds, both included. NaN and infinities come only if asked for."""
    return Real("double", min_value, max_value, near, nan, infinity)


def floats(
    min_value: float | None = None,
    max_value: float | None = None,
    *,
    near: float | None = None,
    nan: bool = False,
    infinity: bool = False,
) -> Input:
    """Java `float`s between the bounds, both included. NaN and infinities come only if asked for."""
    return Real("float", min_value, max_value, near, nan, infinity)
