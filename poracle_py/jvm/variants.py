"""Compiles a patch, and works out what its bytecode changes."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from poracle_py.cache import digest
from poracle_py.errors import InvalidPatch, PoracleError
from poracle_py.jvm.bridge import VersionSpec
from poracle_py.jvm.building import Build, resource_name
from poracle_py.jvm.toolchain import Compilation, Toolchain
from poracle_py.patches import FileChange, Patch, as_diff, changed_lines

COMPILE_SECONDS = 120.0
"""A few lines of nested generic calls can keep javac busy for years."""
_NO_CLASS: Mapping[str, Any] = {"shape": None, "api": [], "methods": {}}
_ERRORS_QUOTED = 2
_STATEMENT_LINES = 3


class Uncheckable(PoracleError):
    """The patch may be fine, but it changes code that cannot be built here."""


@dataclass(frozen=True)
class Mark:
    """A changed line that has code: one of the patch's, or one of the original's that the patch removes."""

    removed: bool
    method: str
    entries: tuple[int, ...]
    """Its places in the method's line table. With none, the mark stands for the method as a whole."""
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class _Edit:
    """What a patch does to one file. One that is only recompiled has no change."""

    file: str
    change: FileChange | None = None
    removed: frozenset[int] = frozenset()
    added: frozenset[int] = frozenset()

    def mark(self, removed: bool, method: str, entries: tuple[int, ...], line: int) -> Mark:
        return Mark(removed, method, entries, self.file, line, "".join(self._lines[removed][line - 1 : line]).strip())

    @cached_property
    def _lines(self) -> list[list[str]]:
        texts = (self.change.after, self.change.before) if self.change else (None, None)
        return [(text or "").split("\n") for text in texts]


@dataclass(frozen=True)
class Variant:
    """It does not hold the patched files, which for thousands of patches would fill the memory."""

    id: str
    files: tuple[str, ...]
    diff: str
    spec: VersionSpec
    fingerprint: str
    """Equal for variants whose bytecode is, and empty for the original's."""
    marks: tuple[Mark, ...]
    changes_api: bool


