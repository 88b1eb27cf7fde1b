"""Writes drafted harnesses as a Python file."""

import keyword
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import fill

from poracle_py.drafting.copying import Copy
from poracle_py.drafting.generalising import Generalised, snake_case
from poracle_py.drafting.literals import python_text
from poracle_py.drafting.signatures import Callable
from poracle_py.harness.definition import Drafted

_WIDTH = 120
_API = """Java arrays attempt booleans chars checks_of doubles expect floats harness ints java_helper longs
preserve_if strings threw"""
REVIEW = {
    Drafted.UNEXPECTED_EXCEPTION: "The test fails with an unexpected exception, or never ends. This preserves "
    "whatever the original gives when it does not.",
    Drafted.GENERAL_ASSERTION: "The test's assertion holds for any input, so this preserves the results that meet it.",
    Drafted.COMPLEMENT: "This leaves out only the failing input itself. Leave out every input that shows the bug.",
    Drafted.PASSING_TEST: "The original passes this test. Leave out any inputs near it that show the bug.",
    Drafted.SIGNATURE: "This tries any arguments. Leave out invalid ones, and those that show the bug.",
}
_CONDITIONS = {
    Drafted.UNEXPECTED_EXCEPTION: 'check.outcome != "throws"',
    Drafted.GENERAL_ASSERTION: 'not any(other.outcome in ("fails", "throws") for other in checks)',
    Drafted.COMPLEMENT: 'check.outcome == "passes" or not is_failing_input',
    Drafted.PASSING_TEST: "True",
}
_HEAD = '''"""Drafted harnesses for {subject}.

Review one thing in each: the condition, which is marked REVIEW. It must hold only where a correct patch behaves as the
original does. Then remove `drafted=`, and a difference rejects a patch; until then it makes the patch suspect.
"""

from poracle_py import {names}
'''


@dataclass(frozen=True)
class Draft:
    """One harness."""

    name: str
    drafted: Drafted
    about: str
    inputs: Mapping[str, tuple[str, str]]
    """Each parameter's input and example, as Python text."""
    body: Sequence[str]


def review(drafted: Drafted) -> list[str]:
    return fill(f"REVIEW: {REVIEW[drafted]}", _WIDTH - 4, initial_indent="# ", subsequent_indent="# ").splitlines()


def constant_for(copy: Copy) -> str:
    return snake_case(copy.name).upper()


def inputs_of(test: Generalised) -> dict[str, tuple[str, str]]:
    return {name: (literal.input, literal.python) for name, literal in test.inputs.items()}


def failing_input(test: Generalised) -> list[str]:
    values = [literal.python for literal in test.inputs.values()]
    left = wrapped("is_failing_input = [", list(test.inputs), "] == [", 4)
    return [*left[:-1], *wrapped(left[-1], values, "]", 4)]


def in_helper(name: str, test: Generalised, copy: Copy, drafted: Drafted, crash: str = "") -> Draft:
    """`crash` is the exception with which the test fails, if no input should bring that about."""
    arguments = ["java", constant_for(copy), python_text(test.name), *test.inputs]
    body = [*wrapped("checks = checks_of(", arguments, ")", 4), *review(drafted)]
    body += failing_input(test) if drafted is Drafted.COMPLEMENT else []
    outputs = ["check.actual", "check.outcome", "rel_tol=1e-6", "abs_tol=2 * check.delta"]
    body += [
        "for check in checks:",
        *(f"    {line}" for line in wrapped("preserve_if(", [_CONDITIONS[drafted], *outputs], ")", 8)),
    ]
    if crash:
        message = python_text(f"it still throws {crash.rpartition('.')[2]}")
        body += wrapped("expect(", [f"not threw(checks[-1].actual, java[{python_text(crash)}])", message], ")", 4)
    return Draft(name, drafted, f"{copy.original}::{test.name}", inputs_of(test), body)


def from_signature(name: str, method: Callable) -> Draft:
    owner, arguments = f"java[{python_text(method.owner)}]", list(method.inputs)
    target = owner if method.is_static else f"{owner}()"
    if method.name == "<init>":
        call = ["java.new", owner, *arguments]
    elif method.is_public and method.name.isidentifier() and not keyword.iskeyword(method.name):
        call = [f"{target}.{method.name}", *arguments]
    else:
        call = ["java.call", target, python_text(method.name), *arguments]
    body = [
        *wrapped("result = attempt(", call, ")", 4),
        *review(Drafted.SIGNATURE),
        "preserve_if(True, result, rel_tol=1e-6)",
    ]
    inputs = {parameter: (text, repr(value)) for parameter, (text, value) in method.inputs.items()}
    return Draft(name, Drafted.SIGNATURE, f"{method.owner}.{method.name}", inputs, body)


def wrapped(start: str, items: Sequence[str], end: str, margin: int = 0) -> list[str]:
    """On one line if that fits, else with the items on lines of their own, as many to each as fit."""
    if margin + len(whole := f"{start}{', '.join(items)}{end}") <= _WIDTH:
        return [whole]
    lines = ["   "]
    for item in items:
        if margin + len(lines[-1]) + len(item) + 2 > _WIDTH and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    return [start, *lines, end]


def render(subject: str, drafts: Iterable[Draft], helpers: Iterable[Copy]) -> str:
    """The harnesses come first, since they are what the author reads."""
    blocks = [*map(_harness, drafts), *map(_helper, helpers)]
    used = set(re.findall(r"\w+", " ".join(blocks)))
    names = [name for name in _API.split() if name in used]
    listed = ", ".join(names) if len(", ".join(names)) < _WIDTH - 25 else "\n".join(wrapped("(", [*names], ")", 25))
    return "\n\n".join([_HEAD.format(subject=_docstring(subject), names=listed), *blocks])


def _harness(draft: Draft) -> str:
    examples = [example for _, example in draft.inputs.values()]
    lines = ["@harness(", *(f"    {name}={text}," for name, (text, _) in draft.inputs.items())]
    lines += [
        f"    {line}"
        for line in wrapped(
            "examples=[(", examples, ",)]," if len(examples) == 1 and len(examples[0]) < 90 else ")],", 4
        )
    ]
    lines += [f'    drafted="{draft.drafted}",', ")"]
    lines += wrapped(f"def {draft.name}(", ["java: Java", *draft.inputs], ") -> None:")
    lines += [f"    {line}" for line in (f'"""From {_docstring(draft.about)}."""', *draft.body)]
    return "\n".join(lines) + "\n"


def _helper(copy: Copy) -> str:
    source = re.sub("[\x00-\x08\x0b-\x1f\ud800-\udfff]", _as_escape, copy.source)
    text = repr(source) if '"""' in source else f'r"""\n{source}"""'
    return f"{constant_for(copy)} = java_helper(\n    {text},\n    tests=[{python_text(copy.original)}],\n)\n"


def _as_escape(match: re.Match[str]) -> str:
    """A byte that was not valid in the file's encoding is U+FFFD to javac."""
    return "\\ufffd" if match[0] >= "\ud800" else " " if match[0] == "\f" else f"\\u{ord(match[0]):04x}"


def _docstring(text: str) -> str:
    return re.sub(r'["\\]|[^ -~]', "?", text)
