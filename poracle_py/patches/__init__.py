"""Reading candidate fixes in the forms that tools write them, and applying them in memory."""

from poracle_py.patches.candidate import Candidate, apply_candidate
from poracle_py.patches.diff import candidate_from_diff
from poracle_py.patches.export import as_diff, export_candidate
from poracle_py.patches.lines import changed_lines
from poracle_py.patches.patch import FileChange, Patch
from poracle_py.patches.reading import Reading, read_candidates

__all__ = [
    "Candidate",
    "FileChange",
    "Patch",
    "Reading",
    "apply_candidate",
    "as_diff",
    "candidate_from_diff",
    "changed_lines",
    "export_candidate",
    "read_candidates",
]
