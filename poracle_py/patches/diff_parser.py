"""Finds the unified diffs in a text.

Repair tools and models write wrong counts, drop the space before context and wrap diffs in prose. The diff libraries
refuse all of that, so a hunk's extent is read here from the shape of its lines, with the counts only as a hint.
"""

import codecs
import re
from dataclasses import dataclass, replace

from poracle_py.errors import InvalidPatch
from poracle_py.patches import limits
from poracle_py.patches.draft import quote

_RANGES = re.compile(r"@@+ *-(\d{1,9})(?:,(\d{1,9}))? +\+\d{1,9}(?:,(\d{1,9}))?")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_GIT_NAMES = re.compile(rf"diff --git ({_QUOTED}|.+?) ({_QUOTED}|b/.+|\S+)$")
_AFTER_NAME = re.compile(r"\t.*| \d{4}-\d\d-\d\d \d\d:.*| \((?:revision \d+|working copy)\)")
_FENCE = ("```", "~~~")
_MAIL_SIGNATURE = re.compile(r"-- *\n\d+\.\d+")
_NO_FILE = "/dev/null"


@dataclass(frozen=True)
class Hunk:
    header: str
    start: int | None
    """The index of its first line in the original, as the header states it."""
    lines: tuple[str, ...]
    """Each begins with a space, `-` or `+`, and has no line end."""
    old_unterminated: bool = False
    new_unterminated: bool = False

    def side(self, mark: str) -> list[str]:
        return [line[1:] for line in self.lines if line[0] in (" ", mark)]


@dataclass(frozen=True)
class FileDiff:
    """`None` for a name means that the file does not exist on that side."""

    old: str | None
    new: str | None
    hunks: tuple[Hunk, ...] = ()
    renamed: bool = False
    copied: bool = False
    binary: bool = False


def has_diff(text: str) -> bool:
    return re.search(r"^(?:diff --git |@@ -\d|--- .*\n\+\+\+ )", text, re.MULTILINE) is not None


def parse_diff(text: str) -> list[FileDiff]:
    lines = [line.rstrip("\r") for line in text.removesuffix("\n").split("\n")]
    files: list[FileDiff] = []
    hunks: list[list[Hunk]] = []
    after_git_line = False
    index = count = 0
    while index < len(lines):
        line = lines[index]
        if line.startswith("@@"):
            if not files:
                raise InvalidPatch(f"No `---` and `+++` lines name a file before the hunk {quote(line)}.")
            hunk, index = _read_hunk(lines, index)
            hunks[-1].append(hunk)
            after_git_line = False
            count += 1
        elif _is_header(lines, index):
            old, new = _name(line[4:]), _name(lines[index + 1][4:])
            if not after_git_line:
                files.append(FileDiff(old, new))
                hunks.append([])
            elif not (files[-1].renamed or files[-1].copied):
                files[-1] = FileDiff(old, new)
            after_git_line = False
            index += 2
        else:
            if line.startswith("diff --git ") and (names := _GIT_NAMES.match(line[:8192])):
                files.append(FileDiff(_name(names[1]), _name(names[2])))
                hunks.append([])
                after_git_line = True
            elif after_git_line:
                files[-1] = _with_git_header(files[-1], line)
            index += 1
        if count > limits.MAX_HUNKS or len(files) > limits.MAX_HUNKS:
            raise InvalidPatch(f"The diff has more than {limits.MAX_HUNKS:,} hunks or files.")
    return [replace(file, hunks=tuple(own)) for file, own in zip(files, hunks, strict=True)]


def _is_header(lines: list[str], index: int) -> bool:
    return lines[index].startswith("--- ") and index + 1 < len(lines) and lines[index + 1].startswith("+++ ")


def _with_git_header(file: FileDiff, line: str) -> FileDiff:
    match line.split(" ", 2):
        case ["new", "file", _]:
            return replace(file, old=None)
        case ["deleted", "file", _]:
            return replace(file, new=None)
        case [("rename" | "copy") as how, "from", name]:
            return replace(file, old=_unquote(name), renamed=how == "rename", copied=how == "copy")
        case ["rename" | "copy", "to", name]:
            return replace(file, new=_unquote(name))
        case ["Binary", "files", _] | ["GIT", "binary", "patch"]:
            return replace(file, binary=True)
    return file


def _name(field: str) -> str | None:
    field = field.strip()[:8192]
    name = _unquote(_AFTER_NAME.sub("", field).rstrip())
    # `diff -N` marks a missing file with the start of the epoch, in the local time zone.
    if name == _NO_FILE or re.search(r"\t(?:1970-01-01|1969-12-31) \d\d:\d\d:00(?:\.0+)? ", field + " "):
        return None
    return name[2:] if name.startswith(("a/", "b/")) else name


def _unquote(name: str) -> str:
    """Git writes an unusual name in quotes, with C escapes for its bytes."""
    if not re.fullmatch(r'"(?:[ !#-\[\]-~]|\\[0-3][0-7]{2}|\\[abfnrtv"\\])*"', name):
        return name.strip('"')
    return codecs.decode(name[1:-1], "unicode_escape").encode("latin-1").decode("utf-8", "surrogateescape")


def _read_hunk(lines: list[str], at: int) -> tuple[Hunk, int]:
    """The hunk whose header is `lines[at]`, and the index after it."""
    ranges = _RANGES.match(lines[at])
    counts = (int(ranges[2] or 1), int(ranges[3] or 1)) if ranges else None
    end = at + 1
    while end < len(lines) and not _ends_hunk(lines, end):
        end += 1
    rows = lines[at + 1 : end]
    body: list[str] = []
    unterminated = ""
    for row in rows[: _extent(rows, counts)]:
        if row.startswith("\\"):
            unterminated += body[-1][0] if body else ""
        else:
            body.append(row if row.startswith((" ", "-", "+")) else " " + row)
    start = None
    if ranges and (ranges[2] == "0" or any(line[0] != "+" for line in body)):
        # An empty range names the line before it.
        start = int(ranges[1]) if all(line[0] == "+" for line in body) else int(ranges[1]) - 1
    header = ranges[0] + " @@" if ranges else lines[at]
    return Hunk(header, start, tuple(body), bool({*unterminated} & {*" -"}), bool({*unterminated} & {*" +"})), end


def _ends_hunk(lines: list[str], index: int) -> bool:
    line = lines[index]
    if line.startswith("--"):
        # Removing "-- a" and adding "++ b" looks like a header, but no hunk follows it.
        opens_file = _is_header(lines, index) and "".join(lines[index + 2 : index + 3]).startswith("@@")
        return opens_file or _MAIL_SIGNATURE.match("\n".join(lines[index : index + 2])) is not None
    return line.startswith(("@@", "diff ", "Index: ", "Only in ", *_FENCE))


def _extent(rows: list[str], counts: tuple[int, int] | None) -> int:
    """How many of the rows before the next header belong to the hunk, the rest being blank lines or prose."""
    last_change = max((number for number, row in enumerate(rows, 1) if row.startswith(("-", "+"))), default=0)
    old = new = counted = shaped = 0
    for number, row in enumerate(rows, 1):
        if row and not row.startswith((" ", "-", "+", "\\", "\t")) and (counted or number > last_change):
            break
        # Any other odd row is context that lost its space. Stopping at it would drop the changes after it.
        old += not row.startswith(("+", "\\"))
        new += not row.startswith(("-", "\\"))
        if (old, new) == counts:
            counted = number
        if row.strip():
            shaped = number
    return max(counted, shaped)
