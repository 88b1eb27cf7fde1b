"""A change written as plain Java: a whole file, or methods."""

import re
from dataclasses import dataclass

from poracle_py.patches.candidate import Content, Steps
from poracle_py.patches.draft import Draft
from poracle_py.patches.lines import BOM, with_newlines_of
from poracle_py.patches.methods import Methods, declares_methods
from poracle_py.source.declarations import METHODS, package_of, type_names
from poracle_py.source.syntax import Syntax

_FUNCTION_LABEL = re.compile(r"^\d+:\r?$", re.MULTILINE)


@dataclass(frozen=True)
class WholeFile:
    """Its package and types say which file it replaces, whatever it was saved as."""

    code: str
    paths: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        written = next((path for path in self.paths if draft.files.existing(path)), self.paths[0])
        if opened := draft.open(written):
            path, text = opened
            draft.write(path, BOM * text.startswith(BOM) + with_newlines_of(text, self.code))


def java_content(code: str) -> Content:
    # SRepair numbers the functions of a patch that has several, and they may be of different classes.
    before, *numbered = _FUNCTION_LABEL.split(code)
    if numbered and not before.strip():
        return Steps(tuple(Methods(function) for function in numbered))
    return _whole_file(code) or Methods(code)


def is_replacement(code: str) -> bool:
    """As opposed to a few lines that an answer quotes in passing."""
    return _whole_file(code) is not None or declares_methods(code)


def _whole_file(code: str) -> WholeFile | None:
    syntax = Syntax(code)
    names, package = type_names(syntax), package_of(syntax)
    if not names or (not package and any(node.type in METHODS for node in syntax.root.children)):
        return None
    folder = package.replace(".", "/") + "/" if package else ""
    return WholeFile(code, tuple(f"{folder}{name}.java" for name in names))
