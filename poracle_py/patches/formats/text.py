"""Tells by its content what kind of patch a text is."""

from poracle_py.patches.candidate import Content, Unreadable
from poracle_py.patches.diff import Diff
from poracle_py.patches.diff_parser import has_diff


def content_of(text: str) -> Content:
    if not text.strip():
        return Unreadable("The patch is empty.")
    if has_diff(text):
        return Diff(text)
    return Unreadable("It is not a diff.")
