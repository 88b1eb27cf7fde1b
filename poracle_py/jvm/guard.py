"""What the user lets the subject's code do outside its JVM, and the words for what the guard stopped."""

import os
from enum import StrEnum

from poracle_py.errors import PoracleError

VARIABLE = "PORACLE_ALLOW"


class Right(StrEnum):
    FILES = "files"
    PROCESSES = "processes"
    SOCKETS = "sockets"
    NATIVE = "native"


def allowed() -> list[Right]:
    words = set(os.environ.get(VARIABLE, "").lower().replace(",", " ").split())
    if unknown := words - {*Right, "all"}:
        raise PoracleError(f"{VARIABLE} takes {', '.join(Right)} or all, with commas between, not {min(unknown)!r}.")
    return [right for right in Right if right in words or "all" in words]


def lifted_notes() -> list[str]:
    return [f"{VARIABLE} lifted the guard for: {', '.join(rights)}."] if (rights := allowed()) else []


def tried(attempt: str) -> str:
    """An attempt is the right that it needs, a tab, and what was tried."""
    right, _, what = attempt.partition("\t")
    remedy = f"; if that is meant, set {VARIABLE}={right}" if right in list(Right) else ""
    return f"It tried to {' '.join(what.split())}{remedy}."


def stopped(attempt: str) -> str:
    return f"The guard stopped it, so it could not be checked in full. {tried(attempt)}"
