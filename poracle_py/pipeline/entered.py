"""From the methods that a test entered, as the JVM names them, to their source."""

from collections.abc import Iterable
from dataclasses import dataclass

from poracle_py.pipeline.workspace import Workspace
from poracle_py.source.declarations import Method, methods_of
from poracle_py.source.syntax import syntax_of


@dataclass(frozen=True)
class SourceMethod:
    file: str
    method: Method
    lines: range

    def __str__(self) -> str:
        return f"{self.method.owner}.{self.method.signature}"


class SourceMethods:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._in_file: dict[str, list[SourceMethod]] = {}
        self._in_class: dict[str, dict[str, SourceMethod | None]] = {}

    def in_file(self, file: str) -> list[SourceMethod]:
        if file not in self._in_file:
            text = self._workspace.subject.read(file)
            self._in_file[file] = [
                SourceMethod(file, method, range(first, first + method.text.count("\n") + 1))
                for method in methods_of(syntax_of(text))
                for first in [text.count("\n", 0, method.start) + 1]
            ]
        return self._in_file[file]

    def of(self, keys: Iterable[str]) -> list[SourceMethod]:
        """Those that have source. A lambda counts as the method around it."""
        found = []
        for key in sorted(keys):
            owner, _, member = key.partition(".")
            if owner not in self._in_class:
                self._in_class[owner] = self._members(owner)
            found.append(self._in_class[owner].get(member))
        return list(dict.fromkeys(filter(None, found)))

    def _members(self, owner: str) -> dict[str, SourceMethod | None]:
        main = self._workspace.build.main
        if owner not in main.origins:
            return {}
        declared = self.in_file(main.origins[owner])
        members = {}
        for member, summary in self._workspace.toolchain.summarise(main.folder, [owner])[owner]["methods"].items():
            name = member.partition("(")[0]
            name = owner.rpartition("/")[2].rpartition("$")[2] if name == "<init>" else name
            holders = (
                found
                for found in reversed(declared)
                if (found.method.signature.name == name or name.startswith("lambda$"))
                and any(line in found.lines for line in summary["lines"])
            )
            members[member] = next(holders, None)
        return members