class VariantCompiler:
    def __init__(self, build: Build, toolchain: Toolchain) -> None:
        self._build, self._toolchain = build, toolchain
        self._summaries: dict[str, Any] = {}
        self._classes_of: dict[str, list[str]] = {}
        for name, file in build.main.origins.items():
            self._classes_of.setdefault(file, []).append(name)

    def compile(self, patch: Patch) -> Variant:
        overlay = Path(tempfile.mkdtemp(prefix="variant-", dir=self._toolchain.scratch))
        files = {change.path: change.after for change in patch.changes if change.path.endswith(".java")}
        files = {name: text for name, text in files.items() if not name.endswith("module-info.java")}
        while True:
            replaced = [name for file in files for name in self._classes_of.get(file, ())]
            compilation = self._compile(patch, files, replaced, overlay)
            before = self._original_summaries(replaced)
            after = self._toolchain.summarise(overlay, compilation.origins, self._build.main.folder)
            names = set(_changed_api(before, after))
            # A caller may have inlined a constant or linked to a signature, and may pass the change on in its own.
            dependents = [file for file, words in self._build.words.items() if names & words] if names else []
            if files.keys() >= set(dependents):
                break
            files = {file: self._build.subject.read(file) for file in dependents} | files
            shutil.rmtree(overlay)
        return self._describe(patch, overlay, compilation, before, after, changes_api=bool(names))

    def _compile(
        self, patch: Patch, files: Mapping[str, str | None], replaced: list[str], overlay: Path
    ) -> Compilation:
        sources = {name: text for name, text in files.items() if text is not None}
        main = self._build.main
        while True:
            compilation = self._toolchain.compile(
                sources, self._build.classpath, main.level, overlay, replaced, COMPILE_SECONDS
            )
            if not self._disable_as_in_original(patch, sources, compilation):
                break
        for error in compilation.errors:
            if error.file in main.skipped:
                why = main.skipped[error.file]
                raise Uncheckable(f"It changes a file that does not compile in the original either ({why}).")
        if errors := compilation.errors:
            more = f" (and {len(errors) - _ERRORS_QUOTED} more)" if len(errors) > _ERRORS_QUOTED else ""
            raise InvalidPatch(f"It does not compile: {' | '.join(map(str, errors[:_ERRORS_QUOTED]))}{more}.")
        return compilation

    def _disable_as_in_original(self, patch: Patch, sources: dict[str, str], compilation: Compilation) -> bool:
        """The errors that the original has too are not the patch's. False if there are none of those."""
        disabled = self._build.main.disabled
        known = [error for error in compilation.errors if error.message in disabled.get(error.file, ())]
        changed = False
        for file in {error.file for error in known}:
            from poracle_py.source.bodies import disable_bodies

            text, lost = disable_bodies(sources[file], [error.line for error in known if error.file == file])
            if any(lost & changed_lines(change)[1] for change in patch.changes if change.path == file):
                raise Uncheckable(f"It changes a method that does not compile in the original either ({known[0]}).")
            changed, sources[file] = changed or text != sources[file], text
        return changed

    def _original_summaries(self, classes: list[str]) -> dict[str, Any]:
        unknown = [name for name in classes if name not in self._summaries]
        self._summaries.update(self._toolchain.summarise(self._build.main.folder, unknown))
        return {name: self._summaries[name] for name in classes}

    def _describe(
        self,
        patch: Patch,
        overlay: Path,
        compilation: Compilation,
        before: dict[str, Any],
        after: dict[str, Any],
        changes_api: bool,
    ) -> Variant:
        removed_files = [f"{name}.class" for name in before if name not in after]
        identity = self._write_resources(patch, overlay, removed_files)
        local = not identity
        edited = {
            change.path: _Edit(change.path, change, *changed_lines(change))
            for change in patch.changes
            if change.path.endswith(".java")
        }
        old_methods, new_methods, marks, departures = [], {}, [], []
        for name in sorted(before.keys() | after.keys()):
            old, new = before.get(name, _NO_CLASS), after.get(name, _NO_CLASS)
            if old["shape"] != new["shape"]:
                local = False
                identity += [name, str(new["shape"])]
            file = compilation.origins.get(name) or self._build.main.origins[name]
            for method in sorted(old["methods"].keys() | new["methods"].keys()):
                was, now = old["methods"].get(method), new["methods"].get(method)
                if now is None and method in new["methods"]:
                    continue
                key = f"{name}.{method}"
                identity += [key, now["code"] if now else ""]
                local = local and not method.startswith("<clinit>")
                old_methods += [key] if was else []
                new_methods.update({key: now["code"]} if now else {})
                departures += [(key, position) for position in now["departures"]] if now else []
                marks += _marks(key, was, now, edited.get(file) or _Edit(file))
        spec = VersionSpec(
            str(overlay),
            tuple(removed_files),
            new_methods,
            tuple(old_methods),
            frozenset(departures) if local else None,
        )
        fingerprint, files = digest(*identity) if identity else "", tuple(change.path for change in patch.changes)
        return Variant(patch.id, files, self.diff_of(patch), spec, fingerprint, tuple(marks), changes_api)

    def diff_of(self, patch: Patch) -> str:
        return as_diff(patch, self._build.subject).decode(self._build.subject.encoding, "replace")

    def _write_resources(self, patch: Patch, overlay: Path, removed_files: list[str]) -> list[str]:
        subject, identity = self._build.subject, []
        for change in patch.changes:
            name = resource_name(change.path, subject.resource_roots + subject.source_roots)
            if name is None or name.endswith((".java", ".class")):
                continue
            identity += [name, repr(change.after)]
            if change.after is None:
                removed_files.append(name)
            else:
                (overlay / name).parent.mkdir(parents=True, exist_ok=True)
                (overlay / name).write_bytes(subject.encode(change.after))
        return identity


def _changed_api(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    """The names that a source file would mention if it depended on a declaration that changed."""
    for name in before.keys() | after.keys():
        rows = set(before.get(name, _NO_CLASS)["api"]) ^ set(after.get(name, _NO_CLASS)["api"])
        if rows:
            yield name.rpartition("/")[2].rpartition("$")[2]
            yield from (row.partition(" ")[0] for row in rows)


def _marks(method: str, was: Any, now: Any, edit: _Edit) -> list[Mark]:
    def on(side: Any, changed: Iterable[int], removed: bool = False) -> list[Mark]:
        table = side["lines"] if side else []
        return [
            edit.mark(removed, method, tuple(index for index, found in enumerate(table) if found == line), line)
            for line in sorted(set(table).intersection(changed))
        ]

    marks = on(now, edit.added) + on(was, edit.removed, removed=True)
    if marks or not now or not now["lines"]:
        return marks
    # The later lines of a statement have no entry of their own, and an inlined constant changes no line at all.
    inside = (line for line in edit.added if line <= max(now["lines"]) + _STATEMENT_LINES)
    starts = {max((start for start in now["lines"] if start <= line), default=0) for line in inside}
    return on(now, starts) or [edit.mark(False, method, (), min(now["lines"]))]
