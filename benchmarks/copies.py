"""Patches that behave like a given one and have other bytecode."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from poracle_py.errors import PoracleError
from poracle_py.patches import FileChange, Patch
from poracle_py.source.syntax import Syntax, descendants


def copy_of(patch: Patch, number: int) -> Patch:
    """It has one more local variable, in the first method that the patch changes or the next one."""
    first, *others = patch.changes
    text, place = first.after or "", _start_of_changed_body(first)
    edited = replace(first, after=f"{text[:place]} int copyNumber = {number};{text[place:]}")
    return Patch(f"{patch.id}-copy{number}", (edited, *others))


def control_for(patch: Patch) -> Patch:
    """A patch to the same file that changes no behaviour."""
    first = patch.changes[0]
    return copy_of(Patch("control", (replace(first, after=first.before),)), 1)


def multiplied(patches: Sequence[Patch]) -> Iterator[Patch]:
    """The patches, and then copies of them without end."""
    yield from patches
    for number in count(1):
        yield from (copy_of(patch, number) for patch in patches)


@cache
def _start_of_changed_body(change: FileChange) -> int:
    syntax = Syntax(change.after or "")
    unchanged = len(os.path.commonprefix([change.before or "", syntax.text]))  # noqa: RUF071  These are not paths.
    place = None
    for node in descendants(syntax.root):
        if node.type == "method_declaration" and (body := node.child_by_field_name("body")):
            start, end = syntax.span(body)
            place = start + 1
            if end > unchanged:
                break
    if place is None:
        raise PoracleError(f"{change.path} has no method to edit.")
    return place
