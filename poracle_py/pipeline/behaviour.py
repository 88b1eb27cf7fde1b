"""Puts what a survey found into the report's terms."""

from collections.abc import Mapping
from typing import Any

from poracle_py.fuzzing.messages import Grouping
from poracle_py.reports.model import Behaviour, Contrast


class Groups:
    def __init__(self, grouping: Grouping, twins: Mapping[int, int], passed_bug_test: bool) -> None:
        """`twins` has the number of patches behind each variant. Groups are numbered from the largest."""
        self._grouping = grouping
        observed = (group for group in grouping.groups if grouping.conduct[group[0]].inputs)
        ordered = sorted(observed, key=lambda group: (-sum(twins[index] for index in group), min(group)))
        self._numbers = {index: number for number, group in enumerate(ordered, 1) for index in group}
        # If tests saw every patch end the failure and no example does, then none of them is the failing input.
        self._examples_show_bug = not passed_bug_test or any(one.failing_changed for one in grouping.conduct.values())

    def fields_of(self, index: int) -> dict[str, Any]:
        if index not in self._numbers:
            return {}
        conduct = self._grouping.conduct[index]
        like_original = self._examples_show_bug and conduct.failing > 0 and not conduct.failing_changed
        behaviour = Behaviour(inputs=conduct.inputs, changed=conduct.changed, like_original=like_original)
        return {"group": self._numbers[index], "behaviour": behaviour}

    def contrasts(self) -> list[Contrast]:
        found = []
        for split in self._grouping.splits:
            sides = zip(split.variants, split.outputs, strict=True)
            (one, first), (other, second) = sorted((self._numbers[index], outputs) for index, outputs in sides)
            found.append(
                Contrast(groups=(one, other), harness=split.harness, inputs=split.inputs, outputs=(first, second))
            )
        return sorted(found, key=lambda contrast: contrast.groups)
