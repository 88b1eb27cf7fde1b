"""What can be seen of a patch without the subject."""

from poracle_py.errors import InvalidPatch
from poracle_py.learning.ranker.changes import Change, change_of_code, change_of_diff
from poracle_py.patches.candidate import Content, Unreadable
from poracle_py.patches.diff import Diff
from poracle_py.patches.formats.text import Text
from poracle_py.patches.replacement import Replacement


def unapplied_change(content: Content) -> tuple[Change | None, str | None]:
    """The change, if the patch shows the old code too, and its diff, if it is one. Raises `InvalidPatch`."""
    match content.recognised() if isinstance(content, Text) else content:
        case Diff(text):
            return change_of_diff(text), text
        case Replacement(old, new) if old.strip():
            return change_of_code([(old, new)]), None
        case Unreadable(reason):
            raise InvalidPatch(reason)
    return None, None
