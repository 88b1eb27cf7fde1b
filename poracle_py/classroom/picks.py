"""Reads which patch a student chose, without running anything."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_ASSIGNMENT = re.compile(r"^[ \t]*PICK[ \t]*(?::[^=\r\n]*)?=([^#\r\n]*)", re.MULTILINE | re.IGNORECASE)
_NAMED = re.compile(r"patch[\W_]{0,3}([0-9]{1,9})", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class Pick:
    patch: str | None
    problem: str = ""


def assignments(harness: str) -> list[str]:
    """What the last `PICK = ...` of a harness says."""
    return _ASSIGNMENT.findall(harness)[-1:]


def read_pick(answers: Iterable[str], patches: Sequence[str]) -> Pick:
    """Each answer is a patch's name or number, in any spelling. They must all agree."""
    numbers = sorted({int(found) for text in answers for found in _NAMED.findall(text) or _NUMBER.findall(text)})
    if not numbers:
        return Pick(None, "No patch is picked.")
    if len(numbers) > 1:
        return Pick(None, f"The pick names several patches ({', '.join(map(str, numbers[:5]))}), so none counts.")
    if not 1 <= numbers[0] <= len(patches):
        return Pick(None, f"The pick is {numbers[0]}, and the patches go from 1 to {len(patches)}.")
    return Pick(patches[numbers[0] - 1])
