"""Declaring harnesses, and loading the files that hold them."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from poracle_py.errors import HarnessError
from poracle_py.harness.conditions import expect
from poracle_py.harness.inputs.base import Input, Raw, require
from poracle_py.harness.inputs.containers import Around, tuples
from poracle_py.harness.outputs import Plain, portable


class Drafted(StrEnum):
    UNEXPECTED_EXCEPTION = "unexpected exception"
    GENERAL_ASSERTION = "general assertion"
    COMPLEMENT = "complement"
    PASSING_TEST = "passing test"
    SIGNATURE = "signature"


@dataclass(frozen=True, eq=False)
class Harness:
    function: Callable[..., None]
    parameters: tuple[str, ...]
    inputs: Input
    """A tuple with one part for each parameter."""
    examples: tuple[Raw, ...]
    drafted: Drafted | None = None
    """Where its condition came from, if nobody has reviewed it."""

    @property
    def name(self) -> str:
        return self.function.__name__

    def show(self, raw: Raw) -> dict[str, Plain]:
        return dict(zip(self.parameters, portable(self.inputs.show(raw)), strict=True))

    def mentions_expect(self) -> bool:
        """Whether `expect` can be reached by name, even if the original always throws before it."""
        pending: list[Any] = [self.function]
        seen = set()
        while pending:
            found = pending.pop()
            if found is expect:
                return True
            if isinstance(found, FunctionType) and found not in seen:
                seen.add(found)
                names = _names(found.__code__)
                named = [found.__globals__[name] for name in names if name in found.__globals__]
                holders = [value for value in named if isinstance(value, ModuleType | type)]
                pending += named + [vars(holder).get(name) for holder in holders for name in names]
                pending += [cell.cell_contents for cell in found.__closure__ or ()]
        return False


def _names(code: CodeType) -> set[str]:
    nested = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*nested)


def harness(
    *, examples: Iterable[Any] = (), drafted: str | Input | None = None, **inputs: Input
) -> Callable[[Callable[..., None]], Harness]:
    """Make a harness of a function that takes `java` and then one parameter for each named input.

    Each example is a tuple in the order of the function's parameters, or a dictionary. Examples run first.
    `poracle draft` sets `drafted`, under which a difference makes a patch suspect and never rejects it.
    """
    if isinstance(drafted, Input):
        inputs["drafted"], drafted = drafted, None
    require(drafted in (None, *Drafted), f"drafted must be one of {', '.join(map(repr, map(str, Drafted)))}")
    origin = None if drafted is None else Drafted(drafted)

    def declare(function: Callable[..., None]) -> Harness:
        parameters = tuple(inspect.signature(function).parameters)
        require(
            len(parameters) > 0 and sorted(parameters[1:]) == sorted(inputs),
            f"{function.__name__} must take java and then its inputs ({', '.join(inputs)}), "
            f"but takes ({', '.join(parameters)})",
        )
        lazy = inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function)
        require(not lazy, f"{function.__name__} must be a plain function, without yield or async")
        ordered = {name: inputs[name] for name in parameters[1:]}
        space = tuples(*ordered.values())
        encoded = tuple(_encode(example, ordered) for example in examples)
        if origin and encoded:
            space = Around(list(ordered.values()), encoded[0])
        return Harness(function, parameters[1:], space, encoded, origin)

    return declare


def _encode(example: Any, inputs: dict[str, Input]) -> Raw:
    if isinstance(example, dict):
        require(example.keys() == inputs.keys(), f"the example {example!r} must name {', '.join(inputs)}")
        example = tuple(example[name] for name in inputs)
    if len(inputs) == 1 and not (isinstance(example, tuple) and len(example) == 1):
        example = (example,)
    ok = isinstance(example, tuple | list) and len(example) == len(inputs)
    require(ok, f"the example {example!r} must have one value each for {', '.join(inputs)}")
    raw = []
    for (name, space), value in zip(inputs.items(), example, strict=True):
        raw.append(space.encode(value))
        require(space.holds(raw[-1]), f"the example's {name}={value!r} is outside that input's type or bounds")
    return tuple(raw)


def load_harnesses(file: Path, import_path: Sequence[Path]) -> list[Harness]:
    """The harnesses that a file defines or imports. It can import its neighbours, and from `import_path`."""
    sys.path += map(str, [file.parent, *import_path])
    module = sys.modules["__harness__"] = ModuleType("__harness__")
    module.__file__ = str(file)
    try:
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise located(error, file) from None
    found = list(dict.fromkeys(value for value in vars(module).values() if isinstance(value, Harness)))
    names = [harness.name for harness in found]
    require(len(found) > 0, f"{file} has no function decorated with @harness(...)")
    require(len(set(names)) == len(names), f"{file} has two harnesses with the same name")
    return found


def located(error: BaseException, file: Path | str) -> HarnessError:
    """The error, with the last line of a harness that it came through."""
    if isinstance(error, SyntaxError):
        if error.lineno is None:
            return HarnessError(f"{file}: {error.msg}; save it as UTF-8 text.")
        return HarnessError(f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}")
    place = str(file)
    for frame, line in traceback.walk_tb(error.__traceback__):
        if is_harness_code(frame):
            place = f"{frame.f_code.co_filename}, line {line}"
    name, problem = type(error).__name__, str(error)
    named = isinstance(error, HarnessError) or problem.startswith(name)
    return HarnessError(f"{place}: {problem}" if named else f"{place}: {name}: {problem}")


def is_harness_code(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__", "poracle_py")).partition(".")[0]
    ours = package in ("poracle_py", "jpype", "__main__") or package in sys.stdlib_module_names
    return package == "__harness__" or (not ours and frame.f_code.co_filename.endswith(".py"))
