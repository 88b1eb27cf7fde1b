"""A patch's diff as numbered, coloured rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from markupsafe import Markup

from poracle_py.reports.html.highlighting import as_html, starts_in_comment, tokenise
from poracle_py.reports.html.markup import Span, differing, marked
from poracle_py.reports.model import PatchResult

_MOST_LINES = 2000
_LONGEST_LINE = 2000
_LONGEST_GIST = 120
_CODE = re.compile(r"(?!import |/[/*]|\*)\W*\w")
_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
_FILE = re.compile(r"(?:---|\+\+\+) (?:[ab]/)?([^\t]+)")
_TAGS = {"+": "ins", "-": "del", " ": "div"}
_NOTHING = (0, 0)


@dataclass(frozen=True)
class ShownDiff:
    rows: Markup
    added: int
    removed: int
    lines_left_out: int
    gist: str
    """The first line that it adds, or else removes, to tell it from other patches at a glance."""


@dataclass
class _Hunk:
    file: str
    old: int
    new: int
    lines: list[str] = field(default_factory=list)


def show_diff(patch: PatchResult) -> ShownDiff:
    lines = [line.removesuffix("\r") for line in (patch.diff or "").removesuffix("\n").split("\n")]
    lines = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in lines]
    hunks = list(_hunks(lines))
    not_run = {(line.file, line.line, "-" if line.removed else "+") for line in patch.lines_not_run}
    signs = [line[0] for hunk in hunks for line in hunk.lines]
    gist = _gist([line for hunk in hunks for line in hunk.lines])
    # What could not be applied may be no diff at all.
    rows = [] if hunks else [f"<div>{marked(line, _NOTHING)}</div>" for line in lines[:_MOST_LINES]]
    room, file = _MOST_LINES, None
    for hunk in hunks:
        if room > 0:
            rows.append("<hr>" if hunk.file == file else f"<p class=file>{marked(hunk.file, _NOTHING)}</p>")
            hunk.lines, file = hunk.lines[:room], hunk.file
            room -= len(hunk.lines)
            rows += _rows(hunk, not_run)
    left_out = max(len(signs or lines) - _MOST_LINES, 0)
    return ShownDiff(Markup("".join(rows)), signs.count("+"), signs.count("-"), left_out, gist)


def _gist(lines: list[str]) -> str:
    added, removed = ([" ".join(line[1:].split()) for line in lines if line[0] == sign] for sign in "+-")
    for sign, own, others in (("+", added, set(removed)), ("\N{MINUS SIGN}", removed, set(added))):
        for line in own:
            if line not in others and _CODE.match(line):
                return f"{sign} {line[:_LONGEST_GIST]}"
    return ""


def _hunks(lines: list[str]) -> Iterator[_Hunk]:
    """Each hunk is filled after it is given out."""
    file, hunk, old_left, new_left = "", None, 0, 0
    for line in lines:
        line = line or " "
        if hunk and (old_left > 0 or new_left > 0) and line[0] in _TAGS:
            hunk.lines.append(line)
            old_left -= line[0] != "+"
            new_left -= line[0] != "-"
        elif header := _HUNK.match(line):
            old, old_left, new, new_left = (int(number or 1) for number in header.groups())
            yield (hunk := _Hunk(file, old, new))
        elif (named := _FILE.match(line)) and named[1] != "/dev/null":
            file = named[1]


def _rows(hunk: _Hunk, not_run: set[tuple[str, int, str]]) -> Iterator[str]:
    is_java, emphases = hunk.file.endswith(".java"), _emphases(hunk.lines)
    old, new = hunk.old, hunk.new
    old_comment = new_comment = starts_in_comment([line[1:] for line in hunk.lines])
    for index, line in enumerate(hunk.lines):
        sign, text = line[0], line[1:]
        number, in_comment = (old, old_comment) if sign == "-" else (new, new_comment)
        tokens, in_comment = tokenise(text, in_comment) if is_java else ((("", text),), False)
        if sign != "+":
            old, old_comment = old + 1, in_comment
        if sign != "-":
            new, new_comment = new + 1, in_comment
        tag, cold = _TAGS[sign], " class=cold" if (hunk.file, number, sign) in not_run else ""
        yield f"<{tag} data-n={number}{cold}>{as_html(tokens, emphases.get(index, _NOTHING))}</{tag}>"


def _emphases(lines: list[str]) -> dict[int, Span]:
    """Where some lines are replaced by as many that are like them, the part of each that changes."""
    found: dict[int, Span] = {}
    removed: list[int] = []
    for sign, run in groupby(range(len(lines)), key=lambda index: lines[index][0]):
        indexes = list(run)
        for pair in zip(removed, indexes, strict=True) if sign == "+" and len(removed) == len(indexes) else ():
            texts = [lines[index][1:] for index in pair]
            indents = [len(text) - len(text.lstrip()) for text in texts]
            spans = differing(texts[0].lstrip(), texts[1].lstrip())
            if spans[0][1] - spans[0][0] < len(texts[0].strip()) - 1:
                for index, indent, (start, end) in zip(pair, indents, spans, strict=True):
                    found[index] = (start + indent, end + indent)
        removed = indexes if sign == "-" else []
    return found
