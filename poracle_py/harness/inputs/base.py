"""What every kind of input can do.

The search works on *raw* values: None, booleans, numbers, strings and tuples of these. They become Java values only
when a harness is called, anew for each run, so that no version sees what another did to its arguments.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from poracle_py.errors import HarnessError

type Raw = Any
type Position = tuple[int, ...]
type Leaf = tuple[Position, "Scalar", Raw]


class Dice(Random):
    """The search's randomness, with what it has learnt so far."""

    spread = 1.0
    """How far `near=` reaches, as a multiple of its first range."""
    numbers: Sequence[int | float] = ()
    texts: Sequence[str] = ()
    """Constants from the subject's code."""

    def below(self, count: int) -> int:
        """As `randrange`, at a fifth of the cost, for counts far below 2**53."""
        return int(self.random() * count)

    def pick(self, options: Sequence[Any]) -> Any:
        return options[int(self.random() * len(options))]

    def size(self, low: int, high: int) -> int:
        """A length that favours the short."""
        return low + int(self.random() ** (1 if self.random() < 0.4 else 2.5) * (high - low + 1))


class Input(ABC):
    """A set of values, with ways to draw, change and simplify them. Every result stays inside the set."""

    java_type: str | None = None
    """The element type of an array of these, where there is an obvious one."""

    @abstractmethod
    def generate(self, dice: Dice) -> Raw: ...

    @abstractmethod
    def mutate(self, raw: Raw, dice: Dice) -> Raw: ...

    @abstractmethod
    def shrink(self, raw: Raw) -> Iterator[Raw]:
        """Strictly simpler values, the boldest first."""

    @abstractmethod
    def holds(self, raw: Raw) -> bool: ...

    @abstractmethod
    def converter(self) -> Callable[[Raw], Any]:
        """A function from a raw value to what the harness receives. It needs a running JVM."""

    def encode(self, value: Any) -> Raw:
        """The raw form of a value as an author writes it. It may still be outside the set."""
        return value

    def show(self, raw: Raw) -> Any:
        """The value as an author would write it."""
        return raw

    def leaves(self, raw: Raw, position: Position = ()) -> Iterator[Leaf]:
        return iter(())


class Scalar(Input):
    """A number, character or string: what a Java comparison can be about."""

    @abstractmethod
    def fit(self, value: int | float | str) -> Raw | None:
        """The value in this input's type, or None if the set has nothing like it."""

    def leaves(self, raw: Raw, position: Position = ()) -> Iterator[Leaf]:
        yield position, self, raw


def replaced(raw: Raw, position: Position, new: Raw) -> Raw:
    if not position:
        return new
    index = position[0]
    return (*raw[:index], replaced(raw[index], position[1:], new), *raw[index + 1 :])


def shortened(items: Any, min_size: int) -> Iterator[Any]:
    """A tuple or string without ever smaller stretches of it."""
    width = len(items) - min_size
    while width > 0:
        for start in range(0, len(items) - width + 1, width):
            yield items[:start] + items[start + width :]
        width //= 2


def require(ok: bool, problem: str) -> None:
    if not ok:
        raise HarnessError(problem)


def require_sizes(min_size: int, max_size: int) -> None:
    require(
        isinstance(min_size, int) and isinstance(max_size, int) and 0 <= min_size <= max_size,
        f"sizes must be whole numbers with 0 <= min_size <= max_size, not {min_size!r} and {max_size!r}",
    )
