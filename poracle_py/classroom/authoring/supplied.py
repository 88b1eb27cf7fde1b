"""Sorts the instructor's own patches into those that are proved wrong and those that are not."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from poracle_py.classroom import running
from poracle_py.classroom.authoring.screening import BugTests, Distractor
from poracle_py.errors import InvalidPatch
from poracle_py.jvm.variants import Uncheckable, Variant
from poracle_py.patches import Candidate, Patch, apply_candidate
from poracle_py.pipeline.workspace import Workspace


@dataclass
class Supplied:
    compiled: list[tuple[Patch, Variant]] = field(default_factory=list)
    wrong: list[Distractor] = field(default_factory=list)
    unrefuted: list[tuple[Patch, Variant]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def compile(self, workspace: Workspace, candidates: Sequence[Candidate]) -> None:
        first_with: dict[str, str] = {}
        for candidate in candidates:
            try:
                patch = apply_candidate(candidate, workspace.subject)
                variant = workspace.compiler.compile(patch)
            except (InvalidPatch, Uncheckable) as error:
                self._leave_out(candidate.id, str(error))
                continue
            if first_with.setdefault(variant.fingerprint, patch.id) == patch.id:
                self.compiled.append((patch, variant))
            else:
                self._leave_out(patch.id, f"It compiles to the same code as {first_with[variant.fingerprint]}.")

    def judge(self, workspace: Workspace, tests: BugTests) -> None:
        plausible = []
        for patch, variant in self.compiled:
            if tests.passes(variant):
                plausible.append((patch, variant))
            else:
                self._leave_out(patch.id, "It does not pass the failing test.")
        specs = {index: variant.spec for index, (_, variant) in enumerate(plausible)}
        findings = running.search(workspace, specs, running.RUNS).findings if specs else {}
        for index, (patch, variant) in enumerate(plausible):
            if index in findings:
                self.wrong.append(Distractor(patch, patch.id, findings[index]))
            else:
                self.unrefuted.append((patch, variant))

    def _leave_out(self, name: str, why: str) -> None:
        self.notes.append(f"{name} is left out. {why}")
