"""A folder of sources with no build tool to ask."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.subjects.jars import shipped_jars, without_own_builds
from poracle_py.subjects.subject import Subject, SubjectKind
from poracle_py.subjects.tree import folders_in, project_files

_PACKAGE = re.compile(rb"(?:\xef\xbb\xbf|\s|//[^\r\n]*+|/\*.*?\*/)*+package\s+([^;\s]+)\s*;", re.DOTALL)
_TEST_FOLDERS = {"test", "tests", "testsrc", "src-test", "test-src", "it"}


def load_folder(root: Path) -> Subject:
    files = project_files(root)
    roots = [name for name in package_roots(root, files) if "resources" not in name.split("/")]
    tests = tuple(name for name in roots if not _TEST_FOLDERS.isdisjoint(name.lower().split("/")))
    sources = tuple(name for name in roots if name not in tests)
    if not sources:
        what = "only tests" if tests else "no Java sources"
        raise PoracleError(f"{root} holds {what}: give --project the folder that has the program's .java files.")
    subject = Subject(
        kind=SubjectKind.FOLDER,
        origin=str(root),
        root=root,
        source_roots=sources,
        resource_roots=resources_beside(root, sources),
        test_roots=tests,
        test_resource_roots=tuple(name for name in resources_beside(root, tests) if name != "resources"),
    )
    jars = [root / name for name in shipped_jars(files)]
    return replace(subject, classpath=without_own_builds(subject, jars)) if jars else subject


def package_roots(root: Path, files: Sequence[str]) -> tuple[str, ...]:
    """The folders in which these Java files' packages start, judged by one file of each folder."""
    samples = {
        name.rpartition("/")[0]: name for name in files if name.endswith(".java") and not name.endswith("-info.java")
    }
    roots = set()
    for folder, name in samples.items():
        try:
            declared = _PACKAGE.match((root / name).read_bytes())
        except OSError as error:
            raise PoracleError(f"{root / name} could not be read ({error.strerror}): mend or remove it.") from error
        package = "/" + declared[1].decode("utf-8", "replace").replace(".", "/") if declared else ""
        roots.add(f"/{folder}".removesuffix(package).strip("/") or ".")
    return tuple(sorted(roots))


def resources_beside(root: Path, roots: Iterable[str]) -> tuple[str, ...]:
    """`src/main/resources` for `src/main/java`, and the like."""
    return folders_in(root, (Path(name).parent / "resources" for name in roots if name != "."))
