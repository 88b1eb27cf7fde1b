"""Reading the pairs that the repair model is trained and tested on."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from poracle_py.errors import PoracleError
from poracle_py.learning.repair.encoding import MOST_TOKENS, Style
from poracle_py.learning.repair.pairs import Pair
from poracle_py.learning.repair.windows import changed_windows
from poracle_py.learning.repair.words import Tokens, renumbered
from poracle_py.seeding.records import Fix
from poracle_py.source.abstraction import abstract_pair

LARGEST_FILE_CHARACTERS = 500_000_000
_LONGEST_SHORT_METHOD = 50
_HELD_OUT = 400


@dataclass(frozen=True)
class Corpus:
    known: list[Pair]
    held_out: list[Pair]
    """They choose the weights that are kept."""
    tested: list[Pair]
    held_back: frozenset[Tokens]
    """The identities of the buggy methods that are held out or tested on. No known pair has one."""

    @staticmethod
    def of(pairs: list[Pair], fixes: Iterable[Fix], tested: list[Pair], random: Random) -> Corpus:
        held_back = frozenset(identity(pair.buggy) for pair in tested)
        known = [pair for pair in pairs if identity(pair.buggy) not in held_back]
        known += abstracted(fixes, held_back, random)
        # Short bug fixes if there are any, since those are what the model is tested on.
        alike = [pair for pair in known if pair.style is Style.FIX] or known
        # By checksum and not by chance, so that a run which goes on from another holds out the same pairs.
        ordered = sorted(alike, key=lambda pair: zlib.crc32(" ".join(pair.buggy).encode(errors="replace")))
        held_out = ordered[: min(_HELD_OUT, len(alike) // 10)]
        held_back |= {identity(pair.buggy) for pair in held_out}
        known = [pair for pair in known if pair.buggy != pair.fixed and identity(pair.buggy) not in held_back]
        return Corpus(known, held_out, tested, held_back)


def read_pairs(buggy: Path, *, reviews: bool = False) -> list[Pair]:
    """Abstracted methods, one a line, from a file with `buggy` in its name and its twin with `fixed`."""
    head, found, tail = buggy.name.rpartition("buggy")
    if not found:
        raise PoracleError(f"{buggy} should have `buggy` in its name, and lie beside a file that has `fixed` there.")
    fixed = buggy.with_name(f"{head}fixed{tail}")
    before, after = _methods(buggy), _methods(fixed)
    if len(before) != len(after):
        raise PoracleError(f"{buggy} has {len(before):,} methods and {fixed} has {len(after):,}: they must pair up.")
    if not before:
        raise PoracleError(f"{buggy} holds no method.")
    return [
        Pair(old, new, Style.REVIEW if reviews else Style.FIX if len(old) <= _LONGEST_SHORT_METHOD else Style.LONG_FIX)
        for old, new in zip(before, after, strict=True)
    ]


def abstracted(fixes: Iterable[Fix], held_back: frozenset[Tokens], random: Random) -> Iterator[Pair]:
    """The windows in which real fixes change something, unless their code holds a method that is held back."""
    for fix in fixes:
        for before, after in _texts(fix):
            buggy, fixed, _ = abstract_pair(before, after)
            if held_back.isdisjoint(map(identity, _methods_within(buggy))):
                for window in changed_windows(buggy, fixed, random.randint(1, 2)):
                    if 0 < len(window[0]) <= MOST_TOKENS and len(window[1]) <= MOST_TOKENS:
                        yield Pair(*window, Style.SOURCE)


def identity(method: Iterable[str]) -> Tokens:
    """Equal for two copies of a method, even if one was printed with added brackets."""
    return renumbered([token for token in method if token not in "()"])


def _methods(file: Path) -> list[Tokens]:
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rt", encoding="utf-8-sig") as stream:
            text = stream.read(LARGEST_FILE_CHARACTERS + 1)
    except (OSError, EOFError, UnicodeDecodeError, zlib.error) as error:
        raise PoracleError(f"The methods in {file} cannot be read: {error}.") from None
    if len(text) > LARGEST_FILE_CHARACTERS:
        raise PoracleError(f"{file} is too large: it may have {LARGEST_FILE_CHARACTERS:,} characters.")
    methods = [tuple(line.split()) for line in text.split("\n") if line.strip()]
    for number, method in enumerate(methods, 1):
        if len(method) > MOST_TOKENS:
            raise PoracleError(f"{file}, method {number}: it has {len(method):,} tokens, and may have {MOST_TOKENS}.")
    return methods


def _texts(fix: Fix) -> Iterator[tuple[str, str]]:
    if fix.buggy_method and fix.fixed_method:
        yield fix.buggy_method, fix.fixed_method
        return
    for hunk in fix.hunks():
        # A hunk may begin or end inside a comment, where no lexer can tell.
        code = [(sign, text) for sign, text in hunk if not text.lstrip().startswith(("*", "/**"))]
        before, after = ("\n".join(text for sign, text in code if sign != other) for other in "+-")
        yield before, after


def _methods_within(tokens: list[str]) -> Iterator[list[str]]:
    starts = [0, *(place + 1 for place, token in enumerate(tokens) if token in (";", "{", "}"))]
    ends = [place + 1 for place, token in enumerate(tokens[:MOST_TOKENS]) if token == "}"]
    return (tokens[start:end] for start in starts for end in ends if start < end)
