"""Tells by its content what kind of patch a text is."""

import re
import textwrap
from dataclasses import dataclass

from poracle_py.errors import InvalidPatch
from poracle_py.patches import limits
from poracle_py.patches.candidate import Content, Steps
from poracle_py.patches.diff import Diff
from poracle_py.patches.diff_parser import has_diff
from poracle_py.patches.draft import Draft
from poracle_py.patches.formats.arja import read_arja
from poracle_py.patches.formats.tbar import read_tbar
from poracle_py.patches.lines import BOM

_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*\n?", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NO_BREAK_INDENT = re.compile(r"^[-+]?[ \t]*+\xa0[ \t\xa0]*", re.MULTILINE)


@dataclass(frozen=True)
class Text:
    """A patch of any kind that is text. Which kind is decided when it is applied."""

    text: str | None

    def apply(self, draft: Draft) -> None:
        self.recognised().apply(draft)

    def recognised(self) -> Content:
        """Raises `InvalidPatch` if it is no kind of patch."""
        return _recognise((self.text or "").removeprefix(BOM))


def _recognise(text: str) -> Content:
    text = text if "\n" in text else text.replace("\r", "\n")
    limits.require_patch_size(text)
    if not text.strip():
        raise InvalidPatch("The patch is empty.")
    if "\0" in text[:100]:
        raise InvalidPatch("It is binary or UTF-16: save the patch as UTF-8 text.")
    # `git diff --color` and copying from a web page leave these, and neither can be part of a Java program.
    text = _NO_BREAK_INDENT.sub(lambda indent: indent[0].replace("\xa0", " "), _COLOUR.sub("", text))
    if has_diff(text):
        return Diff(text)
    text = text.replace("\r\n", "\n")
    if content := read_tbar(text) or read_arja(text):
        return content
    blocks = [textwrap.dedent(block) for block in _FENCE.split(text)[1::2]]
    if diffs := [block for block in blocks if has_diff(block)]:
        return Diff("".join(diffs))
    return _java(text, blocks)


def _java(text: str, blocks: list[str]) -> Content:
    # Imported here to keep tree-sitter out of runs that have only diffs.
    from poracle_py.patches.java_code import is_replacement, java_content

    limits.require_parsable("\n".join(blocks) if blocks else text)
    if len(blocks) <= 1:
        return java_content(blocks[0] if blocks else text)
    blocks = [block for block in blocks if is_replacement(block)] or blocks[-1:]
    note = f"Its {len(blocks)} code blocks were applied in order." if len(blocks) > 1 else None
    return Steps(tuple(map(java_content, blocks)), note)
