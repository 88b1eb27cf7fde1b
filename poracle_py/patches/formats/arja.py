"""The list of edits in ARJA's `Patch_N.txt`, which its GenProg and RSRepair write too."""

import re

from poracle_py.errors import InvalidPatch
from poracle_py.patches.candidate import Content
from poracle_py.patches.draft import quote

_HEADER = re.compile(r"\s*\d+ (\w+) (.+) (\d{1,9}) *\nFaulty: *\n")


def read_arja(text: str) -> Content | None:
    if not _HEADER.match(text):
        return None
    from poracle_py.patches.tree_edits import Action, TreeEdit, TreeEdits

    actions = {"Replace": Action.REPLACE, "InsertBefore": Action.INSERT_BEFORE, "Delete": Action.DELETE}
    edits = []
    for section in re.split(r"(?m)^\*{20,} *$", text):
        if header := _HEADER.match(section):
            if header[1] not in actions:
                raise InvalidPatch(f"The edit {quote(header[1])} cannot be replayed: run ARJA with -DdiffFormat true.")
            old, *new = re.split(r"Seed: *\n", section[header.end() :], maxsplit=1)
            edits.append(TreeEdit(actions[header[1]], header[2], int(header[3]), old, "".join(new)))
    return TreeEdits(tuple(edits))
