"""Many variants in one set of classes, so that the code they share is loaded and JIT-compiled once.

They share static state too. So a difference seen here is only a reason to try the variant on its own.
"""

import tempfile
from collections.abc import Mapping
from typing import Any

from poracle_py.jvm.bridge import Version, VersionSpec, bridge_class

_MOST_BODIES = 1000
"""A class holds 65,535 constants, and each line of each body needs one for its probe."""


class Merged:
    def __init__(self, program: Any, specs: Mapping[int, VersionSpec]) -> None:
        self.slots: dict[int, int] = {}
        """For each variant that could be merged."""
        self._aliases: dict[int, dict[str, str]] = {}
        merger, added = bridge_class("loading.Merger")(program), set[str]()
        for index, spec in specs.items():
            # A constructor's body cannot be moved to another method.
            if (
                spec.departures is None
                or any(".<init>(" in name for name in spec.new_methods)
                or len(added) > _MOST_BODIES
            ):
                continue
            slot = self.slots[index] = len(self.slots) + 1
            for method, code in spec.new_methods.items():
                owner, _, member = method.partition(".")
                name, _, descriptor = member.partition("(")
                key = self._aliases.setdefault(index, {})[method] = f"{owner}.{name}${code}({descriptor}"
                merger.add(slot, owner, member, f"{name}${code}", None if key in added else spec.overlay)
                added.add(key)
        # The worker's own folder, which its supervisor removes. The subject may write in the working folder below it.
        overlay = tempfile.mkdtemp(dir="..")
        merger.writeTo(overlay)
        self.version = Version(program, VersionSpec(overlay, (), {}, (), None), sorted(added))
        self.version.instrumenter.leaveComparisons()

    def coverages(self) -> dict[int, dict[str, Any]]:
        """Each variant's, under its methods' own names. Variants with the same body share that body's."""
        found = self.version.coverage()
        return {
            index: {method: found[alias] for method, alias in aliases.items() if alias in found}
            for index, aliases in self._aliases.items()
        }
