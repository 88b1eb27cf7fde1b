"""Astor's `astor_output.json`.

Its diffs compare two printouts of Spoon's model, so they do not fit the real source. The edits are replayed instead.
"""

import json
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from poracle_py.patches.candidate import Content
from poracle_py.patches.formats.record import Entry, Record, entry_of
from poracle_py.patches.formats.text import Text


def _unescape(text: str) -> str:
    """Astor escapes each value for JSON, and its JSON library then does so again."""
    try:
        return str(json.loads(f'"{text}"'))
    except ValueError:
        return text


_Escaped = Annotated[str, AfterValidator(_unescape)]


class _Hunk(BaseModel):
    operator: str = Field(alias="OPERATOR")
    location: str = Field(alias="LOCATION")
    path: _Escaped = Field("", alias="PATH")
    line: int = Field(alias="LINE")
    old: _Escaped = Field(alias="ORIGINAL_CODE")
    new: _Escaped = Field("", alias="PATCH_HUNK_CODE")


class AstorPatch(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    variant: str | None = Field(None, alias="VARIANT_ID")
    patchhunks: list[_Hunk] = []
    original_diff: _Escaped | None = Field(None, alias="PATCH_DIFF_ORIG")
    formatted_diff: _Escaped | None = Field(None, alias="PATCH_DIFF")

    def content(self) -> Content:
        if not self.patchhunks:
            return Text(self.original_diff or self.formatted_diff)
        from poracle_py.patches.tree_edits import Action, TreeEdit, TreeEdits

        actions = {
            "InsertBeforeOp": Action.INSERT_BEFORE,
            "InsertAfterOp": Action.INSERT_AFTER,
            "RemoveOp": Action.DELETE,
        }
        edits = []
        for hunk in self.patchhunks:
            path = hunk.path or hunk.location.partition("$")[0].replace(".", "/") + ".java"
            action = actions.get(hunk.operator, Action.REPLACE)
            # Some versions of jKali insert their `if (true) return` and some replace with it. Inserting fits both.
            if hunk.operator == "ReplaceReturnOp" and hunk.new.startswith("if"):
                action = Action.INSERT_BEFORE
            edits.append(TreeEdit(action, path, hunk.line, hunk.old, hunk.new))
        return TreeEdits(tuple(edits))


class AstorOutput(Record):
    marks = ("general", "patches")

    patches: list[object]

    def entries(self) -> Iterator[Entry]:
        for patch in self.patches:
            yield entry_of(AstorPatch, patch, lambda patch: Entry(patch.content(), label=patch.variant))
