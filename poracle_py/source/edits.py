"""Edit operations that turn one list of tokens into another, and their machine strings (as in Hephaestus)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz.distance import Editops, Levenshtein

_HEAD = re.compile(r"<(op|ins|del|rep)> ([0-9]{1,9}) ([0-9]{1,9}) <sep>")
_MARKER = re.compile(r"</?(?:op|ins|del|rep|sep)>")


class Form(StrEnum):
    BASIC = "basic"
    """One operation for each token."""
    STRICT = "strict"
    """Operations of one kind that touch are merged."""
    LOOSE = "loose"
    """All operations that touch are merged."""


class Kind(StrEnum):
    INSERT = "ins"
    DELETE = "del"
    REPLACE = "rep"


class BadEditError(ValueError):
    """A machine string is malformed, or an operation lies outside the tokens. A model's output may do either."""


@dataclass(frozen=True, slots=True)
class Edit:
    """`tokens[begin:end] = new`, on the result of the operation before it."""

    begin: int
    end: int
    new: tuple[str, ...] = ()

    @property
    def kind(self) -> Kind:
        return Kind.INSERT if self.begin == self.end else Kind.REPLACE if self.new else Kind.DELETE


def edits_between(old: Sequence[str], new: Sequence[str], form: Form = Form.LOOSE) -> list[Edit]:
    edits: list[Edit] = []
    for step in _script(old, new):
        # All before this point is already as in `new`, so its positions are the ones that count.
        at = step.dest_pos
        edit = Edit(at, at + (step.tag != "insert"), () if step.tag == "delete" else (new[at],))
        last = edits[-1] if edits and form != Form.BASIC else None
        if last and last.begin + len(last.new) == at and (form == Form.LOOSE or last.kind == edit.kind):
            edits[-1] = Edit(last.begin, last.end + edit.end - at, last.new + edit.new)
        else:
            edits.append(edit)
    return edits


def changed_spans(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    """The loose operations as ranges of the two lists: begin and end in `old`, then in `new`."""
    growth = 0
    for edit in edits_between(old, new):
        yield edit.begin - growth, edit.end - growth, edit.begin, edit.begin + len(edit.new)
        growth += len(edit.new) - (edit.end - edit.begin)


def apply_edits(tokens: Sequence[str], edits: Iterable[Edit]) -> list[str]:
    result = list(tokens)
    for edit in edits:
        if not 0 <= edit.begin <= edit.end <= len(result):
            raise BadEditError(f"the range {edit.begin} to {edit.end} is not within {len(result)} tokens")
        result[edit.begin : edit.end] = edit.new
    return result


def machine_string(edits: Iterable[Edit], *, typed: bool = False) -> str:
    """`<op> 6 7 <sep> VAR_1 </op> ...`, or with `ins`, `del` and `rep` for `op` if typed."""
    words = []
    for edit in edits:
        if any(token.split() != [token] or _MARKER.fullmatch(token) for token in edit.new):
            raise BadEditError(f"a machine string cannot hold the tokens {edit.new}: abstract the code first")
        tag = edit.kind if typed else "op"
        words += [f"<{tag}> {edit.begin} {edit.end} <sep>", *edit.new, f"</{tag}>"]
    return " ".join(words)


def parse_machine_string(text: str) -> list[Edit]:
    """Reads the general and the typed form."""
    words, edits, at = text.split(), [], 0
    while at < len(words):
        head = _HEAD.fullmatch(" ".join(words[at : at + 4]))
        if not head:
            raise BadEditError(f"word {at + 1} does not start an operation: {' '.join(words[at : at + 4])[:60]!r}")
        close = next((index for index in range(at + 4, len(words)) if _MARKER.fullmatch(words[index])), None)
        if close is None or words[close] != f"</{head[1]}>":
            raise BadEditError(f"the operation at word {at + 1} is not closed by </{head[1]}>")
        edit = Edit(int(head[2]), int(head[3]), tuple(words[at + 4 : close]))
        if edit.begin > edit.end or head[1] not in ("op", edit.kind):
            raise BadEditError(f"the range and tokens of the operation at word {at + 1} do not fit <{head[1]}>")
        edits.append(edit)
        at = close + 1
    return edits


def _script(old: Sequence[str], new: Sequence[str]) -> Editops:
    # rapidfuzz compares the hashes of strings, which can collide, and small integers as they are.
    numbers: dict[str, int] = {}
    return Levenshtein.editops(*([numbers.setdefault(token, len(numbers)) for token in side] for side in (old, new)))
