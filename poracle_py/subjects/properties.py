"""Java's `.properties` files, and the `${name}` references that Ant and Maven make to properties."""

import re
from collections.abc import Mapping
from pathlib import Path

_DEEPEST_REFERENCE = 10


def read_properties(path: Path) -> dict[str, str]:
    """The file's entries, or none if it is missing."""
    if not path.is_file():
        return {}
    text = re.sub(r"\\\n[ \t]*", "", path.read_text("utf-8-sig", "replace"))
    entries = re.findall(r"^[ \t]*([^#!\s=:]+)[ \t]*[=:](.*)$", text, re.MULTILINE)
    return {name: re.sub(r"\\([^a-zA-Z])", r"\1", value.strip()) for name, value in entries}


def expand(text: str, properties: Mapping[str, str]) -> str:
    """Replace the references that are known. The others stay, as they do in Ant."""
    for _ in range(_DEEPEST_REFERENCE):
        if "${" not in text:
            break
        text = re.sub(r"\$\{([^${}]+)\}", lambda match: properties.get(match[1], match[0]), text)
    return text


def expand_words(line: str, properties: Mapping[str, str]) -> list[str]:
    """Split a command line as Ant does, but before expanding, so that a space in a path stays inside its word."""
    words = re.findall(r"""(?:"[^"]*"|'[^']*'|\S)+""", line)
    return [expand(re.sub(r"""(["'])(.*?)\1""", r"\2", word), properties) for word in words]


def first_known(*values: str | None) -> str | None:
    """The first value that is there and refers to no unknown property."""
    return next((value for value in values if value and "${" not in value), None)
