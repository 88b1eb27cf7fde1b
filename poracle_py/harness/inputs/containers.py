"""Inputs made of other inputs: tuples, lists, arrays and choices."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any

from poracle_py.harness.inputs.base import (
    Dice,
    Input,
    Leaf,
    Position,
    Raw,
    replaced,
    require,
    require_sizes,
    shortened,
)

_DEFAULT_MAX_SIZE = 10


class Constant(Input):
    """One fixed option of a choice. It may be any Python object, so its raw form is None."""

    def __init__(self, value: Any) -> None:
        self._value = value
        self.java_type = {bool: "boolean", float: "double", str: "java.lang.String"}.get(type(value))
        if type(value) is int:
            self.java_type = "int" if -(2**31) <= value < 2**31 else "long"

    def generate(self, dice: Dice) -> Raw:
        return None

    def mutate(self, raw: Raw, dice: Dice) -> Raw:
        return None

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        return iter(())

    def holds(self, raw: Raw) -> bool:
        return raw is None

    def encode(self, value: Any) -> Raw:
        same = value is self._value or value == self._value or (value != value and self._value != self._value)
        return None if same else ("another value",)

    def show(self, raw: Raw) -> Any:
        return getattr(self._value, "__name__", self._value)

    def converter(self) -> Callable[[Raw], Any]:
        value = self._value
        if self.java_type in ("int", "long") and -(2**63) <= value < 2**63:
            value = getattr(import_module("jpype"), f"J{self.java_type.capitalize()}")(value)
        return lambda _: value


class Choice(Input):
    """Its raw form is (index of the option, the option's raw value)."""

    def __init__(self, options: Sequence[Input], weighted: Sequence[int]) -> None:
        self._options, self._weighted = options, weighted
        types = {option.java_type for option in options} - {None}
        self.java_type = types.pop() if len(types) == 1 else None

    def generate(self, dice: Dice) -> Raw:
        index = dice.pick(self._weighted)
        return index, self._options[index].generate(dice)

    def mutate(self, raw: Raw, dice: Dice) -> Raw:
        option = self._options[raw[0]]
        if isinstance(option, Constant) or dice.random() < 0.2:
            return self.generate(dice)
        return raw[0], option.mutate(raw[1], dice)

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        for index, option in enumerate(self._options[: min(raw[0], 3)]):
            if option.holds(raw[1]) or option.holds(None):
                yield index, raw[1] if option.holds(raw[1]) else None
        yield from ((raw[0], simpler) for simpler in self._options[raw[0]].shrink(raw[1]))

    def holds(self, raw: Raw) -> bool:
        shaped = type(raw) is tuple and len(raw) == 2 and type(raw[0]) is int and 0 <= raw[0] < len(self._options)
        return shaped and self._options[raw[0]].holds(raw[1])

    def encode(self, value: Any) -> Raw:
        encoded = ((index, option.encode(value)) for index, option in enumerate(self._options))
        return next(filter(self.holds, encoded), None)

    def show(self, raw: Raw) -> Any:
        return self._options[raw[0]].show(raw[1])

    def leaves(self, raw: Raw, position: Position = ()) -> Iterator[Leaf]:
        yield from self._options[raw[0]].leaves(raw[1], (*position, 1))

    def converter(self) -> Callable[[Raw], Any]:
        converters = [option.converter() for option in self._options]
        return lambda raw: converters[raw[0]](raw[1])


class Composite(Input):
    """Its raw form is a tuple of its parts' raw values."""

    def __init__(self, parts: Sequence[Input], low: int, high: int) -> None:
        for part in parts:
            require(isinstance(part, Input), f"{part!r} is not an input such as ints() or strings()")
        self._parts, self._low, self._high = parts, low, high

    def _part(self, index: int) -> Input:
        return self._parts[index % len(self._parts)]

    def generate(self, dice: Dice) -> Raw:
        return tuple([self._part(index).generate(dice) for index in range(dice.size(self._low, self._high))])

    def mutate(self, raw: Raw, dice: Dice) -> Raw:
        if not raw:
            return self.generate(dice)
        index = dice.below(len(raw))
        return (*raw[:index], self._part(index).mutate(raw[index], dice), *raw[index + 1 :])

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        yield from shortened(raw, self._low)
        for index, item in enumerate(raw):
            yield from (replaced(raw, (index,), simpler) for simpler in self._part(index).shrink(item))

    def holds(self, raw: Raw) -> bool:
        shaped = type(raw) is tuple and self._low <= len(raw) <= self._high
        return shaped and all(self._part(index).holds(item) for index, item in enumerate(raw))

    def encode(self, value: Any) -> Raw:
        if not isinstance(value, list | tuple) or len(value) > self._high:
            return None
        return tuple(self._part(index).encode(item) for index, item in enumerate(value))

    def show(self, raw: Raw) -> Any:
        return [self._part(index).show(item) for index, item in enumerate(raw)]

    def leaves(self, raw: Raw, position: Position = ()) -> Iterator[Leaf]:
        for index, item in enumerate(raw):
            yield from self._part(index).leaves(item, (*position, index))

    def converter(self) -> Callable[[Raw], Any]:
        converters = [part.converter() for part in self._parts]
        return lambda raw: tuple([convert(item) for convert, item in zip(converters, raw, strict=True)])


class Around(Composite):
    """A test's literals. Only a few leave their values at a time, since with all of them changed it tests nothing."""

    def __init__(self, parts: Sequence[Input], home: Raw) -> None:
        super().__init__(parts, len(parts), len(parts))
        self._home = home

    def generate(self, dice: Dice) -> Raw:
        raw = list(self._home)
        for _ in range(dice.pick((1, 1, 1, 2, 2, 3, len(raw))) if raw else 0):
            index = dice.below(len(raw))
            value = self._parts[index].generate(dice)
            # Whole numbers meet ties and boundaries, which fractions hardly ever do.
            if type(value) is type(home := self._home[index]) is float and home.is_integer() and dice.random() < 0.6:
                whole = dice.pick((value // 1, home + dice.below(7) - 3, 0.0))
                value = whole if self._parts[index].holds(whole) else value
            raw[index] = value
        return tuple(raw)

    def shrink(self, raw: Raw) -> Iterator[Raw]:
        moved = [index for index, item in enumerate(raw) if item != self._home[index]]
        yield from (replaced(raw, (index,), self._home[index]) for index in moved)
        for index in moved:
            yield from (replaced(raw, (index,), simpler) for simpler in self._parts[index].shrink(raw[index]))


class Repeated(Composite):
    def __init__(self, element: Input, size: int | None, low: int, high: int | None) -> None:
        require(size is None or (low == 0 and high is None), "give size, or min_size and max_size, not both")
        if size is not None:
            low = high = size
        high = max(_DEFAULT_MAX_SIZE, 2 * low) if high is None else high
        require_sizes(low, high)
        super().__init__([element], low, high)

    def generate(self, dice: Dice) -> Raw:
        raw = super().generate(dice)
        # Ties are where ordering and searching code goes wrong, and independent draws hardly ever tie.
        if len(raw) > 1 and dice.random() < 0.15:
            return tuple(dice.choices(raw[: 1 + dice.below(len(raw))], k=len(raw)))
        return raw

    def mutate(self, raw: Raw, dice: Dice) -> Raw:
        roll, index = dice.random(), dice.below(len(raw) + 1)
        if roll < 0.15 and len(raw) < self._high:
            item = dice.pick(raw) if raw and roll < 0.05 else self._parts[0].generate(dice)
            return (*raw[:index], item, *raw[index:])
        if 0.15 <= roll < 0.25 and len(raw) > self._low:
            return raw[: max(index - 1, 0)] + raw[max(index, 1) :]
        if 0.25 <= roll < 0.33 and len(raw) > 1:
            items, first, second = list(raw), dice.below(len(raw)), dice.below(len(raw))
            items[first], items[second] = items[second], items[first if roll < 0.29 else second]
            return tuple(items)
        return self.generate(dice) if roll > 0.96 else super().mutate(raw, dice)

    def converter(self) -> Callable[[Raw], Any]:
        convert = self._parts[0].converter()
        return lambda raw: list(map(convert, raw))


class Array(Repeated):
    def __init__(self, element: Input, size: int | None, low: int, high: int | None) -> None:
        super().__init__(element, size, low, high)
        require(element.java_type is not None, "arrays() needs elements of one Java type; use lists() and java.array")
        self.java_type = f"{element.java_type}[]"

    def converter(self) -> Callable[[Raw], Any]:
        jpype, elements = import_module("jpype"), super().converter()
        name = str(self.java_type).rstrip("[]")
        base = jpype.JClass(name) if "." in name else getattr(jpype, f"J{name.capitalize()}")
        array = jpype.JArray(base, str(self.java_type).count("["))
        return lambda raw: array(elements(raw))


def one_of(*options: Any) -> Input:
    """One of the options, each an input or a fixed value. Put the simplest first."""
    if len(options) == 1 and isinstance(options[0], list):
        options = tuple(options[0])
    require(len(options) > 0, "one_of() needs at least one option")
    inputs = [option if isinstance(option, Input) else Constant(option) for option in options]
    return Choice(inputs, range(len(inputs)))


def booleans() -> Input:
    """Java `boolean`s."""
    return one_of(False, True)


def nullable(values: Input) -> Input:
    """One of the values, or now and then null (`None`)."""
    require(isinstance(values, Input), f"{values!r} is not an input such as ints() or strings()")
    choice = Choice([Constant(None), values], (0, 1, 1, 1, 1, 1))
    if choice.java_type and choice.java_type.isalpha():
        choice.java_type = None
    return choice


def tuples(*parts: Input) -> Input:
    """A Python tuple with one value from each part."""
    return Composite(parts, len(parts), len(parts))


def lists(elements: Input, min_size: int = 0, max_size: int | None = None, *, size: int | None = None) -> Input:
    """A Python list. `java.list` makes a Java one of it."""
    return Repeated(elements, size, min_size, max_size)


def arrays(elements: Input, min_size: int = 0, max_size: int | None = None, *, size: int | None = None) -> Input:
    """A Java array of primitives, strings or such arrays."""
    return Array(elements, size, min_size, max_size)
