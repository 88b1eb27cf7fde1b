"""Where the buggy program comes from. Nothing here writes to the user's files."""

from poracle_py.subjects.bugs import canonical_bug
from poracle_py.subjects.jdk import Jdk, find_jdk
from poracle_py.subjects.loading import load_subject
from poracle_py.subjects.revisions import revision_diffs
from poracle_py.subjects.standins import StandIn, catalogue_dir, stand_in_for
from poracle_py.subjects.subject import CLASSES_PLACEHOLDER, Generator, Subject, SubjectKind
from poracle_py.subjects.tools import find_defects4j, find_gradle, find_maven

__all__ = [
    "CLASSES_PLACEHOLDER",
    "Generator",
    "Jdk",
    "StandIn",
    "Subject",
    "SubjectKind",
    "canonical_bug",
    "catalogue_dir",
    "find_defects4j",
    "find_gradle",
    "find_jdk",
    "find_maven",
    "load_subject",
    "revision_diffs",
    "stand_in_for",
]
