"""A change written as a piece of the original and the text that takes its place."""

import re
from dataclasses import dataclass
from functools import lru_cache

from poracle_py.errors import InvalidPatch
from poracle_py.patches import limits
from poracle_py.patches.candidate import Content
from poracle_py.patches.draft import Draft, listing, quote
from poracle_py.patches.lines import with_newlines_of
from poracle_py.patches.subject_files import SubjectFiles


@dataclass(frozen=True)
class _Place:
    path: str
    start: int
    end: int
    lines: range


@dataclass(frozen=True)
class Replacement:
    old: str
    new: str
    path: str | None = None
    """None to look in every source."""
    line: int | None = None
    """One of the lines of `old`, which decides between equal pieces."""
    otherwise: Content | None = None
    """What to apply if `old` is nowhere."""

    def apply(self, draft: Draft) -> None:
        limits.require_patch_size(self.old + self.new)
        opened = draft.open(self.path) if self.path else None
        if self.path and not opened:
            return
        places = _places(draft.files, opened[0] if opened else None, self.old)
        places = [place for place in places if self.line in place.lines] or places
        if not places and self.otherwise:
            self.otherwise.apply(draft)
            return
        if not places:
            raise InvalidPatch(f"The code to replace, {quote(self.old)}, is not in {self.path or 'the subject'}.")
        tested = [place for place in places if draft.files.has_failing_test(place.path)]
        if len(places) > len(tested) == 1:
            draft.note(f"The code is in {len(places)} places; a failing test is named after {tested[0].path}.")
            places = tested
        if len(places) > 1:
            where = listing([f"{place.path}:{place.lines.start}" for place in places])
            raise InvalidPatch(f"The code to replace, {quote(self.old)}, is ambiguous: it is at {where}.")
        place = places[0]
        text = draft.files.text(place.path) or ""
        draft.write(place.path, text[: place.start] + with_newlines_of(text, self.new.strip()) + text[place.end :])


@lru_cache(maxsize=64)
def _places(files: SubjectFiles, path: str | None, old: str) -> list[_Place]:
    """Whitespace may differ, and so may what is not ASCII, which tools decode in their own ways."""
    words = re.findall(r"[!-~]+", old)
    if not words:
        return []
    sources = [(path, files.text(path) or "")] if path else files.sources_with(max(words, key=len))
    places, pattern, least = [], None, sum(map(len, words))
    for name, text in sources:
        if len(text) < least:
            continue
        pattern = pattern or re.compile(r"[^!-~]*+".join(map(re.escape, words)))
        for match in pattern.finditer(text):
            first = text.count("\n", 0, match.start()) + 1
            places.append(_Place(name, *match.span(), range(first, first + match[0].count("\n") + 1)))
    return places
