"""The subject's files while one patch is applied to them in memory."""

import codecs
from collections.abc import Sequence

from poracle_py.errors import InvalidPatch
from poracle_py.patches.patch import FileChange, Patch
from poracle_py.patches.subject_files import Area, SubjectFiles, Target

_LEFT_OUT = {Area.TESTS: "tests", Area.ELSEWHERE: "files outside the program's sources"}
_JAVA_ESCAPES = "poracle-java-escapes"


class Draft:
    def __init__(self, files: SubjectFiles) -> None:
        self.files = files
        self._texts: dict[str, str | None] = {}
        self._left_out: dict[Area, list[str]] = {}
        self._notes: list[str] = []

    def text(self, path: str) -> str | None:
        return self._texts[path] if path in self._texts else self.files.text(path)

    def write(self, path: str, text: str | None) -> None:
        """Replace a file, or delete it with None."""
        if text is not None and not text.isascii():
            # Afterwards the text is what reading the patched file would give, and `Subject.encode` cannot fail on it.
            encoding = self.files.subject.encoding
            text = text.encode(encoding, _JAVA_ESCAPES).decode(encoding, "surrogateescape")
        self._texts[path] = text

    def open(self, written: str) -> tuple[str, str] | None:
        """The path and text of the file that a patch names, or None if edits to it are left out."""
        target = self.files.existing(written)
        found = target is not None
        target = target or self.files.place(written)
        text = self.text(target.path)
        # A source that cannot be found may hold half of the fix, so it is never left out as a scratch file.
        lost_source = not found and target.area is Area.ELSEWHERE and written.endswith(".java")
        if (not lost_source or target.path in self._left_out.get(target.area, ())) and not self.admits(target):
            return None
        if text is None:
            raise InvalidPatch(f"The subject has no file {written}.")
        return target.path, text

    def admits(self, target: Target) -> bool:
        """Whether a patch may change this file. If not, that is noted."""
        if target.area is not Area.PROGRAM:
            self._left_out.setdefault(target.area, []).append(target.path)
        return target.area is Area.PROGRAM

    def note(self, note: str) -> None:
        self._notes.append(note)

    def finish(self, id: str) -> Patch:
        changes = tuple(
            FileChange(path, before, after)
            for path, after in sorted(self._texts.items())
            if (before := self.files.text(path)) != after
        )
        left_out = [f"{_LEFT_OUT[area]} ({listing(paths)})" for area, paths in self._left_out.items()]
        if not changes and left_out:
            raise InvalidPatch(f"The patch changes only {' and '.join(left_out)}.")
        if not changes:
            raise InvalidPatch("The patch is empty: it changes nothing.")
        return Patch(id, changes, (*(f"Edits to {what} were left out." for what in left_out), *self._notes))


def listing(names: Sequence[str], most: int = 3) -> str:
    distinct = list(dict.fromkeys(names))
    rest = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + rest


def quote(code: str) -> str:
    """A piece of a patch, short and printable enough for a sentence."""
    line = " ".join(code.split())
    line = line if len(line) <= 80 else line[:77] + "..."
    return "`" + "".join(character if character.isprintable() else "?" for character in line) + "`"


def _java_escapes(error: UnicodeError) -> tuple[bytes, int]:
    """Keeps raw bytes raw, and spells a character that the subject's encoding lacks as Java does."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    if "\udc80" <= character <= "\udcff":
        return bytes([ord(character) - 0xDC00]), error.start + 1
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units).encode(), error.start + 1


codecs.register_error(_JAVA_ESCAPES, _java_escapes)
