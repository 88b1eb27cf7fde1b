"""What TBar writes instead of a diff when the subject is not under git."""

import re

from poracle_py.patches.candidate import Content
from poracle_py.patches.replacement import Replacement

_HEADER = re.compile(r"\s*//\*+ *\n//(.+) ------ (\d{1,9}) *\n//\*+ *\n===Buggy Code=== *\n")


def read_tbar(text: str) -> Content | None:
    header = _HEADER.match(text)
    if not header:
        return None
    old, found, new = text[header.end() :].partition("\n===Patch Code===")
    return Replacement(old, new, path=header[1], line=int(header[2])) if found else None
