"""The conditions that a repair tool would try at a place: small tests of what is in scope there."""

import random
import re
from collections.abc import Mapping, Sequence

WHOLE = frozenset({"int", "long", "short", "byte"})
NUMERIC = WHOLE | {"double", "float"}
_SIZED = re.compile(r"(?:List|ArrayList|Set|Map|Collection|TreeMap|HashMap)\b")
_ORDERS = ("<", "<=", ">", ">=")
_USUAL = ("0", "0", "1", "1", "2", "3", "10")


def invent_guard(terms: Mapping[str, str], numbers: Sequence[str], dice: random.Random) -> str | None:
    """`terms` are variables and calls with their types, and `numbers` the literals of the code and of the test."""
    if not terms:
        return None
    term, kind = _measured(*dice.choice(list(terms.items())), dice)
    if kind == "boolean":
        return dice.choice((term, f"!{term}"))
    if kind == "char":
        return f"{term} {dice.choice(('==', '!=', '<', '>'))} '{dice.choice('0a-')}'"
    if kind not in NUMERIC:
        return f"{term} {dice.choice(('==', '!='))} null"
    relation = dice.choice(_ORDERS + ("==", "!=") * (kind in WHOLE))
    measured = (_measured(*other, dice) for other in terms.items())
    peers = [other for other, its_kind in measured if its_kind == kind and other != term]
    if peers and dice.random() < 0.35:
        return f"{term} {relation} {dice.choice(peers)}"
    fitting = [number for number in numbers if kind not in WHOLE or number.isdigit()]
    return f"{term} {relation} {dice.choice(fitting if fitting and dice.random() < 0.4 else _USUAL)}"


def _measured(term: str, kind: str, dice: random.Random) -> tuple[str, str]:
    """Text, arrays and collections are mostly tested by their size."""
    size = (
        ".length" if kind.endswith("]") else ".length()" if kind == "String" else ".size()" * bool(_SIZED.match(kind))
    )
    return (term + size, "int") if size and dice.random() < 0.9 else (term, kind)
